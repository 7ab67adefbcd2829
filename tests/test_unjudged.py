"""What was not judged is named, keeps its debt, and never counts as passed."""

import json
import pickle
import shutil
import zlib

import pytest
from conftest import CLEAN, SLIP, Project, posix_only

GODOT = {"project.godot": "config_version=5\n"}
LOADS = 'var icon = load("res://art/gone.png")\n'
LOOP_IN_GODOT_3 = 'func f():\n\twhile true:\n\t\tyield(get_tree(), "idle_frame")\n'


def unjudged(project, rule, *arguments):
    rows = project.report(*arguments)["unjudged"]
    return {row["cause"]: row["files"] for row in rows if row["rule"] == rule}


def archive(*names):
    index = zlib.compress(pickle.dumps({name: [(0, 0, b"")] for name in names}, protocol=2))
    return b"RPA-3.0 %016x %08x\n" % (34, 0) + index


@pytest.mark.parametrize(
    "switch",
    [
        GODOT | {"a.gd": LOADS, "mods.gd": 'var ok = ProjectSettings.load_resource_pack("m.pck")'},
        {"game/a.rpy": 'image a = "gone.png"\ninit python:\n    config.searchpath.append("x")\n'},
        {"game/a.rpy": 'image a = "gone.png"\n', "game/b.rpa": "x", ".gitignore": "*.rpa\n"},
    ],
)
def test_nothing_in_the_code_turns_a_rule_off(project, switch):
    assert len(project.write(switch).regressions("--select", "asset/missing")) == 1


@pytest.mark.parametrize("provided", ["art/", "gone*.png", "res://art/gone.png"])
def test_what_a_mod_supplies_is_declared(project, provided):
    config = f'[rules."asset/missing"]\nprovided = ["{provided}"]'
    project.write(GODOT | {"a.gd": LOADS + 'var b = load("res://b.png")\n', "sdscan.toml": config})
    assert project.regressions() == ["a.gd:2 asset/missing"]


def test_a_tracked_archive_gives_its_file_names(project):
    script = 'image a = "packed.png"\nimage b = "gone.png"\n'
    project.write({"game/a.rpy": script, "game/art.rpa": archive("packed.png")})
    assert project.regressions("--select", "asset/missing") == ["game/a.rpy:2 asset/missing"]


def test_no_code_is_run_from_an_archive(project):
    marker = project.root / "ran"
    index = zlib.compress(b"cos\nmkdir\n(V%s\ntR." % str(marker).encode("raw_unicode_escape"))
    project.write({"game/a.rpy": 'image a = "a.png"\n'})
    project.write({"game/art.rpa": b"RPA-3.0 %016x %08x\n" % (34, 0) + index})
    assert project.report()["verdict"] != "pass"
    assert not marker.exists()


@pytest.mark.parametrize(
    "scene",
    ["", "version https://git-lfs.github.com/spec/v1\nsize 9\n", "[gd_scene format=3]\n[node nam"],
)
def test_a_damaged_scene_is_unreadable(project, scene):
    project.write(GODOT | {"a.gd": CLEAN, "a.tscn": scene})
    assert [found.split()[1] for found in project.regressions()] == ["scan/unreadable"]


def test_an_unread_file_is_not_counted_as_judged(project):
    report = project.write({"a.gd": CLEAN, "b.gd": "# 中文".encode("gbk")}).report()
    assert {r["files"] for r in report["rules"] if r["rule"] == "quality/self-comparison"} == {1}
    assert unjudged(project, "quality/self-comparison") == {"could not be read": 1}


def test_a_rule_that_is_asked_for_and_judges_nothing_is_an_error(project):
    project.write({"a.gd": CLEAN})
    assert "judged nothing" in project.error("check", "--select", "renpy/missing-label")


def test_godot_3_is_refused_by_the_rules_that_would_misjudge_it(project):
    project.write({"project.godot": "config_version=4\n", "a.gd": LOOP_IN_GODOT_3})
    assert "Godot 3" in project.error("check", "--select", "quality/await-in-loop")


def hide_by_sparse_checkout(project):
    project.git("sparse-checkout", "set", "--no-cone", "/*", "!/part/")


def hide_behind_a_link(project):
    outside = shutil.move(project.root / "part", project.root.parent / "outside")
    (project.root / "part").symlink_to(outside)
    project.commit()


@posix_only
@pytest.mark.parametrize("hide", [hide_by_sparse_checkout, hide_behind_a_link])
def test_absent_code_is_named_and_keeps_its_debt(project, hide):
    accepted = project.write({"a.gd": CLEAN, "part/b.gd": SLIP}).accept()
    project.commit()
    hide(project)
    assert "part/" in project.run("check", "--receipt", "../receipt.json", code=0).stdout
    assert project.prune() == project.prune("--forget") == accepted
    assert not json.loads(project.read("../receipt.json"))["whole_project"]
    project.run("receipt", "verify", "../receipt.json", code=1)


@pytest.fixture
def with_submodule(project, tmp_path):
    library = Project(tmp_path / "library").write({"b.gd": SLIP})
    library.git("init")
    library.commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "part")
    project.write({"a.gd": CLEAN}).accept()
    project.commit()
    return project


def test_an_absent_submodule_keeps_its_debt(with_submodule):
    accepted = with_submodule.baseline
    with_submodule.git("submodule", "deinit", "part")
    causes = unjudged(with_submodule, "quality/self-comparison")
    assert causes == {"is a submodule that is not checked out": 1}
    assert with_submodule.prune() == accepted


def test_staged_judges_the_submodule_commit_that_is_staged(with_submodule):
    with_submodule.write({"part/c.gd": SLIP.replace("slip", "other")})
    Project(with_submodule.root / "part").commit()
    assert with_submodule.regressions("--staged") == []
    with_submodule.git("add", "part")
    assert with_submodule.regressions("--staged") == ["part/c.gd:2 quality/self-comparison"]


@pytest.mark.parametrize("mode", ["--staged", "--tracked"])
def test_what_the_commit_will_not_hold_excuses_nothing(project, mode):
    project.write(GODOT | {"a.gd": SLIP + LOADS}).commit()
    project.accept()
    project.write({"art/gone.png": "", ".gitignore": "art/\n"})
    project.git("add", "--intent-to-add", "--force", "art/gone.png")
    assert project.regressions(mode) == ["a.gd:2 quality/self-comparison", "a.gd:3 asset/missing"]


@pytest.mark.parametrize("variable", ["LITERAL", "GLOB", "NOGLOB", "ICASE"])
def test_pathspec_variables_change_nothing(project, variable):
    project.write(GODOT | {"a.gd": SLIP + LOADS, ".gitignore": "art/\n"})
    changed = project.run("check", env={f"GIT_{variable}_PATHSPECS": "1"}, code=1)
    assert changed.stdout == project.run("check").stdout


@pytest.mark.parametrize("path", ["._a.gd", ".#a.gd", ".old/a.gd", "raw/a.gd"])
def test_what_no_engine_loads_fails_nothing(project, path):
    project.write(GODOT | {"a.gd": CLEAN, "raw/.gdignore": "", path: b"\0\5\x16\7"})
    assert project.regressions() == []


def test_a_folder_that_no_engine_loads_is_judged_if_a_rule_names_it(project):
    project.write(GODOT | {"a.gd": CLEAN, "tools/.gdignore": "", "tools/a.gd": "var a = randi()"})
    project.write({"sdscan.toml": '[rules.rng-single-point]\npaths = ["tools/"]'})
    assert project.regressions() == ["tools/a.gd:1 rng-single-point"]
