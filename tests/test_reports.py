"""Each output format, the receipt, the watch loop and the Python call."""

import json
import signal
import subprocess
from xml.etree import ElementTree

import pytest
from conftest import CLEAN, ENVIRONMENT, SDSCAN, SLIP, posix_only

import sdscan
from sdscan.model.request import FORMATS, Output, Request

SELF = "quality/self-comparison"
HOSTILE = "a['<b>\x1b[2J::x%0A{0}[y](z)']"


@pytest.fixture
def mixed(project):
    """One accepted finding, and one regression whose text tries to act."""
    project.write({"old.gd": SLIP}).accept()
    return project.write({"中 文,.gd": f"func f():\n\treturn {HOSTILE} == {HOSTILE}\n"})


def test_text(project):
    project.write({"sdscan.toml": f'[rules."{SELF}"]\nreason = "It is a slip."'})
    project.write({"a.gd": 'func f(a):\n\treturn "中文" if a == a else 1\n'})
    assert project.run("check", "--select", SELF, code=1).stdout == (
        f"a.gd:2:19: {SELF} `a` is compared with itself\n"
        '   2 |     return "中文" if a == a else 1\n'
        "     |                        ^^\n"
        "     = why: It is a slip.\n"
        "     = fix: Compare with the value that was meant. "
        "To test for NaN, use `is_nan` or `math.isnan`.\n\n"
        f"Fix the code. To see what a rule wants, and why: sdscan explain {SELF}\n"
        "Only if the team decides to keep this as debt:   "
        f"sdscan baseline accept --select {SELF}\n\n"
        f"FAIL {SELF}  1 file, 1 regression\n"
        "Failed: 1 regression in 1 file.\n"
    )
    assert "\x1b[1;31mFAIL" in project.run("check", env={"FORCE_COLOR": "1"}).stdout


def test_json(project):
    assert project.write({"a.gd": SLIP}).report("--select", SELF) == {
        "version": 1,
        "verdict": "fail",
        "files": 1,
        "findings": [
            {"file": "a.gd", "line": 2, "column": 11, "end_line": 2, "end_column": 13, "rule": SELF,
             "scope": "slip", "subject": "a", "metric": None, "status": "new",
             "message": "`a` is compared with itself"},
        ],
        "fixed": [],
        "suppressed": 0,
        "fixable": 0,
        "rules": [{"rule": SELF, "files": 1, "regressions": 1, "known": 0}],
        "unjudged": [],
        "errors": [],
    }  # fmt: skip


@pytest.mark.parametrize("name", FORMATS)
def test_text_stays_text_on_any_console(mixed, name):
    shown = mixed.run("check", "--format", name, code=1, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "\x1b" not in shown
    assert ("old.gd" in shown) == (name == "json")
    assert "old.gd" in mixed.run("check", "--format", name, "--show-known", code=1).stdout


def test_a_pipe_gets_utf_8_in_any_locale(folder):
    legacy = {"PYTHONIOENCODING": "", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    folder.write({"a.gd": "func f(体力):\n\treturn 体力 == 体力\n"})
    assert "`体力` is compared" in folder.run("check", code=1, env=legacy).stdout


@pytest.mark.parametrize("name", FORMATS)
def test_a_failed_run_replaces_an_earlier_report(mixed, name):
    mixed.write({"sdscan.toml": "typo = 1", "out": "passed"}).error(
        "check", "--format", name, "--output", "out"
    )
    assert ("No verdict" if name == "text" else "no option `typo`") in mixed.read("out")


def test_sarif(mixed):
    def results(*arguments):
        [run] = json.loads(mixed.run("check", "--format", "sarif", *arguments).stdout)["runs"]
        assert all(rule["help"]["text"] for rule in run["tool"]["driver"]["rules"])
        assert all(
            run["tool"]["driver"]["rules"][r["ruleIndex"]]["id"] == SELF for r in run["results"]
        )
        return run["results"]

    [new] = results()
    assert (
        new["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        == "%E4%B8%AD%20%E6%96%87%2C.gd"
    )
    assert "{{0}}\\[y\\](z)" in new["message"]["text"]
    mixed.edit("中 文,.gd", "func", "\n\nfunc")
    old, shifted = results("--show-known")
    assert (old["baselineState"], shifted["baselineState"]) == ("unchanged", "new")
    assert (
        shifted["partialFingerprints"] == new["partialFingerprints"] != old["partialFingerprints"]
    )


def test_github_paths_are_the_repositorys(project):
    project.write({"game/sdscan.toml": "", "game/a,b.gd": "var b = a['5%'] == a['5%']\n"}).git(
        "status"
    )
    assert project.run("check", "--config", "game", "--format", "github").stdout == (
        f"::error file=game/a%2Cb.gd,line=1,endLine=1,col=17,endColumn=19,title={SELF}"
        "::game/a,b.gd:1: `a['5%25']` is compared with itself\n"
    )


def test_gitlab_fingerprints_differ(project):
    project.write({"a.py": "a == a\na == a\n"})
    first, second = json.loads(project.run("check", "--format", "gitlab").stdout)
    assert first["fingerprint"] != second["fingerprint"]
    assert (second["check_name"], second["severity"]) == (SELF, "major")
    assert second["location"] == {"path": "a.py", "lines": {"begin": 2}}


def test_junit(mixed):
    [suite] = ElementTree.fromstring(mixed.run("check", "--format", "junit").stdout)
    assert (suite.get("failures"), suite.get("errors"), int(suite.get("tests"))) == (
        "1",
        "0",
        len(suite),
    )
    assert suite.find(f"testcase[@name='{SELF}']/failure").text.startswith("中 文,.gd:2:")
    assert suite.find("testcase[@name='renpy/missing-label']/skipped") is not None


@pytest.fixture
def vouched(project):
    project.write(
        {"sdscan.toml": "[rules.comment-words]\nglossary = 'a.md'", "a.md": "|a|\n|-|\n|mana|\n"}
    )
    project.write(
        {"project.godot": "", "a.gd": SLIP + 'var f = load("a.ttf")\n', "a.ttf": "", "b.gd": CLEAN}
    )
    project.accept()
    project.run(
        "check", "--receipt", "receipt.json", "--format", "json", "--output", "out.json", code=0
    )
    project.run("receipt", "verify", "receipt.json", code=0)
    return project


@pytest.mark.parametrize(
    "change",
    [
        lambda project: project.edit("b.gd", "fine", "good"),
        lambda project: project.write({"c.gd": CLEAN}),
        lambda project: project.delete("b.gd"),
        lambda project: project.delete("a.ttf"),
        lambda project: project.edit("a.md", "mana", "nest"),
        lambda project: project.edit("baselines/sdscan.txt", "a*1", "a*2"),
        lambda project: project.write({"gdstyle.toml": "max_returns = 9"}),
        lambda project: project.run("check", "--receipt", "receipt.json", "b.gd", code=0),
        lambda project: project.run("check", "--receipt", "receipt.json", "--select", SELF, code=0),
        lambda project: project.run("check", "--receipt", "receipt.json", "--no-baseline", code=1),
        lambda project: project.run("check", "--receipt", "receipt.json", "gone.gd", code=2),
    ],
)
def test_a_receipt_holds_only_for_that_run_and_that_code(vouched, change):
    change(vouched)
    assert "does not hold" in vouched.run("receipt", "verify", "receipt.json", code=1).stdout


@pytest.mark.parametrize("content", ["{", "[]", '{"receipt": 1, "verdict": "pass"}'])
def test_a_broken_receipt(project, content):
    assert "not a receipt" in project.write({"r.json": content}).error(
        "receipt", "verify", "r.json"
    )


@posix_only
def test_watch_checks_again_after_an_edit(project):
    project.write({"a.gd": SLIP})
    with subprocess.Popen(
        ["timeout", "60", SDSCAN, "check", "--watch"],
        cwd=project.root,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
    ) as watching:
        verdicts = (line[:6] for line in watching.stdout if line.startswith((b"Passed", b"Failed")))
        assert next(verdicts) == b"Failed"
        project.write({"a.gd": CLEAN})
        assert b"Passed" in verdicts
        watching.send_signal(signal.SIGTERM)


def test_the_python_call(mixed):
    result = sdscan.check(mixed.root)
    assert (result.verdict, result.exit_code, len(result.known)) == ("fail", 1, 1)
    assert [judged.finding.file for judged in result.regressions] == ["中 文,.gd"]
    assert sdscan.check(mixed.root, paths=["old.gd"]).verdict == "pass"
    assert sdscan.check(mixed.root, select=["typo"]).exit_code == 2


def test_the_hooks_path_takes_typers_options_without_loading_it(project):
    shown = project.run("check", "--help").stdout
    assert all(field.replace("_", "-") in shown for field in Request._fields[1:] + Output._fields)
    project.write({"a.gd": CLEAN}).run("check", code=0)
    imported = project.run(
        "check", "--select", "quality/", env={"PYTHONPROFILEIMPORTTIME": "1"}
    ).stderr
    assert "sdscan.engine" in imported
    assert not {"typer", "tree_sitter", "pathspec"} & {
        line.split()[-1] for line in imported.splitlines()
    }


def test_a_receipt_is_verified_without_typer(project):
    project.write({"a.gd": CLEAN}).run("check", "--receipt", ".git/receipt", code=0)
    timed = {"PYTHONPROFILEIMPORTTIME": "1"}
    imported = project.run("receipt", "verify", ".git/receipt", code=0, env=timed).stderr
    assert ("sdscan.engine" in imported, "typer" in imported) == (True, False)
    assert "Exit 0 only" in project.run("receipt", "verify", "--help", code=0).stdout


def test_a_pass_is_one_line(project):
    waived = "var b = c == c  # sdscan: ignore[quality/self-comparison] NaN\n"
    project.write({"a.gd": SLIP + waived}).accept()
    line = "Passed: no regression in 1 file, 1 accepted, 1 suppressed.\n"
    assert project.run("check").stdout == line
    assert "PASS quality/self-comparison" in project.run("check", "--verbose").stdout


def test_many_findings_with_one_cause_are_shown_once(project):
    loads = 'var a = load("res://a.png")\nvar b = load("res://a.png")\n'
    project.write({"project.godot": "", **{f"{n}.gd": loads for n in range(3)}})
    shown = project.run("check", "--select", "asset/", code=1).stdout
    assert shown.count("there is no file") == shown.count("= fix:") == 1
    assert "5 more places\n       0.gd:2:14\n       1.gd:1:14, 2:14\n" in shown
    assert shown.index("Fix the code") < shown.index("team decides")


@pytest.mark.parametrize("command", ["fix", "baseline accept", "baseline prune --forget"])
def test_the_writing_commands_start_without_typer(project, command):
    project.write({"a.gd": SLIP})
    imported = project.run(*command.split(), code=0, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert ("sdscan.engine" in imported, "typer" in imported) == (True, False)
    assert "--forget" in project.error("baseline", "accept", "--forget")
