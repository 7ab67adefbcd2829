"""Types, dependencies and scene trees, as a plugin sees them."""

import re

import pytest

PLUGIN = """\
from sdscan import Reference, Report, Rule

class Types(Rule):
    id = "types"
    def collect(self, source):
        for call in source.calls("reveal"):
            yield source.reference(call.expression.arguments[0])

    def check_project(self, project):
        for value in project.facts(self, Reference):
            found = project.type_of(value)
            yield Report(value.at, (found.name or found.script.file) if found else "unknown")
"""

GODOT = {
    "project.godot": '[autoload]\nSaves="*res://saves.gd"\nUi="*res://bar.tscn"\n',
    "saves.gd": "var slot := 1\n",
    "unit.gd": "class_name Unit\nextends Sprite2D\nvar hp := 1.5\n"
    "class Bag:\n\tvar items: Array[Unit]\n",
    "squad.gd": "class_name Squad\nvar units: Array[Unit]\nvar by_name: Dictionary[String, Unit]\n"
    "var leader: Unit\nvar ring = ring\nfunc first() -> Unit:\n\treturn units[0]\n",
    "bar.tscn": '[gd_scene]\n[node name="Bar" type="Control"]\n'
    '[node name="Text" type="Label" parent="."]\nunique_name_in_owner = true\n',
    "hud.tscn": """[gd_scene]
[ext_resource type="Script" path="res://hud.gd" id="1"]
[ext_resource type="PackedScene" path="res://bar.tscn" id="2"]
[ext_resource type="Script" path="res://unit.gd" id="3"]
[node name="Hud" type="Node"]
script = ExtResource("1")
[node name="Bar" parent="." instance=ExtResource("2")]
[node name="Hero" type="Sprite2D" parent="Bar"]
unique_name_in_owner = true
script = ExtResource("3")
[node name="Odd" type="Timer" parent="."]
""",
    "other.tscn": '[gd_scene]\n[ext_resource path="res://hud.tscn" id="1"]\n'
    '[node name="Hud" instance=ExtResource("1")]\n',
    "hud.gd": """\
extends Node
const Made = preload("squad.gd")
@onready var bar = $Bar
func f(squad: Squad, bag: Unit.Bag, anything, given = 1):
	reveal(squad.leader.hp)  # float
	var a := squad.first()
	reveal(a)  # Unit
	reveal(1 + squad.units[0].hp)  # float
	reveal(squad.by_name["a"])  # Unit
	reveal(bag)  # Unit.Bag
	for key in squad.by_name:
		reveal(key)  # String
	for unit in bag.items:
		reveal(unit.hp * 2 > 1)  # bool
		reveal(unit)  # Unit
	for i in range(3):
		reveal(i / 2)  # int
	reveal((anything as Squad).leader)  # Unit
	reveal(Made.new().first())  # Unit
	reveal(preload("bar.tscn").instantiate().get_node("%Text"))  # Label
	reveal(Saves)  # saves.gd
	reveal(Saves.slot)  # int
	reveal(Ui.get_node("Text"))  # Label
	reveal($Bar/Text)  # Label
	reveal(%Hero.hp)  # float
	reveal(bar.get_node(^"%Text"))  # Label
	reveal(get_node("Bar/../Odd"))  # Timer
	reveal(Vector2(1, 2) * 2)  # Vector2
	reveal(a if anything else null)  # Unit
	var changed = Unit.new()
	changed = anything
	reveal(changed)  # unknown
	reveal(a if anything else squad)  # unknown
	reveal(given)  # unknown
	reveal(%Text)  # unknown
	reveal($Gone)  # unknown
	reveal(a.texture)  # unknown
	reveal(squad.ring)  # unknown
	reveal(KEY_A)  # unknown
""",
}

PYTHON = {
    "game/units.py": """\
class Unit:
    hp: float
    def __init__(self, name: str):
        self.name = name
        self.mood = 1
    def rest(self):
        self.mood = "calm"
    @property
    def boss(self) -> "Unit": ...
class Hero(Unit): ...
def spawn() -> list[Hero]: ...
""",
    "game/a.py": """\
import pathlib
from typing import Optional
from . import units
from .units import Hero, spawn
def f(a: Hero | None, b: dict[str, Optional[units.Unit]], c):
    reveal(a.boss.name)  # str
    reveal(b["a"].hp + 1)  # float
    reveal(1 / 2)  # float
    for hero in spawn():
        reveal(hero)  # game.units.Hero
    reveal(units.Unit("a"))  # game.units.Unit
    reveal(pathlib.Path(c))  # pathlib.Path
    reveal(a.mood)  # unknown
    reveal(len(c))  # unknown
    reveal(c)  # unknown
""",
    "game/a.rpy": """\
init python:
    class Deck:
        size: int
define deck = Deck()
default hand = Deck()
label start:
    $ reveal(deck.size)  # int
    $ reveal(hand)  # unknown
""",
}


@pytest.mark.parametrize("files", [GODOT, PYTHON], ids=["gdscript", "python"])
def test_types_as_far_as_the_text_shows_them(project, files):
    project.write(files | {"sdscan.toml": "plugins = ['p.py']", "p.py": PLUGIN})
    expected = {
        (name, number): mark[1]
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (mark := re.search(r"reveal.*  # (\S+)$", line))
    }
    report = project.report("--select", "types")
    assert {(f["file"], f["line"]): f["message"] for f in report["findings"]} == expected


def test_a_ban_sees_through_types_and_the_engines_classes(project):
    project.write(GODOT | {"sdscan.toml": "[[ban]]\nid = 'b'\nnames = ['CanvasItem.hide']"})
    code = """\
extends Node
func f(squad: Squad, timer: Timer):
	var leader := squad.first()
	leader.hide()  # <-
	for unit in squad.units: unit.hide()  # <-
	$Bar/Text.hide()  # <-
	$Odd.hide()
	timer.hide()
"""
    project.expect("b", {"hud.gd": code})


def test_the_graph_and_a_scenes_tree(project):
    plugin = """\
from sdscan import NodeId, Place, Report, Rule

class Mine(Rule):
    id = "mine"
    def check_project(self, project):
        needs = project.graph.dependencies(["hud.gd"])["hud.gd"]
        kids = project.scenes.children(NodeId("other.tscn", "Bar"))
        shown = sorted({each.file for each in needs}), [kid.path for kid in kids]
        yield Report(Place("hud.gd"), repr(shown))
"""
    project.write(GODOT | {"sdscan.toml": "plugins = ['p.py']", "p.py": plugin})
    [finding] = project.report("--select", "mine")["findings"]
    needs = ["bar.tscn", "saves.gd", "squad.gd", "unit.gd"]
    assert finding["message"] == repr((needs, ["Bar/Text", "Bar/Hero"]))


def test_docs_may_name_an_inherited_method(project):
    project.write(
        {"a.gd": "class_name Pawn\nextends Node2D\n", "b.gd": "class_name Hero\nextends Area2D\n"}
    )
    text = (
        "`Pawn.rotate()`, `Pawn.find_children()`, `Hero.overlaps_body()`\n`Pawn.get_gone()`  # <-\n"
    )
    project.expect("doc-references", {"a.md": text})
