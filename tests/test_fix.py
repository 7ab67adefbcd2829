"""`sdscan fix`: what it mends, what it must leave, and how it writes."""

import os
import re
import stat

import pytest
from conftest import posix_only

TYPES = {"sdscan.toml": "[rules.type-annotations]\n", "project.godot": ""}


def fixed(project, files, *arguments):
    """What stands in ‹› must go, and what stands in «» must come."""

    def version(text, kept, dropped):
        return re.sub(f"(?s){dropped[0]}.*?{dropped[1]}|[{kept}]", "", text)

    project.write({name: version(text, "‹›", "«»") for name, text in files.items()})
    project.run("fix", *arguments, code=0)
    for name, text in files.items():
        assert project.read(name) == version(text, "«»", "‹›")
    assert "nothing that can be fixed" in project.run("fix", *arguments, code=0).stdout


def test_functions_whose_result_nothing_wants(project):
    base = """class_name Base
extends Node
func _ready()« -> void»:
	plain()
	var a = used()
	var b = func(): return in_lambda()
func plain(
		a = 1)« -> void»:
	if a:
		return
func waits():
	await ready
func used():
	pass
func in_lambda():
	pass
func used_elsewhere():
	pass
func stub():
	pass
func _get_configuration_warnings():
	pass
func gives():
	return 1
"""
    files = {
        "base.gd": base,
        "sub.gd": "extends Base\nfunc stub():\n\treturn 1\nfunc gives():\n\tpass\n",
        "other.gd": "func stub()« -> void»:\n\tpass\nfunc f(a):\n\treturn a.used_elsewhere()\n",
        "loop.gd": "extends SceneTree\nfunc _process(delta):\n\tquit()\n",
    }
    fixed(project.write(TYPES), files)


def test_python_functions(project):
    script = """import abc
class A:
    def __init__(self)« -> None»:
        self.run()
    def run(self)« -> None»:
        print(1)
    def stub(self):
        pass
    def refuse(self):
        raise NotImplementedError
    def each(self):
        yield 1
    async def later(self):
        print(1)
    def __exit__(self, *more):
        print(1)
    @abc.abstractmethod
    def wrapped(self):
        print(1)
    def base(self):
        print(1)
class B(A):
    def base(self):
        return 1
"""
    fixed(project.write(TYPES), {"a.py": script})


def test_variables_that_keep_their_type(project):
    script = """class_name Unit
extends Node
var count«: int» = 0
var speed = 1
var set_elsewhere = 1
var tweened = 1
var stored = 1
@export var kept«: int» = 1
@onready var late = 1
var cleared = ""
func f(delta: float, any) -> int:
	count += 1
	speed *= delta
	cleared = null
	create_tween().tween_property(self, "tweened", 0.5, 1)
	var at«: Vector2» = Vector2(1, 2) * delta
	return 1
func g(delta: float, any) -> void:
	var total«: float» = 0.0
	var half«: int» = count / 2
	var sum = 0
	var maybe = 1 if any else null
	var asked = 1
	var unit«: Unit» = Unit.new()
	var got«: int» = unit.f(1, 2)
	var text«: String» = "%d" % any
	var list«: Array» = []
	total += any
	sum += any
	list.append(asked is String)
"""
    scene = '[gd_scene format=3]\n[node name="A" type="Node"]\nstored = 0.5\nkept = 2\n'
    other = "func f(unit) -> void:\n\tunit.set_elsewhere = 0.5\n"
    fixed(project.write(TYPES), {"unit.gd": script, "a.tscn": scene, "other.gd": other})


def test_a_member_that_is_set_by_a_computed_name_is_left(project):
    script = "var hp = 1\nfunc load_from(saved: Dictionary) -> void:\n\tset(saved.key, saved.to)\n"
    fixed(project.write(TYPES), {"a.gd": script})


def test_pass_and_else(project):
    script = '''func a(n):
‹	pass
›	go()‹; pass›
	‹pass  ›# why
func b(n):
	if n == 1:
		return 1
	‹el›if n == 2:
		return 2
‹	else:
	›	if n:
‹	›		return """a
		b"""
‹		else:
		›	return 3
func c(n):
	if n:
		if n > 1:
			return
		else:
			var twin = 1
		var twin = 2
func d(n):
	if n: return 1
	‹else: ›return 2
func e():
	pass
‹	pass
›'''
    python = 'def f():\n    pass\n    "no docstring"\n'
    fixed(project, {"a.gd": script, "a.py": python})


def test_retired_words(project):
    glossary = "| old | new |\n|---|---|\n| mana | energy |\n| 体力 | 行动 |\n| mp | a / b |\n"
    project.write({"sdscan.toml": '[rules.comment-words]\nglossary = "g.md"\n', "g.md": glossary})
    script = '"""Mana."""\n# ‹Mana›«Energy» costs ‹体力›«行动», not mp, `mana` or a.mana.\n'
    fixed(project, {"a.py": script})


def test_a_bans_replacement(project):
    ban = '[[ban]]\nid = "dice"\ncode = ["roll(?a)"]\nreplace = "dice.throw(?a)"\n'
    files = {
        "a.gd": "var a = ‹roll›«dice.throw»(‹roll›«dice.throw»(1))\nvar b = roll(  # why\n\t2)\n",
        "a.py": "import dice\n‹roll›«dice.throw»(1)\n",
        "b.py": "roll(1)\n",
    }
    fixed(project.write({"sdscan.toml": ban}), files)


def test_idle_suppressions(project):
    script = """‹# sdscan: ignore[quality/no-self-assign] it was needed
›var a = 1‹  # sdscan: ignore[quality/no-self-assign, quality/self-comparison] old›
var b = a == a  # sdscan: ignore[‹quality/no-self-assign, ›quality/self-comparison] NaN
var c = a == a  # sdscan: ignore[quality/self-comparison]
"""
    fixed(project, {"a.gd": script})


def test_a_paths_letter_case_and_a_built_in_script(project):
    scene = """[gd_scene format=3]
[ext_resource path="res://‹ART/Coin›«art/coin».svg" id="1"]
[sub_resource type="GDScript" id="2"]
script/source = "func f()« -> void»:
	print(\\"a\\")
‹	pass
›	print(preload(\\"art/‹C›«c»oin.svg\\"))
"
"""
    fixed(project.write(TYPES | {"art/coin.svg": "<svg/>", "a.gd": ""}), {"a.tscn": scene})


def test_renpy_tabs_and_full_width_signs(project):
    files = {
        "game/a.rpy": 'label a:\n    "One."\n‹\t›«    »"A\ttab."\n',
        "game/b.rpy": "label b‹：›«:»\n    menu‹：›«:»\n"
        '        ‹“›«"»走：“快”‹”：›«":»\n            pass\n',
        "game/c.rpy": 'label c:\n    if True:\n        "Inside."\n\t"Inside, or not?"\n',
    }
    fixed(project, files)


@posix_only
def test_only_the_edited_bytes_change(project):
    text = "\ufeff# 中文\r\nfunc f():\r\n\tgo()\n‹\tpass\r\n›\tgo()"
    project.write({"中.gd": "", "b.py": b"# coding: gbk\nx = '\xd6\xd0'\npass\n"})
    os.chmod(project.root / "中.gd", 0o750)
    fixed(project, {"中.gd": text})
    assert stat.S_IMODE(os.stat(project.root / "中.gd").st_mode) == 0o750
    assert (project.root / "b.py").read_bytes() == b"# coding: gbk\nx = '\xd6\xd0'\n"


IDLE = "func f():\n\tgo()\n\tpass\n"


def test_it_fixes_accepted_debt_and_prunes(project):
    project.write({"a.gd": IDLE, "b.gd": IDLE}).accept()
    project.commit()
    patch = project.run("fix", "--diff", code=0).stdout
    assert project.git("status", "--porcelain") == ""
    assert "--- a/a.gd\n+++ b/a.gd\n" in patch and patch.count("-\tpass\n") == 2
    project.run("fix", "b.gd", "--no-prune", code=0)
    assert project.git("status", "--porcelain") == " M b.gd\n"
    assert "Pruned" in project.run("fix", code=0).stdout
    assert "unnecessary-pass" not in project.baseline
    project.run("check", "--strict", code=0)


def test_check_says_how_many_can_be_mended(project):
    project.write({"a.gd": IDLE + "var a = b == b\n"})
    assert "`sdscan fix` can mend 1 of these." in project.run("check", code=1).stdout
    assert project.report()["fixable"] == 1


def test_only_json_counts_all_of_many_fixes(project):
    project.write({"a.gd": "func f():\n" + "\tgo()\n\tpass\n" * 101})
    assert "can mend at least 100 of these." in project.run("check", code=1).stdout
    assert project.report()["fixable"] == 101


PLUGIN = '''from sdscan import Edit, Report, Rule
class Rename(Rule):
    """Says `new`."""
    id = "rename"
    languages = {"gdscript"}
    def check(self, source):
        for word, text in dict(old="new", worse="a == a", broken="(", same="same ").items():
            for at, _ in source.words(word):
                yield Report(at, "no", word, edits=[Edit(at, text)])
'''


@pytest.mark.parametrize("select", [(), ("--select", "rename")])
def test_a_fix_that_does_harm_is_dropped_alone(project, select):
    project.write({"sdscan.toml": 'plugins = ["rename.py"]\n', "rename.py": PLUGIN})
    words = ["‹old›«new»", "worse", "‹old›«new»", "broken", "same", "‹old›«new»"]
    script = "".join(f"var v{number} = {word}\n" for number, word in enumerate(words))
    fixed(project, {"a.gd": script, "b.gd": "var a = ‹old›«new»\n"}, *select)
    assert project.run("fix", *select).stdout.count("Not fixed") == 3


def test_a_fix_that_breaks_another_file_is_dropped(project):
    project.write(
        {"sdscan.toml": 'plugins = ["rename.py"]\n', "rename.py": PLUGIN, "project.godot": ""}
    )
    files = {
        "a.gd": "class_name A\nconst old = 1\n",
        "b.gd": "var b = A.get('x')\nvar c = ‹old›«new»\n",
        "c.gd": "var c = A.old  # sdscan: ignore[rename] kept\n",
    }
    fixed(project, files)


def test_a_file_that_changed_meanwhile_is_left(project):
    meddler = PLUGIN + (
        "    def mend(self, project, source, at, finding):\n"
        "        open('a.gd', 'a').write('# typed\\n')\n"
        "        return [Edit(at, 'new')]\n"
    )
    meddler = meddler.replace(", edits=[Edit(at, text)]", "")
    project.write({"sdscan.toml": 'plugins = ["rename.py"]\n', "rename.py": meddler})
    project.write({"a.gd": "var a = old\n"})
    project.run("fix", code=0)
    assert project.read("a.gd").startswith("var a = old\n# typed\n")


def test_a_scan_that_cannot_be_trusted_changes_nothing(project):
    crashing = PLUGIN.replace("for at, _ in", "for at in")
    project.write({"sdscan.toml": 'plugins = ["rename.py"]\n', "rename.py": crashing})
    project.write({"a.gd": IDLE + "var a = old\n"})
    assert "no file was changed" in project.error("fix")
    assert project.read("a.gd").startswith(IDLE)
