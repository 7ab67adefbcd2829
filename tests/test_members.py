"""Members, signals and animations that a Godot game counts on."""

import pytest
from test_scenes import GAME, INSTANCE, SCRIPTED, scene

BANK = {
    "project.godot": '[autoload]\nBank="*res://bank.gd"\n',
    "bank.gd": "extends Node\nenum Coin {GOLD}\nsignal paid(sum)\nvar purse := Purse.new()\n",
    "purse.gd": "class_name Purse\nvar coins: Array[Purse]\nstatic func empty():\n\tpass\n",
}
MEMBER, SIGNAL, ANIMATION = (
    f"godot/{name}" for name in ("missing-member", "signal-arguments", "missing-animation")
)


def test_members_of_known_types(project):
    script = """extends Node
func f(purse: Purse, anything):
	var a = [Bank.purse.coins, Bank.Coin.GOLD, Bank.Coin.keys(), Bank.name, Purse.empty]
	var b = [anything.gone, "Bank.gone", Purse.resource_path, Purse.new()]  # Bank.gone
	Bank.purse.gone()  # <-
	var c = Bank.Coin.SILVER  # <-
	purse.coins[0].gone = 1  # <-
	Purse.full()  # <-
	var d := Purse.new()
	d.spent += 1  # <-
	if purse.has_method("maybe") or "perhaps" in purse:
		purse.maybe(purse.perhaps)
	purse.call_deferred("later")  # <-
	Bank.connect("repaid", f)  # <-
	Bank.connect("paid", Callable(self, "on_paid"))  # <-
"""
    project.write(BANK).expect(MEMBER, {"shop.gd": script})


def test_more_calls_that_name_a_member(project):
    script = """extends Node2D
var hp := 1
func hurt(): pass
func f(tween, other):
	tween.tween_property(self, "hp", 1, 1).tween_property(self, "position:x", 1, 1)
	tween.tween_property(other, "any", 1, 1).tween_property(self, "metadata/any", 1, 1)
	tween.tween_property(self, "health:x", 1, 1)  # <-
	set_deferred("hp", rpc_id(1, "hurt"))
	set_deferred("life", 1)  # <-
	rpc_id(1, "harm")  # <-
	hurt.rpc_id(1, "an_argument")
	print(get_node("/root/Bank").paid, get_node("/root/Level").any)
	print($"/root/Bank".owed)  # <-
"""
    project.write(BANK).expect(MEMBER, {"a.gd": script})


def test_a_value_that_is_given_another_script_may_have_any_member(project):
    script = """extends Node
func f(first: Hero, second: Hero):
	Bank.set_script(load(first.name))
	Bank.special()
	second.special()  # <-
"""
    project.write(BANK | {"hero.gd": "class_name Hero extends Node\n"})
    project.expect(MEMBER, {"a.gd": script})


def test_the_members_that_an_animation_uses(project):
    animation = """[sub_resource type="Animation" id="a"]
tracks/0/path = NodePath("Hero")
tracks/0/keys = {
"values": [{
"method": &"step"
}, {
"method": &"queue_free"
}, {
"method": &"stomp"  # <-
}]
}
tracks/1/path = NodePath("Hero:glow")
tracks/2/path = NodePath("Hero:position:x")
tracks/3/path = NodePath("Hero:shine")  # <-
tracks/4/path = NodePath("Sprite:frame")
tracks/5/enabled = false
tracks/5/path = NodePath("Hero:old")
[sub_resource type="AnimationLibrary" id="l"]
_data = {&"walk": SubResource("a")}
"""
    hero = './Hero|type="Node2D"|script = ExtResource("s")'
    player = './Player|type="AnimationPlayer"|libraries/ = SubResource("l")'
    text = scene("Top", hero, './Sprite|type="Sprite2D"', player, s="hero.gd")
    project.write(GAME | {"hero.gd": "extends Node2D\nvar glow\nfunc step(): pass\n"})
    project.expect(MEMBER, {"a.tscn": text.replace("[node", animation + "[node", 1)})


def test_layout_hides_no_member(project):
    script = """extends Node
@onready var till := (
	self.get_node(
		'Till',
	) as Node
)
func f(purse: Purse):
	(
		Bank
		. purse
		. gone()  # <-
	)
	Bank.\\
		lost()  # <-
	till. open()  # <-
	if purse.has_method ("maybe"):
		purse.maybe()
	return 1. if purse else purse . coins
"""
    shop = scene(SCRIPTED, './Till||script = ExtResource("t")', s="shop.gd", t="till.gd")
    project.write(BANK | {"shop.tscn": shop, "till.gd": "extends Node\n"})
    project.expect(MEMBER, {"shop.gd": script})


def test_a_member_in_code_that_cannot_be_read_is_not_missing(project):
    broken = "class_name Purse\nvar coins:\n\tset = (a b\n@export var gems ? 1\nenum {A ?, B}\n"
    project.write({"purse.gd": broken + "func count(:\n\tvar local\n"} | GAME)
    script = "func f(purse: Purse):\n\tprint(purse.coins, purse.gems, purse.count(), Purse.B)\n"
    project.write({"a.gd": script + "\tpurse.local()\n"})
    found = project.regressions("--select", MEMBER)
    assert [each for each in found if MEMBER in each] == [f"a.gd:3 {MEMBER}"]


def test_a_base_that_cannot_be_read_may_have_any_member(project):
    project.write(
        GAME | {"a.gd": "class_name A extends Node2D ?? (\nfunc f():\n\tself.rotate(1)\n"}
    )
    assert project.regressions("--select", MEMBER) == ["a.gd:1 scan/unreadable"]


@pytest.mark.parametrize(
    ("files", "is_missing"),
    [
        ({}, True),
        ({"rich.gd": "extends Purse\nvar gems\n"}, False),
        ({"rich.gd": "class Rich extends Purse:\n\tvar gems\n"}, False),
        ({"purse.gd": "class_name Purse\nfunc _get(name):\n\treturn 1\n"}, False),
        ({"purse.gd": "class_name Purse\nextends Button\n"}, False),
        ({"purse.gd": "class_name Purse\nextends FromAnExtension\n"}, False),
        ({"sdscan.toml": f'[rules."{MEMBER}"]\nprovided = ["gem*"]\n'}, False),
    ],
)
def test_what_may_supply_a_member(project, files, is_missing):
    project.write(BANK | {"a.gd": "func f(purse: Purse):\n\treturn purse.gems\n"} | files)
    assert bool(project.regressions("--select", MEMBER)) == is_missing


def test_a_getter_may_give_anything(project):
    lazy = "var Made = Purse.new():\n\tget: return load('x.gd')\nfunc f():\n\tMade.new()\n"
    assert project.write(BANK | {"a.gd": lazy}).regressions("--select", MEMBER) == []


def test_editing_an_autoload_alone_turns_its_users_red(project):
    project.write(BANK | {"shop.gd": "var a = Bank.purse\n"})
    assert project.regressions() == []
    project.edit("bank.gd", "var purse", "var purses")
    assert "no member `purse`. Did you mean `purses`?" in project.run("check", code=1).stdout
    project.edit("shop.gd", "var a", "\nvar a")
    assert project.regressions() == [f"shop.gd:2 {MEMBER}"]


def test_a_node_has_the_members_of_its_own_class_and_script(project):
    files = {
        "a.tscn": scene(SCRIPTED, './Hud||script = ExtResource("h")', s="a.gd", h="hud.gd"),
        "b.tscn": scene('Top|type="Button"|script = ExtResource("s")', s="b.gd"),
        "b.gd": "extends Control\nfunc f():\n\tself.text = 'a'\n",
        "hud.gd": "extends Node\nfunc redraw():\n\tpass\n",
    }
    script = "extends Node\nvar hud: Node = $Hud\nfunc f():\n\thud.redraw()\n\thud.gone()  # <-\n"
    project.write(GAME | files).expect(MEMBER, {"a.gd": script})


def test_values_and_signals_in_scenes_and_resources(project):
    values = 'script = ExtResource("s")\nspeed = 1\nmetadata/a = 1\n__meta__ = {}\ngone = 1  # <-'
    files = {
        "a.tscn": scene(f"Top||{values}", s="a.gd")
        + '[connection signal="ready" from="." to="." method="queue_free"]\n'
        + '[connection signal="lost" from="." to="." method="queue_free"]  # <-\n',
        "b.tscn": scene(f"Top|{INSTANCE}|speed = 2\npace = 2  # <-", i="a.tscn"),
        "c.tres": '[gd_resource type="Resource"]\n[ext_resource path="res://c.gd" id="s"]\n'
        f"[resource]\n{values}\n",
    }
    project.write(
        GAME | {"a.gd": "extends Node\nvar speed\n", "c.gd": "extends Resource\nvar speed\n"}
    )
    project.expect(MEMBER, files)


def test_any_handler_is_checked_where_the_members_are_known(project):
    text = scene(SCRIPTED, './Go|type="Button"', s="a.gd") + "".join(
        f'[connection signal="ready" from="." to="{node}" method="{method}"]{mark}\n'
        for node, method, mark in [
            (".", "queue_free", ""),
            (".", "begin", "  # <-"),
            ("Go", "set_pressed", ""),
            ("Go", "_begin", "  # <-"),
        ]
    )
    project.write(GAME | {"a.gd": "extends Node\n"}).expect(
        "godot/missing-handler", {"a.tscn": text}
    )


MAKER = 'func f():\n\tload("res://a.tscn").instantiate().set_script(Tab)\n'


@pytest.mark.parametrize(
    ("giver", "is_certain"),
    [
        ({"maker.gd": MAKER}, False),
        ({"root.gd": "extends Node\nfunc f():\n\t$Tab.script = Tab\n"}, False),
        ({"maker.gd": MAKER.replace("a.tscn", "data.tscn")}, True),
        ({"maker.gd": MAKER, "tab.gd": ""}, True),
    ],
)
def test_code_may_give_a_node_the_script_with_its_handler(project, giver, is_certain):
    text = scene(SCRIPTED, "./Tab", s="root.gd")
    text += '[connection signal="ready" from="." to="Tab" method="_on_ready"]\n'
    files = {"a.tscn": text, "root.gd": "", "tab.gd": "func _on_ready(): pass\n"}
    arguments = ("--select", "godot/missing-handler")
    assert project.write(GAME | files).regressions(*arguments)
    report = project.write(giver).report(*arguments)
    assert (bool(report["findings"]), bool(report["unjudged"])) == (is_certain, not is_certain)


def test_what_a_handler_can_take(project):
    script = """extends Node
func none(): pass
func one(a, b = 0): pass
func rest(...all): pass
func three(a, b, c): pass
func f(timer: Timer):
	Bank.paid.connect(one)
	Bank.paid.connect(rest)
	Bank.paid.connect(none.unbind(1))
	Bank.paid.connect(three.bind(1, [2, 3]))
	Bank.paid.connect(none)  # <-
	Bank.connect("paid", Callable(self, "three"))  # <-
	Bank.emit_signal("paid", 1, 2, 3, 4)  # <-
	timer.timeout.connect(one)  # <-
"""
    wired = '[connection signal="ready" from="." to="." method='
    text = scene(SCRIPTED, s="a.gd") + (
        f'{wired}"one" binds= [Vector2(1, 2), "a, b"]]\n'
        f'{wired}"one" flags=18]\n{wired}"one"]  # <-\n'
        f'{wired}"none" flags=18]\n{wired}"three" flags=18]  # <-\n'
    )
    project.write(BANK).expect(SIGNAL, {"a.gd": script, "a.tscn": text})


def test_an_emit_that_its_handlers_take_breaks_nothing(project):
    script = "signal saved\nfunc f(a):\n\tsaved.connect(f)\n\tsaved.emit(1)\n"
    assert project.write({"a.gd": script}).regressions("--select", SIGNAL) == []


LIBRARY = '[sub_resource type="AnimationLibrary" id="l"]\n_data = {\n&"walk": SubResource("a")\n}\n'


def player(libraries):
    text = scene(SCRIPTED, f'./Player|type="AnimationPlayer"|{libraries}', s="a.gd", g="a.glb")
    return text.replace("[node", LIBRARY + "[node", 1)


@pytest.mark.parametrize(
    "libraries",
    [
        'libraries = {\n&"": SubResource("l"),\n&"old": SubResource("l")\n}',
        'libraries/ = SubResource("l")\nlibraries/old = SubResource("l")',
    ],
)
def test_animations(project, libraries):
    script = """extends Node
var player: AnimationPlayer = $Player
func f():
	player.play("old/walk" if player.has_animation("swim") else "walk")
	player.play("swim")
	player.play(&"run")  # <-
	($Player as AnimationPlayer).queue("old/run")  # <-
	player.current_animation = "fly"  # <-
"""
    text = player(libraries + '\nautoplay = &"idle"  # <-')
    project.write(GAME).expect(ANIMATION, {"a.gd": script, "a.tscn": text})


def test_animations_in_a_tree(project):
    states = """[sub_resource type="AnimationNodeAnimation" id="walk"]
animation = &"walk"
[sub_resource type="AnimationNodeAnimation" id="run"]
animation = &"run"  # <-
[sub_resource type="AnimationNodeAnimation" id="unused"]
animation = &"fly"
[sub_resource type="AnimationNodeStateMachine" id="m"]
states/walk/node = SubResource("walk")
states/run/node = SubResource("run")
"""
    tree = """[node name="Tree" type="AnimationTree" parent="."]
tree_root = SubResource("m")
anim_player = NodePath("../Player")
"""
    text = player('libraries/ = SubResource("l")').replace("[node", states + "[node", 1)
    project.write(GAME).expect(ANIMATION, {"a.tscn": text + tree})


def test_animations_that_cannot_be_seen(project):
    project.write(GAME | {"a.gd": 'extends Node\nfunc f():\n\t$Player.play("run")\n'})
    project.write({"a.tscn": player('libraries/ = ExtResource("g")'), "a.glb": ""})
    assert project.regressions("--select", ANIMATION) == []
    project.write({"a.tscn": player('libraries/ = SubResource("l")')})
    assert project.regressions("--select", ANIMATION) == [f"a.gd:3 {ANIMATION}"]
    project.write({"b.gd": "func f(p, n):\n\tp.add_animation_library(n, null)\n"})
    assert [each["rule"] for each in project.report("--select", ANIMATION)["unjudged"]] == [
        ANIMATION
    ]


def test_a_computed_name_excuses_only_nodes_that_it_can_give(project):
    script = """extends Node
@onready var early = $Slot1  # <-
func f(slot, layer):
	slot.name = "Slot%d" % 1
	layer.name = str(layer)
	add_child(slot)
	$Slot2.free()
	$Other.free()  # <-
"""
    project.write(GAME | {"a.tscn": scene(SCRIPTED, s="a.gd")})
    project.expect("godot/missing-node", {"a.gd": script})
