"""Installing the package, and committing under pre-commit.

These need the `system` extra and, to install, a package index; without the extra they skip.
"""

import runpy
import shutil
import sys

import pytest
from conftest import CLEAN, REPOSITORY, SLIP, Project, posix_only
from packaging.requirements import Requirement

PUBLISHED = (
    "pyproject.toml",
    "hatch_build.py",
    "README.md",
    ".pre-commit-hooks.yaml",
    ".gitignore",
)


@pytest.fixture
def published(tmp_path):
    """This work tree as a git repository of its own."""
    pytest.importorskip("pre_commit")
    copy = Project(tmp_path / "published")
    for name in ("scanner", "rules"):
        shutil.copytree(REPOSITORY / name, copy.root / name)
    for name in PUBLISHED:
        shutil.copy(REPOSITORY / name, copy.root)
    copy.git("init")
    copy.commit()
    return copy


@posix_only
def test_installed_from_a_git_url(published, project, tmp_path):
    project.write({"a.gd": SLIP}).execute(sys.executable, "-m", "venv", tmp_path / "venv")
    installed = project.execute(
        tmp_path / "venv/bin/pip", "install", f"git+{published.root.as_uri()}"
    )
    assert installed.returncode == 0, installed.stderr
    shutil.rmtree(published.root)
    assert (
        "FAIL quality/self-comparison"
        in project.execute(tmp_path / "venv/bin/sdscan", "check").stdout
    )
    assert (
        project.execute(tmp_path / "venv/bin/sdscan", "report", "--output", "a.html").returncode
        == 0
    )
    for stranger in ("rules", "scanner"):
        assert project.execute(tmp_path / "venv/bin/python", "-c", f"import {stranger}").returncode


def test_pre_commit_blocks_a_regression(published, project, tmp_path):
    home = {"PRE_COMMIT_HOME": str(tmp_path / "hooks")}
    revision = published.git("rev-parse", "HEAD").strip()
    config = f"repos:\n- repo: {published.root}\n  rev: '{revision}'\n  hooks:\n  - id: sdscan\n"
    project.write({".pre-commit-config.yaml": config, "old.gd": SLIP}).accept()
    project.execute("pre-commit", "install", env=home)
    project.git("add", "-A")
    project.write({"untracked.gd": SLIP})
    for content, code in ((CLEAN, 0), (CLEAN + SLIP, 1)):
        project.write({"a.gd": content}).git("add", "a.gd")
        done = project.execute("git", "commit", "-m", "change", env=home)
        assert done.returncode == code, done.stderr
    assert "a.gd:4:11: quality/self-comparison" in done.stderr


@pytest.mark.parametrize(
    ("system", "machine", "tag", "wheel"),
    [
        ("linux", "x86_64", "manylinux2014_x86_64", "tree-sitter-gdscript"),
        ("win32", "AMD64", "win_amd64", "tree-sitter-gdscript"),
        ("darwin", "arm64", "macosx_11_0_arm64", "tree-sitter-gdscript"),
        ("darwin", "x86_64", "macosx_11_0_x86_64", "tree-sitter-language-pack"),
        ("linux", "aarch64", "manylinux2014_aarch64", "tree-sitter-language-pack"),
        ("linux", "x86_64", "musllinux_1_2_x86_64", "tree-sitter-language-pack"),
    ],
)
def test_each_system_gets_one_grammar_wheel(system, machine, tag, wheel):
    pytest.importorskip("hatchling")
    hook = runpy.run_path(str(REPOSITORY / "hatch_build.py"))
    environment = {"sys_platform": system, "platform_machine": machine}
    required = map(Requirement, hook["grammar_requirements"]([tag]))
    assert [r.name for r in required if not r.marker or r.marker.evaluate(environment)] == [wheel]
