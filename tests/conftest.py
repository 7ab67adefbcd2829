"""Runs the real command on real projects."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parent.parent
SCRIPTS = sysconfig.get_path("scripts")
SDSCAN = shutil.which("sdscan", path=SCRIPTS)
ENVIRONMENT = {
    **{k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "SDSCAN_", "FORCE_COLOR"))},
    "PATH": SCRIPTS + os.pathsep + os.environ.get("PATH", ""),
    "PYTHONIOENCODING": "utf-8",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.com" for who in ("AUTHOR", "COMMITTER")},
}
# No process that a test starts may take more than this much memory.
CAPPED = (tool, f"--data={1 << 30}") if (tool := shutil.which("prlimit")) else ()
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="try more seeds and combinations")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(12 if metafunc.config.getoption("thorough") else 2))


class Project:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write({name: self.read(name).replace(old, new)})

    def delete(self, name):
        (self.root / name).unlink()

    def move(self, old, new):
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.root / old).rename(self.root / new)

    def execute(self, *command, env=None, limit=None):
        return subprocess.run(
            command,
            cwd=self.root,
            env=ENVIRONMENT | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            preexec_fn=limit,
        )

    def run(self, *arguments, code=None, env=None):
        done = self.execute(*CAPPED, SDSCAN, *arguments, env=env)
        assert "Traceback" not in done.stderr
        assert "sdscan failed" not in done.stderr
        assert code is None or done.returncode == code, done.stdout + done.stderr
        return done

    def git(self, *arguments, code=0):
        if not shutil.which("git"):
            pytest.skip("needs git")
        done = self.execute("git", *arguments)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-m", "change")

    def report(self, *arguments):
        done = self.run("check", "--format", "json", *arguments)
        report = json.loads(done.stdout)
        assert done.returncode == ["pass", "fail", "error"].index(report["verdict"])
        return report

    def regressions(self, *arguments):
        """Each as `file:line rule`."""
        report = self.report(*arguments)
        assert not report["errors"]
        return [
            f"{f['file']}:{f['line']} {f['rule']}"
            for f in report["findings"]
            if f["status"] != "known"
        ]

    def error(self, *arguments):
        return self.run(*(arguments or ["check"]), code=2).stderr

    def accept(self, *arguments):
        self.run("baseline", "accept", *arguments, code=0)
        return self.baseline

    def prune(self, *arguments):
        self.run("baseline", "prune", *arguments, code=0)
        return self.baseline

    @property
    def baseline(self):
        return self.read("baselines/sdscan.txt")

    def expect(self, rule, files):
        """`rule` reports the lines that end in `# <-`, and no others."""
        marked = [
            f"{name}:{number} {rule}"
            for name, text in files.items()
            for number, line in enumerate(text.split("\n"), 1)
            if line.endswith("# <-")
        ]
        self.write({name: text.replace("  # <-", "") for name, text in files.items()})
        assert sorted(set(self.regressions("--select", rule))) == sorted(marked)


@pytest.fixture
def folder(tmp_path):
    """A project outside git."""
    return Project(tmp_path / "项目 one")


@pytest.fixture
def project(folder):
    if shutil.which("git"):
        folder.git("init", "--initial-branch=main")
    return folder


def long_function(name, lines, topic=None):
    """A function that breaks the length limit, with words of its own for each topic."""
    topic = topic or name
    body = "".join(f"\t{topic}_step_{n}({topic}_state, {n})\n" for n in range(lines))
    return f"func {name}():\n{body}\n\n"


SLIP = "func slip(a):\n\treturn a == a\n"
CLEAN = "func fine(a):\n\treturn a\n"
