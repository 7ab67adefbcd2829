"""A baseline that release 0.1.0 wrote for this project opens whole, and is migrated."""

import pytest
from conftest import long_function

FILES = {
    "project.godot": 'config_version=5\n[autoload]\nSound="*res://ui/sound.gd"\n',
    "sdscan.toml": """[rules.core-purity]
paths = ["core/"]
may-use = ["shared/"]
[rules.type-annotations]
paths = ["core/"]
""",
    "ui/sound.gd": "extends Node\n" + long_function("mix", 60) + "func play(a): pass\n",
    "ui/util.gd": "var hp:\n\tset(value):\n\t\thp = hp\n",
    "shared/clock.gd": "class_name Clock\nstatic func now():\n\treturn Time.get_ticks_msec()\n",
    "core/规则.gd": """const Util = preload("res://ui/util.gd")
func 攻击(amount) -> void:
	Sound.play(OS.get_name())
	var when := Clock.now()
	print(amount == amount, load("res://gone.png"))
""",
}
WRITTEN_BY_0_1_0 = """\
# sdscan baseline, format 1
core/规则.gd|asset/missing|攻击\tres://gone.png*1\t..q..F......A.Z....j.......1....3Rm...H.Q.U..a.i:0AQJq..
core/规则.gd|core-purity\tutil.gd*1\t6..WBF......A.Z....j.......1....3Rmo..H.Q.Ur.T.i:OuB....
core/规则.gd|core-purity|攻击\tClock*1,OS.get_name*1,Sound*1,load*1\t..q..F......A.Z....j.......1....3Rm...H.Q.U..a.i:D9ySfHlwl3..JqH1_..JqKmdJq..
core/规则.gd|quality/self-comparison|攻击\tamount*1\t..q..F......A.Z....j.......1....3Rm...H.Q.U..a.i:JnLJq..
core/规则.gd|type-annotations|攻击\tamount*1\t..q..F......A.Z....j.......1....3Rm...H.Q.U..a.i:Eg1qlSf
ui/sound.gd|quality/max-function-length|mix\t=60\t7dZ.23toZ-5UGxsJr1QuFrWH3GwS7.L_yXofawf65uIBAi2p
"""


@pytest.fixture
def upgraded(project):
    return project.write(FILES | {"baselines/sdscan.txt": WRITTEN_BY_0_1_0})


def test_nothing_that_it_accepted_is_red_or_paid(upgraded):
    report = upgraded.report("--strict")
    assert (report["verdict"], report["fixed"]) == ("pass", [])
    assert upgraded.baseline == WRITTEN_BY_0_1_0


@pytest.mark.parametrize("command", ["prune", "accept"])
def test_either_command_migrates_it(upgraded, command):
    upgraded.commit()
    upgraded.run("baseline", command, code=0)
    migrated = upgraded.baseline
    assert migrated.startswith("# sdscan baseline, format 2\n")
    assert "0 added, 0 paid" in upgraded.run("baseline", "diff", "HEAD", code=0).stdout
    upgraded.delete("baselines/sdscan.txt")
    assert upgraded.accept() == migrated


def test_it_still_holds_back_new_debt(upgraded):
    upgraded.edit("ui/sound.gd", "\tmix_step_5", "\tmore()\n\tmix_step_5")
    assert upgraded.regressions() == ["ui/sound.gd:2 quality/max-function-length"]


def test_a_failure_names_the_upgrade_and_its_command(upgraded):
    upgraded.write({"core/b.gd": 'func f(image: Image) -> void:\n\timage.save_png("a")\n'})
    assert "run this once: sdscan baseline accept" in upgraded.run("check", code=1).stdout
    upgraded.accept()
    assert upgraded.regressions() == []
