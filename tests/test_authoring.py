"""`init`, `new`, `test`, `rules` and `explain`, and the docs that are made from the code."""

import json
import re
import shlex
import tomllib

import jsonschema
import pytest
from conftest import CLEAN, REPOSITORY, Project

import sdscan
from sdscan.authoring.api_reference import documented


def test_init_proposes_what_it_finds(project):
    project.write(
        {
            "game/core/dice.gd": "func roll():\n\treturn randi() + randi()\n",
            "game/hud.gd": "# mana\nvar a = randf()\n",
            "addons/x/core/a.gd": "var a = [randi(), randi(), randi()]\n",
            "docs/术语表.md": "# 术语\n|a|b|\n|-|-|\n|energy|x|\n## 退役词\n|a|b|\n|-|-|\n"
            "|mana|energy|\n",
        }
    ).run("init", code=0)
    assert tomllib.loads(project.read("sdscan.toml"))["rules"] == {
        "rng-single-point": {"allow": ["game/core/dice.gd"]},
        "core-purity": {"paths": ["game/core/"], "may-use": []},
        "comment-words": {"glossary": "docs/术语表.md", "section": "退役词"},
    }
    assert not (project.root / "baselines").exists()
    project.accept()
    project.run("check", code=0)
    assert "already configures" in project.error("init")


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"sdscan.toml": "\ufeff# ours\r\n[rules.header]\r\nenabled = false\r\n"},
        {"pyproject.toml": "[project]\nname = 'a'\n[tool.sdscan]\nexclude = ['b']\n"},
        {"pyproject.toml": "[tool.sdscan.rules.header]\nenabled = false\n"},
    ],
)
def test_new_writes_a_working_registered_plugin(project, config):
    project.write({"a.gd": "var a = old_function()\n", **config})
    project.run("new", "no-old", code=0)
    project.run("new", "team/second", code=0)
    assert "PASS no-old" in project.run("test", code=0).stdout
    assert project.regressions() == ["a.gd:1 no-old", "a.gd:1 team/second"]
    assert "already a rule" in project.error("new", "no-old")


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ('calls("old_function")', 'calls("other")', "blind, nothing was reported at example.gd:1"),
        (
            'calls("old_function")',
            'calls("old_function", "new_function")',
            "noisy, it reported example.gd:1",
        ),
        ("    failing =", "    unused =", "no failing example"),
        ("  # <-", "", "mark each line"),
        ("call.name}", "call.typo}", "AttributeError"),
    ],
)
def test_test_says_what_is_wrong_with_a_plugin(project, old, new, verdict):
    project.run("new", "mine", code=0)
    project.edit("tools/rules/mine.py", old, new)
    assert verdict in project.run("test", code=1).stdout


def test_a_bans_examples_ignore_where_it_applies(project):
    ban = (
        "[[ban]]\nid = 'b'\nnames = ['OS.execute']\npaths = ['src/']\npassing = ['OS.get_name()']\n"
    )
    project.write({"sdscan.toml": ban + "failing = ['OS.execute(1)']"}).run("test", code=0)
    assert (
        "blind"
        in project.write({"sdscan.toml": ban + "failing = ['OS.kill(1)']"})
        .run("test", code=1)
        .stdout
    )


def test_rules_and_explain_show_the_projects_settings(project):
    project.write(
        {"sdscan.toml": "[rules.header]\npattern = 'Why: '\nreason = 'We read top down.'"}
    )
    assert re.search(r"(?m)^on +header +Every script", project.run("rules", code=0).stdout)
    page = project.run("explain", "header", code=0).stdout
    assert "We read top down." in page
    assert '`pattern` (`"Why: "`)' in page
    assert "Did you mean `header`?" in project.error("explain", "heder")


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("rules --markdown", "docs/rules.md"),
        ("api", "docs/api.md"),
        ("schema", "sdscan.schema.json"),
    ],
)
def test_generated_files_are_current(folder, command, path):
    assert folder.run(*command.split(), code=0).stdout == (REPOSITORY / path).read_text("utf-8")


def test_the_schema_takes_our_configurations_and_refuses_a_slip():
    schema = json.loads((REPOSITORY / "sdscan.schema.json").read_text("utf-8"))
    paths = [REPOSITORY / "sdscan.toml", *REPOSITORY.glob("examples/*/sdscan.toml")]
    texts = [
        path.read_text("utf-8") for path in (*paths, *REPOSITORY.glob("tests/cases/*/sdscan.toml"))
    ]
    texts += re.findall(
        r"(?s)```toml\n(.*?)```", (REPOSITORY / "docs/configuration.md").read_text("utf-8")
    )
    for text in texts:
        jsonschema.validate(tomllib.loads(text), schema)
    for slip in ("[rules.header]\npatern = ''", "[rules.core-purity]", "[[ban]]\nnames = []"):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(tomllib.loads(slip), schema)


def test_the_guide_works_as_written(project):
    """A block under "`path`:" is that file. Each `$` line runs, and prints what follows it."""
    guide = (REPOSITORY / "docs/writing-a-rule.md").read_text("utf-8")
    commands = 0
    for path, language, text in re.findall(r"(?s)(?:`([\w./]+)`:\n\n)?```(\w+)\n(.*?)```", guide):
        if path:
            project.write({path: text})
        for command, shown in re.findall(
            r"\$ sdscan (.*)\n((?:(?!\$ ).*\n)*)", text * (language == "console")
        ):
            printed = project.run(*shlex.split(command)).stdout.splitlines()
            assert [
                line for line in shown.splitlines() if line != "..." and line not in printed
            ] == []
            commands += 1
    assert commands >= 6


def test_the_example_shows_all_six_rules_and_the_readme_its_real_output():
    example = Project(REPOSITORY / "examples" / "dungeon")
    report = example.report("--strict", "--no-cache")
    assert report["verdict"] == "pass"
    assert {finding["rule"] for finding in report["findings"]} == {
        "comment-words",
        "core-purity",
        "header",
        "retired-symbols",
        "rng-single-point",
        "type-annotations",
    }
    printed = example.run("check", "--no-baseline", "--no-cache", code=1).stdout.splitlines()
    for name in ("README.md", "README.zh.md"):
        [shown] = re.findall(r"(?s)```text\n(.*?)```", (REPOSITORY / name).read_text("utf-8"))
        assert [line for line in shown.splitlines() if line != "..." and line not in printed] == []


def test_a_clean_project_passes(project):
    assert (
        "Passed: no regression in 1 file."
        in project.write({"a.gd": CLEAN}).run("check", code=0).stdout
    )


def test_init_takes_the_service_and_leaves_screens_and_vendored_code(project):
    project.write(
        {
            "project.godot": '[autoload]\nLuck="*res://luck.gd"\n',
            "luck.gd": "extends Node\nvar generator = RandomNumberGenerator.new()\n",
            "map.gd": "var a = [randi(), randi(), randf()]\n",
            "ui/core/menu.gd": "extends Button\n",
            "game/core/menus.rpy": "screen menu():\n    pass\n",
            "game/python-packages/lib/a.py": "a == a\n",
            "addons/gut/a.gd": "var a = a == a\n",
        }
    ).run("init", code=0)
    assert tomllib.loads(project.read("sdscan.toml")) == {
        "exclude": ["addons/gut/", "game/python-packages/"],
        "rules": {"rng-single-point": {"allow": ["/luck.gd"]}},
    }


def test_init_blesses_no_offender(project):
    project.write({"map.gd": "var a = [randi(), randi(), randf()]\n"}).run("init", code=0)
    assert tomllib.loads(project.read("sdscan.toml")) == {}


def test_the_api_reference_has_every_public_name():
    page = (REPOSITORY / "docs/api.md").read_text("utf-8")
    sections = dict(re.findall(r"(?s)\n## (\w+)\n(.*?)(?=\n## |$)", page))
    assert [
        name for name in sdscan.__all__ if name not in sections and f"`{name}" not in page
    ] == []
    for name, kind in documented().items():
        own = [b for b in getattr(kind, "__mro__", ()) if b.__module__.startswith("sdscan.")]
        text = "".join(sections.get(base.__name__, "") for base in own)
        members = {member for base in own for member in vars(base) if not member.startswith("_")}
        assert [m for m in members if not re.search(rf"- `{m}\b", text)] == [], name


def test_inspect_shows_the_tree_the_names_and_the_types(project):
    project.write({"w.gd": "class_name Wallet\nfunc total() -> int:\n\treturn 1\n"})
    project.write({"甲.gd": "func f(w: Wallet):\n\tprint(w.total() + 1)\n\tother()\n"})
    shown = project.run("inspect", "甲.gd:2", code=0).stdout
    for part in ("(binary_operator)", "call  `w.total()`  is int", "goes by w.total, Wallet.total"):
        assert part in shown
    assert "other" not in shown
    assert "other" in project.run("inspect", "甲.gd", code=0).stdout
    assert "lines 1 to 3" in project.error("inspect", "甲.gd:9")
    assert "Did you mean `w.gd`" in project.error("inspect", "ww.gd")


@pytest.mark.parametrize(
    ("path", "text", "shown"),
    [
        ("game/a.rpy", "label a:\n    $ b = renpy.random.random()\n", "renpy.random.random  call"),
        ("a.tscn", '[gd_scene format=3]\n[node name="A" type="Node"]\n', "[node] {'name': 'A'"),
        ("a.py", "import os as o\no.system('a')\n", "goes by os.system"),
    ],
)
def test_inspect_reads_every_language(project, path, text, shown):
    assert shown in project.write({path: text}).run("inspect", f"{path}:2", code=0).stdout


@pytest.mark.parametrize(
    ("asserted", "fault"),
    [
        ("messages=('is old',), fixed='var a = new(1)'", None),
        ("messages=('is new',)", "lacks 'is new'"),
        ("fixed='var a = new(2)'", "the fixed example.gd is 'var a = new(1)"),
    ],
)
def test_an_example_asserts_the_message_and_the_fixed_code(project, asserted, fault):
    plugin = f"""from sdscan import Code, Example, Match, Report, Rule
OLD = Code("old(?x)", replace="new(?x)")
class NoOld(Rule):
    id = "no-old"
    failing = (Example("var a = old(1)  # <-", {asserted}),)
    def collect(self, source):
        return OLD.find(source)
    def check_project(self, project):
        for match in OLD.confirm(project, project.facts(self, Match)):
            yield Report(match.at, "this is old", replacement=match.replacement)
"""
    project.write({"sdscan.toml": 'plugins = ["rule.py"]', "rule.py": plugin})
    assert (fault or "PASS") in project.run("test", code=1 if fault else 0).stdout


def test_one_table_turns_a_family_on(project):
    script = "var myHp\nsignal doorOpen  # gdstyle:ignore=order/class-member-order\nconst a = 1\n"
    off = '[rules]\n"naming/signal-past-tense" = "off"\n"order/class-member-order" = "error"'
    assert project.write({"a.gd": script, "gdstyle.toml": off}).regressions() == []
    project.write({"sdscan.toml": '[rules."naming/"]\n[rules."order/"]\n'})
    assert project.regressions() == [
        "a.gd:1 naming/variable-name-snake-case",
        "a.gd:2 naming/signal-name-snake-case",
        "a.gd:3 naming/constant-name-screaming-case",
        "a.gd:3 order/class-member-order",
    ]
