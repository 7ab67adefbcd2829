"""A run that did not finish is never green, and loses nothing."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import CLEAN, ENVIRONMENT, SDSCAN, SLIP, posix_only

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def with_plugin(project, statement, method="check", timeout=1):
    condition = 'given.path == "bad.gd"' if method == "check" else "True"
    return project.write(
        {
            "sdscan.toml": f"plugins = ['rule.py']\ntimeout = {timeout}",
            "rule.py": "import os, sys, time\nfrom sdscan import Report, Rule\nclass Mine(Rule):\n"
            f"    id = 'mine'\n    def {method}(self, given):\n        if {condition}:\n"
            f"            {statement}\n",
            "bad.gd": CLEAN * 2,
            "good.gd": SLIP,
        }
    )


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("1 / 0", "mine crashed on bad.gd: ZeroDivisionError"),
        ("sys.exit(0)", "mine crashed on bad.gd"),
        ("return ['text']", "must yield `Report"),
        ("os._exit(0)", "crashed with exit code 0 on bad.gd"),
        ("os.abort()", "on bad.gd"),
        ("time.sleep(600)", "hung for over 1 seconds (see `timeout`) on bad.gd"),
    ],
)
def test_a_failing_rule_names_its_file_and_stops_no_other(project, statement, cause):
    with_plugin(project, statement)
    for _ in range(2):
        report = project.report()
        assert report["verdict"] == "error"
        assert cause in report["errors"][0]
        assert [finding["file"] for finding in report["findings"]] == ["good.gd"]
    assert "left as it was" in project.error("baseline", "accept")


def test_a_rule_that_fails_on_every_file_is_told_briefly(project):
    with_plugin(project, "1 / 0").edit("rule.py", 'given.path == "bad.gd"', '".gd" in given.path')
    project.write({f"{number}.gd": CLEAN for number in range(20)})
    *named, rest = project.error().splitlines()
    assert (len(named), rest) == (5, "error: mine failed on more files: 17")


@pytest.mark.parametrize(
    ("statement", "cause"), [("1 / 0", "crashed"), ("time.sleep(600)", "hung")]
)
def test_a_failing_project_stage(project, statement, cause):
    assert f"mine {cause}" in with_plugin(project, statement, "check_project").error()


def test_a_plugin_that_hangs_while_loading_leaves_no_earlier_pass(project):
    with_plugin(project, "pass").write({"rule.py": "while True: pass", "out": "passed"})
    assert "hung" in project.error("check", "--output", "out")
    assert project.read("out").startswith("No verdict")


@pytest.mark.parametrize("path", ["baselines/sdscan.txt", "a.gd"])
def test_a_report_overwrites_no_work(project, path):
    project.write({"a.gd": SLIP}).accept()
    before = project.read(path)
    assert "not overwritten" in project.error("check", "--receipt", path)
    assert project.read(path) == before


def test_what_a_plugin_prints_spoils_no_report(project):
    assert len(with_plugin(project, "print('hello')").regressions()) == 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def (", "SyntaxError"),
        ("raise SystemExit(0)", "cannot load the plugin"),
        ("x = 1", "defines no subclass"),
        ("from sdscan import Rule\nclass A(Rule):\n    def check(self, s): pass", "needs an `id`"),
        ("from sdscan import Rule\nclass A(Rule):\n    id = 'a'", "has no `check`"),
        ("from sdscan import Rule\nclass A(Rule):\n    id = 'header'", "that id is taken"),
    ],
)
def test_a_plugin_that_cannot_work(project, source, cause):
    assert cause in project.write({"sdscan.toml": "plugins = ['p']", "p/a.py": source}).error()


def test_a_runaway_expression_is_stopped_and_named(project):
    project.write(
        {"sdscan.toml": "[rules.header]\npattern = '(a|aa)+\\1b'", "a.gd": f"# b{'a' * 200}\n"}
    )
    error = project.error()
    assert "(a|aa)+" in error
    assert "a.gd" in error


def test_spawned_workers_give_the_same_result_from_an_unguarded_script(project):
    with_plugin(project, "yield Report(None, 'no')", timeout=30)
    project.write({f"{n}.gd": CLEAN * 400 + SLIP for n in range(40)})
    project.write(
        {
            "gate.py": "import multiprocessing, sdscan\nmultiprocessing.set_start_method('spawn')\n"
            "for judged in sdscan.check(jobs=2, no_cache=True).regressions:\n"
            "    print(f'{judged.finding.file}:{judged.finding.line} {judged.finding.rule}')\n"
        }
    )
    spawned = project.execute(sys.executable, "gate.py").stdout.splitlines()
    assert len(spawned) == 42
    assert spawned == project.regressions("--jobs", "1")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@linux_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_stopping_a_run_leaves_no_process(project, stop):
    with_plugin(project, "os.mkdir(f'pid-{os.getpid()}'); time.sleep(600)", timeout=600)
    run = subprocess.Popen(
        [SDSCAN, "check"],
        cwd=project.root,
        env=ENVIRONMENT,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: list(project.root.glob("pid-*")))
    run.send_signal(getattr(signal, stop))
    assert run.communicate(timeout=30)[1] == b""
    assert run.returncode != 0
    wait_until(lambda: not is_running(next(project.root.glob("pid-*")).name[4:]))


@posix_only
def test_a_full_disk_or_a_kill_leaves_the_old_baseline(project):
    import resource

    before = project.write({"a.gd": SLIP}).accept()
    project.write({f"{n}.gd": SLIP for n in range(100)})
    full = project.execute(
        SDSCAN,
        "baseline",
        "accept",
        limit=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (full.returncode, "cannot write" in full.stderr) == (2, True)
    assert os.listdir(project.root / "baselines") == ["sdscan.txt"]
    kill = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
    kill += "from sdscan.cli.main import main; main()"
    assert project.execute(sys.executable, "-c", kill, "baseline", "accept").returncode == -9
    assert project.baseline == before
