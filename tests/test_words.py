"""The glossary as people type it, and where its words are looked for."""

import pytest

RULE = "comment-words"
CONFIG = '[rules.comment-words]\nglossary = "terms.md"\nsection = "Retired"\n'
PLAIN = (
    "## Retired\n| old | new |\n|---|---|\n| mana | energy |\n| 体力 | 行动 |\n| flag_* | seal |\n"
)
SCRIPT = {"a.gd": "# Mana  # <-\n# 恢复体力。  # <-\n# flag_a  # <-\n# manager, old, flag, new\n"}


@pytest.mark.parametrize(
    "glossary",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "  \r\n"),
        PLAIN.replace("|\n| ", "|\n\n|  |  |\n| "),
        PLAIN.replace(
            "## Retired", "# Terms\n| a | b |\n|-|-|\n| old | x |\n\n### 3. RETIRED:\nA note."
        ),
        PLAIN.replace("## Retired", "**Retired**"),
        PLAIN.replace("|", "｜"),
        PLAIN + "\n## Current\n| a | b |\n|-|-|\n| manager | x |\n",
        PLAIN + "| - | - |\n| — | |\n\nSee a | b.\n```\n| manager | x |\n```\n",
        "## Retired\nold | new\n:-- | --:\nmana | energy\n体力 | 行动\nflag_* | seal\n",
        "## Retired\n|old|new|\n|-|-|\n|*mana*／「体力」（旧称）、**flag_***|x|\n",
        "## Retired\n|old|new|\n|-|-|\n|~~`MANA`~~ (old) / [体力](a.md)<br>flag\\_\\*|x|\n",
    ],
)
def test_glossary_forms(project, glossary):
    project.write({"sdscan.toml": CONFIG, "terms.md": glossary}).expect(RULE, SCRIPT)


@pytest.mark.parametrize(
    ("glossary", "cause"),
    [
        ("## Retired\n| old | new |\n|---|---|\n", "yields no word"),
        ("## Retired\nmana\n", "no table"),
        (PLAIN.replace("Retired", "Gone"), "it has `Gone`"),
        (PLAIN.encode("gbk"), "GBK"),
    ],
)
def test_a_glossary_that_gives_nothing_is_an_error(project, glossary, cause):
    project.write({"sdscan.toml": CONFIG, "terms.md": glossary, **SCRIPT})
    assert cause in project.error()
    assert cause in project.error()  # and the failure is not cached away


def test_comments_of_every_kind_of_file(project):
    project.write({"sdscan.toml": CONFIG + "# mana\n", "terms.md": PLAIN}).expect(
        RULE,
        {
            "a.cs": 'var s = "mana";\n/* first\n   mana */  # <-\n#if mana\n#endif\n',
            "a.ts": "const mana = `mana`;\n// 体力  # <-\n",
            "a.gdshader": '#include "mana"\nfloat mana; // mana  # <-\n',
            "a.json": '{"mana": "mana",\n"_comment": ["a",\n"mana"],  # <-\n'
            '"a": 1 // mana  # <-\n}',
            "b.json": '{"a": "\\u4f53\\u529b",\n"_comment": "\\u7684\\u4f53\\u529b"}  # <-\n',
            "a.md": "~~~\nmana\n~~~\n- `mana`  # <-\n  ```sh\n  mana\n  ```\n",
            "b.md": "Spends _mana_.  # <-\nOf max_mana_cost.\n",
            "a.py": 'def f():\n    """Spends\n    mana."""  # <-\n    return "mana"\n',
            "game/tl/french/a.rpy": "# mana\n",
        },
    )


def test_many_words_are_matched_as_few_are(project):
    filler = "".join(f"| word{n} | x |\n| 词{chr(0x4E00 + n)} | x |\n" for n in range(1000))
    project.write({"sdscan.toml": CONFIG, "terms.md": PLAIN + filler}).expect(RULE, SCRIPT)


def test_the_message_gives_the_replacement(project):
    project.write({"sdscan.toml": CONFIG, "terms.md": PLAIN, "a.gd": "# 消耗MANA\n"})
    [finding] = project.report()["findings"]
    assert (finding["message"], finding["subject"]) == ("`MANA` is retired; write `energy`", "mana")


def test_retired_strings_are_found_inside_fields(project):
    project.write({"sdscan.toml": '[rules.retired-symbols]\nstrings = ["kills"]\n'}).expect(
        "retired-symbols",
        {
            "a.py": "a = f\"{b['kills']}\"  # <-\nc = f'{kills} kills'\n",
            "game/a.rpy": "label a:\n    \"[b['kills']]\"  # <-\n",
        },
    )
