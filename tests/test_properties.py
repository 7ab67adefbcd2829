"""Seeded random edits to projects, and seeded random damage to each reader's input."""

import random
from contextlib import suppress
from types import SimpleNamespace

from conftest import REPOSITORY

import sdscan
from sdscan.baseline.diff import diff
from sdscan.baseline.entry import Entry
from sdscan.baseline.file_format import parse, render
from sdscan.baseline.merge import merge
from sdscan.engine.upkeep import settle
from sdscan.model.findings import Key, Slot

NOTHING_SEEN = SimpleNamespace(fingerprint=lambda *_: None, features=lambda *_: ())
CONFIG = '[rules.rng-single-point]\n[rules."quality/max-function-length"]\nmax = 12\n'


class Game:
    """Functions in files, each of which has words of its own."""

    def __init__(self, project, seed):
        self.project, self.random, self.serial = project, random.Random(seed), 0
        self.functions = [self.new_function() for _ in range(8)]
        project.write({"sdscan.toml": CONFIG})

    def word(self):
        self.serial += 1
        return f"word{self.serial}"

    def new_function(self):
        lines = [f"{self.word()}({self.word()})" for _ in range(self.random.randint(10, 16))]
        lines += [f"{self.word()}(randi())" for _ in range(self.random.randint(0, 2))]
        return {"file": f"{self.random.choice('abc')}.gd", "name": self.word(), "lines": lines}

    def tidy(self):
        function = self.random.choice(self.functions)
        match self.random.choice(["rename", "move", "move file", "edit", "fix", "reorder"]):
            case "rename":
                function["name"] = self.word()
            case "move":
                function["file"] = f"{self.random.choice('abcd')}.gd"
            case "move file":
                old, new = function["file"], f"{self.word()}/{self.word()}.gd"
                for each in self.functions:
                    each["file"] = new if each["file"] == old else each["file"]
            case "edit":
                function["lines"][0] = f"{self.word()}()"
            case "fix":
                function["lines"].pop()
            case "reorder":
                self.random.shuffle(self.functions)

    def save(self):
        for path in self.project.root.rglob("*.gd"):
            path.unlink()
        files = {}
        for function in self.functions:
            body = "".join(f"\t{line}\n" for line in function["lines"])
            files[function["file"]] = (
                files.get(function["file"], "") + f"func {function['name']}():\n{body}"
            )
        self.project.write(files)

    def check(self):
        self.save()
        cached, fresh = (sdscan.check(self.project.root, no_cache=fresh) for fresh in (False, True))
        assert not cached.errors
        assert (cached.findings, cached.fixed) == (fresh.findings, fresh.fixed)
        return cached

    def settle(self, *, grow):
        self.save()
        sdscan.Scanner(self.project.root).run(lambda workspace: settle(workspace, grow=grow))
        return parse(self.project.baseline, "baseline")


def test_random_edit_sequences(folder, seed):
    game = Game(folder, seed)
    for _ in range(4):
        accepted = game.settle(grow=True)
        assert game.check().verdict == "pass"
        for _ in range(3):
            game.tidy()
        assert game.check().verdict == "pass"

        offender = game.random.choice(game.functions)
        violation = game.random.choice(["{0} == {0}", "{0} = {0}", "{0}(randf())"])
        offender["lines"].insert(1, violation.format(game.word()))
        assert {judged.finding.scope for judged in game.check().regressions} == {offender["name"]}

        pruned = game.settle(grow=False)
        assert game.settle(grow=False) == pruned
        assert not [c for c in diff(accepted, pruned, NOTHING_SEEN) if c.kind == "added"]
        assert game.check().verdict == "fail"


SHRAPNEL = [
    *"\"'`()[]{}#;:\\\n\t|*$%=.@,中\r",
    '"""',
    "\n    ",
    "func ",
    "label ",
    "python:",
    "<<<<<<<",
    "\\\n",
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 5, 40])
        text = text[:start] + rng.choice([*SHRAPNEL, "", text[start:end] * 2]) + text[end:]
    return text


def test_damaged_files_never_crash_a_rule(folder, seed):
    rng, cases = random.Random(seed), REPOSITORY / "tests" / "cases"
    samples = [
        p
        for p in sorted(cases.rglob("*"))
        if p.suffix in (".gd", ".py", ".rpy", ".tscn", ".md", ".json")
    ]
    for number, path in enumerate(samples * 3):
        folder.write({f"game/{number}{path.suffix}": damaged(path.read_text("utf-8"), rng)})
    folder.write(
        {
            "terms.md": "|a|b|\n|-|-|\n|mana|x|\n|体力点|y|\n",
            "game/project.godot": damaged('[autoload]\nA="*res://1.gd"\n', rng),
            "sdscan.toml": "[rules.comment-words]\nglossary = 'terms.md'\n"
            "[rules.core-purity]\npaths = ['game/']\n"
            "[rules.retired-symbols]\nstrings = ['kills']\n[[ban]]\nid = 'b'\n"
            "pattern = 'a'\nnames = ['a*']\n",
        }
    )
    opt_in = "header,type-annotations,rng-single-point,doc-references,test-without-assertion"
    opt_in += ",renpy/unread-flag,renpy/unreachable-label,renpy/changed-define"
    opt_in += ",naming/enum-member-screaming-case"
    select = f"quality/,renpy/,asset/,godot/,comment-words,core-purity,retired-symbols,b,{opt_in}"
    report = folder.report("--select", select)
    assert report["errors"] == []
    assert all(
        f["line"] >= 1 and (f["end_line"], f["end_column"]) >= (f["line"], f["column"])
        for f in report["findings"]
    )


def test_a_damaged_glossary_gives_words_or_a_clear_error(folder):
    rng = random.Random(0)
    glossary = (REPOSITORY / "tests/cases/discipline/design/术语表.md").read_text("utf-8")
    folder.write(
        {
            "sdscan.toml": "[rules.comment-words]\nglossary = 'a.md'\nsection = '退役词对照'",
            "b.md": glossary,
        }
    )
    for _ in range(150):
        folder.write({"a.md": damaged(glossary, rng)})
        errors = sdscan.check(folder.root, select="comment-words", no_cache=True).errors
        assert not any("crashed" in error for error in errors)


def test_any_key_survives_the_file_format_and_damage_is_refused():
    rng = random.Random(0)

    def text():
        return "".join(rng.choices([*SHRAPNEL, " ", "a", "\u2028", "\u3000"], k=rng.randint(1, 4)))

    for _ in range(500):
        debt = {
            Slot(text()): rng.randint(1, 3),
            Slot(text(), rng.randint(0, 99)): rng.randint(1, 2),
        }
        baseline = {Key(text(), "a/b", rng.choice([text(), ""])): Entry(debt, "x" * 48, "ab")}
        assert parse(render(baseline), "baseline") == baseline
        for read in (parse, lambda text, name: merge(text, name, None)):
            with suppress(sdscan.ScanError):
                assert all(
                    entry.debt for entry in read(damaged(render(baseline), rng), "b").values()
                )
