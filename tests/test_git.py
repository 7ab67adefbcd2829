"""Git as it really is."""

import os

import pytest
from conftest import CLEAN, SLIP, Project, posix_only

SELF = "quality/self-comparison"
RED = [f"a.gd:2 {SELF}"]


def test_what_is_scanned(project):
    project.git("status")
    skipped = ["build/a.gd", ".godot/a.gd", "venv/lib/a.gd", "story/game/saves/a.gd"]
    scanned = [".hidden/a.gd", "addons/a.gd", "game/cache/a.gd", "大 写/A.GD"]
    project.write({".gitignore": "build/\n", "venv/pyvenv.cfg": "", "story/game/a.rpy": ""})
    project.write(dict.fromkeys(skipped + scanned, SLIP))
    assert project.regressions() == [f"{name}:2 {SELF}" for name in scanned]


def test_outside_git(folder):
    assert folder.write({"a.gd": SLIP, "node_modules/b.py": "a == a\n"}).regressions() == RED
    assert "needs a git repository" in folder.error("check", "--staged")


def test_without_git_installed(project, tmp_path):
    project.write({"a.gd": SLIP}).git("add", "a.gd")
    project.run("check", code=1, env={"PATH": str(tmp_path)})
    assert (
        "cannot run git"
        in project.run("check", "--staged", code=2, env={"PATH": str(tmp_path)}).stderr
    )


def test_before_the_first_commit(project):
    project.write({"a.gd": SLIP, "b.gd": SLIP}).git("status")
    assert "no file to scan" in project.error("check", "--tracked")
    project.git("add", "a.gd")
    assert project.regressions("--tracked") == project.regressions("--staged") == RED


def test_staged_judges_the_index_alone(project):
    project.write({"a.gd": SLIP}).git("add", "a.gd")
    project.write({"a.gd": CLEAN})
    assert (project.regressions("--staged"), project.regressions()) == (RED, [])
    assert "return a == a" in project.run("check", "--staged").stdout
    project.git("add", "a.gd")
    project.write({"a.gd": SLIP})
    assert (project.regressions("--staged"), project.regressions()) == ([], RED)


def test_an_unstaged_baseline_or_setting_excuses_nothing(project):
    project.write({"a.gd": SLIP, "b.gd": CLEAN, "sdscan.toml": ""}).git("add", "-A")
    project.accept()
    project.write({"sdscan.toml": "exclude = ['a.gd']"})
    assert project.regressions("--staged") == RED
    project.git("add", "baselines")
    assert project.regressions("--staged") == []


def test_a_staged_plugin_is_the_one_that_runs(project):
    project.write({"a.gd": "var a = old_function()\n"}).run("new", "mine", code=0)
    project.git("add", "-A")
    project.edit("tools/rules/mine.py", "old_function", "other")
    assert (project.regressions("--staged"), project.regressions()) == (["a.gd:1 mine"], [])


@pytest.mark.parametrize("names", ["sha1", "sha256"])
def test_an_empty_file_counts_once_it_is_really_staged(folder, names):
    folder.git("init", f"--object-format={names}")
    folder.write({"project.godot": "", "a.gd": 'var b = preload("b.gd")\n'}).commit()
    folder.write({"b.gd": ""}).git("add", "--intent-to-add", "b.gd")
    assert folder.regressions("--staged") == ["a.gd:1 asset/missing"]
    folder.git("add", "b.gd")
    assert folder.regressions("--staged") == []


@pytest.mark.parametrize("mode", ["--staged", "--tracked"])
@pytest.mark.parametrize("name", [".gitignore", "art/.gitignore"])
def test_a_path_that_is_ignored_no_longer_is_missed_at_once(project, mode, name):
    project.write({"project.godot": "", "a.gd": 'var b = load("res://art/图.png")\n'})
    for pattern, regressions in (("*.png", []), ("*.jpg", ["a.gd:1 asset/missing"]), ("*.png", [])):
        project.write({name: pattern}).git("add", "-A")
        assert project.regressions(mode) == regressions


def test_a_deleted_file(project):
    project.write({"a.gd": SLIP, "b.gd": CLEAN}).accept()
    project.commit()
    project.delete("a.gd")
    assert [fixed["file"] for fixed in project.report("--tracked")["fixed"]] == ["a.gd"]
    assert project.report("--staged")["fixed"] == []


def test_a_sparse_checkout_pays_nothing(project):
    before = project.write({"far/a.gd": SLIP, "near/b.gd": CLEAN}).accept()
    project.commit()
    project.git("sparse-checkout", "set", "near", "baselines")
    assert project.prune() == before


@posix_only
@pytest.mark.parametrize("commit", [["-m", "x"], ["-am", "x"], ["-m", "x", "game/a.gd"]])
def test_a_plain_hook_in_a_worktree_with_the_project_in_a_subfolder(project, tmp_path, commit):
    project.write({"game/sdscan.toml": "", "game/a.gd": CLEAN, "outside.gd": SLIP}).commit()
    project.write({".git/hooks/pre-commit": "#!/bin/sh\ncd game && exec sdscan check --staged\n"})
    (project.root / ".git/hooks/pre-commit").chmod(0o755)
    project.git("worktree", "add", str(tmp_path / "second"))
    for tree in (project, Project(tmp_path / "second")):
        for content, code in ((SLIP, 1), (CLEAN + "\n", 0)):
            tree.write({"game/a.gd": content})
            if commit == ["-m", "x"]:
                tree.git("add", "-A")
            tree.git("commit", *commit, code=code)


def test_submodules_are_scanned_and_an_absent_one_is_not_missing(project, tmp_path):
    library = Project(tmp_path / "library").write({"a.gd": SLIP})
    library.git("init")
    library.commit()
    project.write({"project.godot": "", "b.gd": 'var a = preload("lib/a.gd")\n'})
    project.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "lib")
    project.commit()
    assert project.regressions() == project.regressions("--staged") == [f"lib/a.gd:2 {SELF}"]
    before = project.accept()
    project.git("submodule", "deinit", "lib")
    assert project.regressions() == []
    assert project.prune() == before


@posix_only
@pytest.mark.parametrize("mode", [[], ["--staged"]])
def test_links_that_loop_or_lead_outside(project, tmp_path, mode):
    (tmp_path / "secret.gd").write_text("var secret = a == a\n")
    project.write({"a.gd": SLIP})
    links = {
        "in.gd": "a.gd",
        "loop.gd": "loop.gd",
        "out.gd": "../secret.gd",
        "up": "..",
        "self": ".",
    }
    for name, target in links.items():
        os.symlink(target, project.root / name)
    project.git("add", "-A")
    unread = ["loop.gd:1 scan/unreadable", "out.gd:1 scan/unreadable"]
    assert project.regressions(*mode) == [*RED, f"in.gd:2 {SELF}", *unread]
    assert "secret" not in project.run("check", *mode).stdout
    assert "cannot be accepted" in project.error("baseline", "accept")


@posix_only
def test_odd_file_names(folder):
    folder.write({"a|b\n#.gd": SLIP})
    os.mkfifo(folder.root / "pipe.gd")
    folder.accept()
    folder.run("check", "--strict", code=0)
