"""Accepted debt hides no new debt, and an edit that adds none stays green."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import SLIP, long_function

GODOT = {"project.godot": "config_version=5\n"}
PURE = {"sdscan.toml": '[rules.core-purity]\npaths = ["core/"]\nmay-use = ["shared/"]\n'}
TOOLS = """class_name Tools
const SIZE = 3
static func name():
	return OS.get_name()
static func stamp():
	return Time.get_ticks_msec()
"""
LONG = long_function("run", 60)
FLOWER = """func water(garden):
	for bed in garden.beds:
		for plant in bed.plants:
			if plant.is_thirsty():
				while garden.can.has_water():
					if plant.soil.is_cracked():
						plant.soak(garden.can.pour(2))
"""


def rules_of(project, *arguments):
    return [found.split()[1] for found in project.regressions(*arguments)]


def test_the_core_is_judged_by_the_members_that_it_uses(project):
    project.write(PURE | {"shared/tools.gd": TOOLS, "core/a.gd": "var size = Tools.SIZE\n"})
    assert project.regressions() == []
    project.write({"core/a.gd": "func f():\n\treturn Tools.name()\n"}).accept()
    project.edit("shared/tools.gd", "get_name()", 'get_name() + OS.get_environment("HOME")')
    assert rules_of(project) == ["core-purity"]


@pytest.mark.parametrize("line", ["jump shop", "call shop", "show screen till"])
def test_a_transfer_out_of_a_renpy_core_is_a_dependency(project, line):
    outside = "label shop:\n    return\nscreen till():\n    pass\n"
    project.write({"sdscan.toml": '[rules.core-purity]\npaths = ["core/"]', "game/ui.rpy": outside})
    project.expect("core-purity", {"game/core/a.rpy": f"label a:\n    {line}  # <-\n"})


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("core/a.gd", 'func f(image: Image):\n\timage.save_png("a")  # <-\n'),
        ("core/a.gd", 'func f(file: ConfigFile):\n\tfile.load("a")  # <-\n'),
        ("core/a.py", "import gzip\ngzip.open('a')  # <-\n"),
        ("core/a.py", "import numpy\nnumpy.loadtxt('a')  # <-\nnumpy.zeros(3)\n"),
    ],
)
def test_a_library_call_that_touches_a_path_is_an_effect(project, path, code):
    project.write({"sdscan.toml": '[rules.core-purity]\npaths = ["core/"]'})
    project.expect("core-purity", {path: code})


@pytest.mark.parametrize(
    ("old", "new"), [("OS.get_name()", 'OS.execute("a", [])'), ("ui/util.gd", "net/util.gd")]
)
def test_one_violation_cannot_be_swapped_for_another(project, old, new):
    core = 'func f():\n\tOS.get_name()\n\treturn preload("res://ui/util.gd")\n'
    project.write(GODOT | PURE | {"core/a.gd": core, "shared/b.gd": ""})
    project.write({"ui/util.gd": "", "net/util.gd": ""}).accept()
    project.edit("core/a.gd", old, new)
    assert rules_of(project) == ["core-purity"]


@pytest.mark.parametrize("opening", ["var hp:\n\tset(value):\n", "var act = func():\n"])
def test_accessors_and_member_lambdas_meet_the_limits(project, opening):
    project.write({"a.gd": opening + "".join(f"\t\tstep_{n}()\n" for n in range(60))})
    assert rules_of(project) == ["quality/max-function-length"]


@pytest.mark.parametrize(
    "text",
    [
        "extends Node\n\n## The health.\nvar hp = 1\n",
        "extends Node\n\n# Called when the node enters the scene tree for the first time.\n",
        "# var old = preload('a.gd')\nextends Node\n",
    ],
)
def test_not_every_comment_is_a_header(project, text):
    assert rules_of(project.write({"a.gd": text}), "--select", "header") == ["header"]


@pytest.mark.parametrize("words", ["gdstyle:ignore", "sdscan: ignore[quality/self-comparison] x"])
def test_a_mention_of_a_directive_is_none(project, words):
    project.write({"a.gd": f"func f(a):\n\treturn a == a  # never write # {words} here\n"})
    assert rules_of(project) == ["quality/self-comparison"]


@pytest.mark.parametrize(
    ("new", "is_worse"),
    [
        ("\t# Why.\n\n\trun_step_5(run_state, 5)\n", False),
        ("\trun_step_5(\n\t\trun_state,\n\t\t5,\n\t)\n", False),
        ("\trun_step_5(run_state, 5)\n\tmore()\n", True),
        ("\trun_step_5(run_state, 5); more()\n", True),
    ],
)
def test_long_code_gets_worse_only_by_more_code(project, new, is_worse):
    project.write({"a.gd": LONG}).accept()
    project.edit("a.gd", "\trun_step_5(run_state, 5)\n", new)
    assert project.regressions() == (["a.gd:1 quality/max-function-length"] if is_worse else [])


@pytest.mark.parametrize("name", ["Hud", "Sound", "amount", "total"])
def test_a_rename_stays_green(project, name):
    files = {
        "project.godot": 'config_version=5\n[autoload]\nSound="*res://sound.gd"\n',
        "sdscan.toml": '[rules.core-purity]\npaths = ["core/"]\n[rules.type-annotations]\n',
        "sound.gd": "extends Node\n",
        "hud.gd": "class_name Hud\nextends Control\n",
        "core/a.gd": "func hit(amount):\n\tvar total = amount\n\ttotal = total\n"
        "\tHud.flash(total)\n\tSound.play(amount)\n",
    }
    project.write(files).accept()
    project.write({path: text.replace(name, f"{name}Anew") for path, text in files.items()})
    assert project.regressions() == []


def test_a_block_may_move_into_a_helper_but_not_be_copied(project):
    project.write({"a.gd": FLOWER}).accept()
    helper = FLOWER.replace("water(garden)", "soak_all(garden)")
    project.write({"a.gd": "func water(garden):\n\tsoak_all(garden)\n" + helper})
    assert project.regressions() == []
    project.write({"a.gd": FLOWER + helper})
    assert rules_of(project) == ["quality/max-nesting-depth"]


def test_a_merge_keeps_what_both_sides_accepted(project):
    steps = [f"\tstep_{n}()\n" for n in range(9)]
    project.write({"a.gd": "func f(a):\n" + "".join(steps) + "\tprint(a == a)\n"}).accept()
    project.commit()
    project.git("branch", "other")
    for branch, step, slip in (("other", 1, "b == b"), ("main", 7, "c == c")):
        project.git("switch", branch)
        project.edit("a.gd", steps[step], f"\tprint({slip})\n")
        project.accept()
        project.commit()
    project.git("merge", "other", code=1)
    project.prune()
    project.run("check", "--strict", code=0)


def test_simultaneous_accepts_lose_no_entry(project):
    names = [f"{name}.gd" for name in "abcd"]
    project.write({name: SLIP.replace("slip", name[0]) for name in names})
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(project.accept, names))
    assert project.regressions() == []
