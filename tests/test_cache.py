"""The cache never changes a result."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from conftest import CLEAN, ENVIRONMENT, SDSCAN, SLIP, long_function, posix_only

import sdscan
from sdscan.engine import cache_folder, file_stage
from sdscan.languages.parsing import Grammar

RED = ["a.gd:2 quality/self-comparison"]
PLUGIN = """\
from sdscan import Report, Rule
from ._helper import WORD

class Mine(Rule):
    id = "mine"
    def check(self, source):
        return [Report(call.at, "no") for call in source.calls(WORD)]
"""


def edit_unseen(project, name, old, new):
    """An edit that keeps the size and the modification time."""
    before = os.stat(project.root / name)
    project.edit(name, old, new)
    os.utime(project.root / name, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert os.stat(project.root / name).st_size == before.st_size


@pytest.mark.parametrize("age", [0, 2.1])
def test_an_edit_that_keeps_size_and_time(project, age):
    project.write({"a.gd": SLIP.replace("== a", "== b")})
    time.sleep(age)  # only a file that has settled is known by its status
    assert project.regressions() == []
    edit_unseen(project, "a.gd", "== b", "== a")
    assert project.regressions() == RED


@pytest.mark.parametrize(
    ("name", "old", "new"), [("_helper.py", "aaa", "bbb"), ("mine.py", "(WORD)", '("bbb")')]
)
def test_a_changed_plugin_or_helper(project, name, old, new):
    project.write(
        {"sdscan.toml": "plugins = ['p']", "p/mine.py": PLUGIN.replace("WORD)", "WORD) ")}
    )
    project.write({"p/_helper.py": "WORD = 'aaa'\n", "a.gd": "var a = bbb()\n"})
    project.execute(sys.executable, "-m", "compileall", "p")
    assert project.regressions() == []
    edit_unseen(project, f"p/{name}", old + " " * (name == "mine.py"), new)
    assert project.regressions() == ["a.gd:1 mine"]


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        ("sdscan.toml", "max = 9", "max = 0", "quality/max-parameters"),
        ("terms.md", "xxxx", "mana", "comment-words"),
        ("project.godot", "Other", "Saves", "core-purity"),
        ("ui.gd", "Other", "Saves", "core-purity"),
    ],
)
def test_a_change_elsewhere_judges_a_file_again(project, name, old, new, rule):
    project.write(
        {
            "sdscan.toml": "[rules.comment-words]\nglossary = 'terms.md'\n[rules.core-purity]\n"
            "paths = ['core.gd']\n[rules.'quality/max-parameters']\nmax = 9\n",
            "terms.md": "|a|b|\n|-|-|\n|xxxx|y|\n",
            "project.godot": '[autoload]\nOther="*res://ui.gd"\n',
            "ui.gd": "class_name Other\nstatic func write(): pass\n",
            "core.gd": "func f(a): Saves.write()  # mana\n",
        }
    )
    assert project.regressions() == project.regressions() == []
    edit_unseen(project, name, old, new)
    assert project.regressions() == [f"core.gd:1 {rule}"]


def test_only_a_changed_file_or_a_changed_tool_is_parsed_again(folder, monkeypatch, tmp_path):
    folder.write({"sdscan.toml": "[rules.rng-single-point]\n[rules.core-purity]\npaths = ['a.gd']"})
    folder.write({"a.gd": "var a = B.new()\n", "b.gd": "class_name B\n", "c.gd": CLEAN})
    (tmp_path / "tool").mkdir()
    monkeypatch.setattr(cache_folder, "PACKAGE", str(tmp_path / "tool"))
    parsed, parse = [], Grammar.parse
    monkeypatch.setattr(Grammar, "parse", lambda *given: parsed.append(given[1]) or parse(*given))

    def parses():
        parsed.clear()
        assert len(sdscan.check(folder.root).regressions) == 1
        return len(parsed)

    assert (parses(), parses()) == (3, 0)
    folder.write({"b.gd": "class_name B\nvar b\n"})
    assert parses() == 1
    (tmp_path / "tool" / "upgrade.py").write_text("")
    assert parses() == 3


@pytest.mark.parametrize("name", ["all", "recent", "facts", "project", "baseline"])
@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b[:-3] + b"\xff" * 3, lambda b: b""]
)
def test_a_damaged_cache(project, name, damage):
    project.write(
        {"sdscan.toml": "[rules.rng-single-point]", "a.gd": SLIP, "b.gd": "var b = randi()\n"}
    )
    project.accept("a.gd")
    project.run("check")
    path = project.root / ".sdscan_cache" / name
    path.write_bytes(damage(path.read_bytes()))
    project.write({"c.gd": CLEAN})
    assert project.regressions() == ["b.gd:1 rng-single-point"]


def test_a_foreign_cache(project, tmp_path):
    project.write({"a.gd": CLEAN}).run("check", code=0)
    shutil.copytree(project.root, tmp_path / "copy")
    project.root = tmp_path / "copy"
    assert project.write({"a.gd": SLIP}).regressions() == RED


def test_a_cache_that_cannot_be_written(project):
    assert project.write({".sdscan_cache": "a file in the way", "a.gd": SLIP}).regressions() == RED


@posix_only
def test_a_read_only_folder(project):
    project.write({"a.gd": SLIP}).root.chmod(0o555)
    try:
        assert project.regressions() == RED
    finally:
        project.root.chmod(0o755)


def test_git_never_sees_the_cache_and_it_can_be_turned_off(project):
    project.write({"a.gd": CLEAN}).commit()
    project.run("check", "--no-cache", code=0)
    assert not (project.root / ".sdscan_cache").exists()
    project.run("check", code=0)
    assert project.git("status", "--porcelain") == ""


def test_several_runs_at_once(project):
    project.write({"a.gd": SLIP, **{f"{n}.gd": CLEAN for n in range(50)}})
    options = {"cwd": project.root, "env": ENVIRONMENT, "stdout": subprocess.DEVNULL}
    selections = ["quality/", "header", "quality/self-comparison", "type-annotations"] * 2
    runs = [
        subprocess.Popen([SDSCAN, "check", "--select", chosen], **options) for chosen in selections
    ]
    assert [run.wait(60) for run in runs] == [1] * len(runs)
    assert project.regressions() == RED


def test_a_new_worktree_borrows_results_only_for_the_same_content(project, monkeypatch):
    project.write({"a.gd": CLEAN, "b.gd": SLIP}).commit()
    project.regressions()
    other = project.root.parent / "other"
    project.git("worktree", "add", "--detach", str(other))
    (other / "a.gd").write_text(SLIP.replace("slip", "again"))
    opened = []
    opening = file_stage.open_source
    monkeypatch.setattr(
        file_stage,
        "open_source",
        lambda path, *rest, **named: opened.append(path) or opening(path, *rest, **named),
    )
    assert [each.finding.file for each in sdscan.check(other).regressions] == ["a.gd", "b.gd"]
    assert opened == ["a.gd"]


def as_a_merge_might_leave_it(baseline):
    """The entries of each file lie apart, among comments and blank rows."""
    heading, *entries = baseline.splitlines()
    entries.sort(key=lambda line: line.split("|")[1])
    return "\ufeff" + "\r\n\r\n  # 注释\r\n  ".join([heading, *entries])


@pytest.mark.parametrize("saved", [str, as_a_merge_might_leave_it])
def test_files_with_settled_debt_are_passed_over_but_still_count(project, saved):
    debts = {"a 旧.gd": SLIP.replace("slip", "失误")}  # its bytes outnumber its characters
    debts |= {f"{name}.gd": long_function(name, 60) + SLIP for name in ("first", "second", "third")}
    project.write({"baselines/sdscan.txt": saved(project.write(debts).accept())})
    steps = [
        lambda: None,
        lambda: project.write({name: "\n" + debts[name] for name in ("first.gd", "third.gd")}),
        lambda: project.move("first.gd", "moved.gd"),
        lambda: project.write({"copy.gd": debts["second.gd"]}),
        lambda: project.edit("second.gd", "a == a", "a"),
        lambda: project.delete("third.gd"),
        lambda: project.write({"third.gd": debts["third.gd"] + "\tgo(b == b)\n"}),
    ]
    for step in steps:
        step()
        assert project.report("--strict") == project.report("--strict", "--no-cache")
