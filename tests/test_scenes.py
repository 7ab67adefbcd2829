"""Scripts against scenes: what breaks a Godot game, and what only looks broken."""

import pytest

GAME = {"project.godot": "config_version=5\n"}


def scene(*nodes, uid="", **resources):
    """Each node is `name|attributes|properties`, and each resource's id is its keyword."""
    lines = [f'[gd_scene format=3 uid="uid://{uid}"]' if uid else "[gd_scene format=3]"]
    lines += [f'[ext_resource path="res://{path}" id="{key}"]' for key, path in resources.items()]
    for node in nodes:
        name, attributes, properties = [*node.split("|"), "", ""][:3]
        parent, _, name = name.rpartition("/")
        place = f' parent="{parent}"' if parent else ""
        kind = attributes or 'type="Node"'
        lines += [f'[node name="{name}" {kind}{place}]', properties]
    return "\n".join(lines) + "\n"


SCRIPTED = 'Top||script = ExtResource("s")'
INSTANCE = 'instance=ExtResource("i")'
HUD = {"hud.tscn": scene(SCRIPTED, "./Bar", "Bar/Coins||unique_name_in_owner = true", s="hud.gd")}


def test_node_paths(project):
    script = """extends Node
var a = [$Bar/Coins, %Coins, $"Bar/../Bar", $"../Outside", $"/root/Game", get_node_or_null("No")]
var b = $Bar/Coin  # <-
var c = %Bar  # <-
var d = get_node(^"Coins")  # <-
var e = $Maybe if has_node("Maybe") else null
var f = [$Made, $Bar/"Coins", $Bar/%"Coins", $Bar/_v_scroll]
var g = $Bar/"Two Coins"  # <-
func make(node):
	node.name = "Made"
"""
    project.write(GAME | HUD).expect("godot/missing-node", {"hud.gd": script})


def test_a_path_may_have_spaces_around_its_slashes(project):
    script = """extends Node
@onready var bar = $Bar / Coins
var a = [$Bar/ Coins.name, %Coins / Gem, 7 %SIZE / Coins.LIMIT, $"Bar" .get_index() / 2]
var b = $Bar / Coin  # <-
var c = %Coins / Gme.name  # <-
var d = $Bar / Coins.name
"""
    gem = HUD["hud.tscn"] + '[node name="Gem" type="Node" parent="Bar/Coins"]\n'
    coins = "class_name Coins\nconst LIMIT = 1\n"
    project.write(GAME | {"hud.tscn": gem, "coins.gd": coins})
    project.expect("godot/missing-node", {"hud.gd": script})
    project.edit("coins.gd", "LIMIT", "MOST")
    assert project.regressions("--select", "godot/missing-member") == [
        "hud.gd:3 godot/missing-member"
    ]


def test_a_path_may_be_continued_on_the_next_line(project):
    script = "extends Node\nvar a = $Bar\\\n\t/Coins\nvar b = $Bar/ \\\n\tCoins\n"
    assert project.write(GAME | HUD | {"hud.gd": script}).regressions() == []
    project.edit("hud.tscn", "Coins", "Gems")
    assert project.regressions() == [f"hud.gd:{line} godot/missing-node" for line in (2, 4)]


def test_a_node_finds_the_unique_names_of_the_scenes_that_its_own_inherits(project):
    scenes = {
        "base.tscn": scene("Top", "./Body||unique_name_in_owner = true", "./Plain"),
        "middle.tscn": scene(f"Top|{INSTANCE}", i="base.tscn"),
        "last.tscn": scene(f"Top|{INSTANCE}", f"./{SCRIPTED}", i="middle.tscn", s="part.gd"),
    }
    script = "extends Node\nvar a = %Body\nvar b = %Plain  # <-\n"
    project.write(GAME | scenes).expect("godot/missing-node", {"part.gd": script})


def test_an_instance_is_unique_if_the_root_of_its_scene_is_marked(project):
    scenes = {
        "tree.tscn": scene("Tree||unique_name_in_owner = true"),
        "top.tscn": scene(SCRIPTED, f"./Groups|{INSTANCE}", s="top.gd", i="tree.tscn"),
    }
    assert project.write(GAME | scenes | {"top.gd": "var a = %Groups\n"}).regressions() == []
    project.edit("tree.tscn", "true", "false")
    assert project.regressions() == ["top.gd:1 godot/missing-node"]


def test_a_placeholder_may_or_may_not_have_become_its_scene(project):
    later = './Later|instance_placeholder="res://hud.tscn"'
    script = 'extends Node\nfunc f():\n\t$Later.call("create_instance")\n\t$Later/Bar.free()\n'
    project.write(GAME | HUD | {"hud.gd": "extends Node\n", "top.gd": script})
    assert project.write({"top.tscn": scene(SCRIPTED, later, s="top.gd")}).regressions() == []


@pytest.mark.parametrize("named", ['"res://hud.tscn"', 'ExtResource("next")'])
def test_a_property_may_hold_a_path_in_the_scene_that_its_node_names(project, named):
    door = f'Door||level = {named}\nspawn = NodePath("Bar/Coins")'
    project.write(GAME | HUD | {"hud.gd": "", "door.tscn": scene(door, next="hud.tscn")})
    assert project.regressions() == []
    project.edit("hud.tscn", "Coins", "Gems")
    assert project.regressions() == ["door.tscn:5 godot/missing-node"]


def test_the_message_says_which_node_of_a_path_is_elsewhere(project):
    text = scene("Top", f"./{SCRIPTED}", "./Menu", "Menu/Go", s="a.gd")
    project.write(GAME | {"a.tscn": text, "a.gd": "var a = $Menu\nvar b = $Menu/Go\n"})
    assert [each["message"] for each in project.report()["findings"]] == [
        "a.tscn has no node `Menu`; it is a child of the root, not of `Top`",
        "a.tscn has no node `Menu/Go`; `Menu` is a child of the root, not of `Top`",
    ]


def test_a_scene_that_was_written_by_hand_or_by_an_older_editor(project):
    hud = """[gd_scene format=2]
[ext_resource path="res://hud.gd" id=1]
[ext_resource path="res://bar.tscn" id=2]
[sub_resource type="AnimationLibrary" id=3]
_data={"open": SubResource( 4 ), "shut":SubResource( 4 )}
[sub_resource type="Animation" id=4]
[node name="Top" type="Node"]
editor_description="It needs:
script = null"
script=ExtResource( 1 )
target=NodePath("Gone")  # <-
[node name="Bar" parent="." groups=[
"name=x",
] instance=ExtResource( 2 )]
unique_name_in_owner=true
[node name="Player" type="AnimationPlayer" parent="."]
libraries={"":SubResource( 3 )}
"""
    script = """extends Node
var a = [%Bar/Coins, $Player.play("shut")]
var b = $Bar/Gems  # <-
"""
    project.write(GAME | {"bar.tscn": scene("Bar", "./Coins")})
    project.expect("godot/missing-node", {"hud.tscn": hud, "hud.gd": script})
    assert project.regressions("--select", "godot/missing-animation") == []
    project.edit("hud.tscn", "shut", "close")
    assert len(project.regressions("--select", "godot/missing-animation")) == 1


@pytest.mark.parametrize("start", ["metadata/", "has_"])
def test_a_longer_property_name_does_not_make_a_node_unique(project, start):
    hud = scene(SCRIPTED, f"./Bar||{start}unique_name_in_owner = true", s="hud.gd")
    project.write(GAME | {"hud.tscn": hud})
    project.expect("godot/missing-node", {"hud.gd": "extends Node\nvar a = %Bar  # <-\n"})


def test_a_made_up_name_may_be_wrapped(project):
    script = """extends Node
func f(row, slot):
	slot.name = (
		"Slot%d"
		% row
	)
	add_child(slot)
	row.name = "Row"
	if row: pass
	print($Slot1, $Row)
	print($Other)  # <-
"""
    project.write(GAME | HUD).expect("godot/missing-node", {"hud.gd": script})


def test_editing_a_scene_alone_turns_its_script_red(project):
    project.write(GAME | HUD | {"hud.gd": "extends Node\nvar a = $Bar/Coins\n"})
    assert project.regressions() == []
    project.edit("hud.tscn", 'parent="Bar"', 'parent="."')
    assert "hud.tscn has no node `Bar/Coins`; it is at `Coins`" in project.run("check").stdout


@pytest.mark.parametrize(
    ("others", "is_missing"),
    [
        ({}, True),
        ({"big.tscn": scene(f"Top|{INSTANCE}", "./Extra", i="hud.tscn")}, False),
        ({"big.tscn": scene(f"Top|{INSTANCE}", i="hud.tscn")}, True),
        (
            {"hud.tscn": scene(f'Top|{INSTANCE}|script = ExtResource("s")', i="a.glb", s="hud.gd")},
            False,
        ),
        ({"hud.tscn": scene("Top")}, False),
    ],
)
def test_a_node_may_come_from_another_scene(project, others, is_missing):
    project.write(GAME | HUD | {"hud.gd": "extends Node\nvar a = $Extra\n"} | others)
    assert bool(project.regressions("--select", "godot/missing-node")) == is_missing


def test_a_script_in_two_scenes_must_hold_where_it_always_runs(project):
    plain = {"plain.tscn": scene(SCRIPTED, s="hud.gd"), "main.gd": 'var a = load("plain.tscn")'}
    script = "extends Node\nfunc _ready():\n\t$Bar.free()  # <-\n\tif big:\n\t\t$Bar.free()\n"
    project.write(GAME | HUD | plain).expect("godot/missing-node", {"hud.gd": script})


def test_a_base_scene_does_not_excuse_the_scenes_that_inherit_it(project):
    big = scene(f'Top|{INSTANCE}|script = ExtResource("s")', i="hud.tscn", s="big.gd")
    project.write(GAME | HUD | {"big.tscn": big, "big.gd": 'extends "hud.gd"\n'})
    script = "extends Node\nfunc f():\n\t$Bar.free()\n\t$Extra.free()  # <-\n"
    project.expect("godot/missing-node", {"hud.gd": script})
    project.write({"big.tscn": big + scene("./Extra").partition("\n")[2]})
    assert project.regressions("--select", "godot/missing-node") == []


def test_a_scene_that_a_script_loads_must_hold_by_itself(project):
    big = scene(f"Top|{INSTANCE}", "./Extra", i="hud.tscn")
    project.write(GAME | HUD | {"big.tscn": big, "main.gd": 'var a = load("hud.tscn")'})
    script = "extends Node\nfunc _ready():\n\t$Extra.free()  # <-\n\tif big:\n\t\t$Extra.free()\n"
    project.expect("godot/missing-node", {"hud.gd": script})


def test_properties_and_tracks(project):
    text = """[gd_scene format=3]
[sub_resource type="Animation" id="a"]
tracks/0/path = NodePath("Lamp:rotation")
tracks/1/path = NodePath("Torch:rotation")  # <-
tracks/2/enabled = false
tracks/2/path = NodePath("Torch:scale")
[sub_resource type="AnimationLibrary" id="l"]
_data = {
&"glow": SubResource("a")
}
[node name="Top" type="Node"]
[node name="Lamp" type="Node" parent="."]
target = NodePath("../Player")
other = NodePath("../Foe")  # <-
[node name="Player" type="AnimationPlayer" parent="."]
libraries/ = SubResource("l")
root_motion_track = NodePath("Lamp:Root")
"""
    project.write(GAME).expect("godot/missing-node", {"a.tscn": text})


def test_lists_of_nodes_and_the_ends_of_connections(project):
    lists = 'foes = [NodePath("Bar"), NodePath("Gone")]  # <-\nplain = [NodePath("Elsewhere")]'
    top = f'Top|type="Node" node_paths=PackedStringArray("foes")|{lists}'
    wired = '[connection signal="ready" method="free" '
    text = scene(top, "./Bar", f"./Hud|{INSTANCE}", i="hud.tscn") + (
        f'{wired}from="Hud/Bar" to="Bar"]\n'
        f'{wired}from="Hud/Gone" to="."]  # <-\n'
        f'{wired}from="Hud/Bar" to="Gone"]  # <-\n'
        f'{wired}from="Hud/Old" to="." from_uid_path=PackedInt32Array(1, 2)]\n'
        f'{wired}from="Bar/Tile" to="Bar/Tile/Part"]\n'
    )
    project.write(GAME | HUD | {"hud.gd": ""}).expect("godot/missing-node", {"top.tscn": text})


def test_a_look_up_may_go_on_from_another(project):
    script = """extends Node
var a = [$Bar.get_node("Coins"), get_node("Bar").get_node("Coins"), $Bar.get_node("/root/Game")]
var b = $Bar.get_node("Coin")  # <-
var c = self.get_node("Bar").get_node("Coins").get_node("Gem")  # <-
var d = $Bar.get_node("Maybe") if $Bar.has_node("Maybe") else get_parent().get_node("Any")
var e = ($Bar if a else $Bar/Coins).get_node("Either")
"""
    script += 'var f = $".."' + '.get_node("a")' * 2000 + "\n"
    project.write(GAME | HUD).expect("godot/missing-node", {"hud.gd": script})
    project.write({"hud.gd": 'var a = $Gone.get_node("Coins")\n'})
    assert project.regressions() == ["hud.gd:1 godot/missing-node"]


def test_a_parent_may_be_gone_from_the_base_scene(project):
    ship = scene(f"Top|{INSTANCE}", "Deck/Mast", i="hull.tscn")
    project.write(GAME | {"ship.tscn": ship, "hull.tscn": scene("Top", "./Deck")})
    assert project.regressions() == []
    project.edit("hull.tscn", "Deck", "Floor")
    assert project.regressions() == ["ship.tscn:5 godot/broken-scene"]
    project.write({"hull.tscn": scene("Top", "./Deck", "./Deck")})
    assert project.regressions() == ["hull.tscn:6 godot/broken-scene"]


def test_a_renamed_parent_is_found_by_its_id(project):
    mast = 'Deck/Mast|type="Node" parent_id_path=PackedInt32Array(7, 42)'
    hull = scene("Top", './Floor|type="Node" unique_id=42')
    ship = scene(f"Top|{INSTANCE}", mast, i="hull.tscn")
    assert project.write(GAME | {"ship.tscn": ship, "hull.tscn": hull}).regressions() == []
    project.write({"hull.tscn": hull.replace("42", "421"), "copy.tscn": hull})
    assert project.regressions() == ["ship.tscn:5 godot/broken-scene"]


def test_a_quoted_path_may_hold_escapes(project):
    files = {"a.tscn": scene(SCRIPTED, "./It's", s="a.gd"), "a.gd": "var a = $'It\\'s'\n"}
    assert project.write(GAME | files).regressions() == []


def test_a_changed_node_is_gone_with_the_one_in_its_base_scene(project):
    ship = scene(
        f'Top|{INSTANCE}|script = ExtResource("s")', './Deck|index="0"', i="hull.tscn", s="a.gd"
    )
    project.write(GAME | {"ship.tscn": ship, "hull.tscn": scene("Top", "./Deck")})
    project.write({"a.gd": "extends Node\nvar a = $Deck\n"})
    assert project.regressions() == []
    project.edit("hull.tscn", "Deck", "Floor")
    assert project.regressions("--select", "godot/missing-node") == ["a.gd:2 godot/missing-node"]


@pytest.mark.parametrize(
    ("line", "is_missing"),
    [("pass", True), ("node.unique_name_in_owner = true", False), ("node.owner = self", False)],
)
def test_a_name_that_code_gives_is_unique_only_if_code_can_make_it_so(project, line, is_missing):
    script = f'extends Node\nfunc f(node):\n\tnode.name = "Made"\n\t{line}\n\t%Made.free()\n'
    project.write(GAME | HUD | {"hud.gd": script})
    assert bool(project.regressions("--select", "godot/missing-node")) == is_missing


def test_the_action_of_a_touch_button(project):
    buttons = (
        './Back|type="TouchScreenButton"|action = "ui_cancel"',
        './Idle|type="TouchScreenButton"|action = ""',
        './Dash|type="TouchScreenButton"|action = "dash"  # <-',
        './Other||action = "dash"',
    )
    project.write(GAME).expect("godot/missing-action", {"a.tscn": scene("Top", *buttons)})


def test_a_copied_uid_counts_only_in_one_game(project):
    files = {"a.gd": "", "a.gd.uid": "uid://one\n", "b.tscn": scene("Top", uid="one")}
    project.write(GAME | {"a.gd": "", "a.gd.uid": "uid://one\n", "gone.gd.uid": "uid://one\n"})
    project.write({"other/project.godot": "", "other/b.tscn": files["b.tscn"]})
    assert project.regressions() == []
    project.write(files)
    assert project.regressions() == [
        "a.gd.uid:1 godot/duplicate-uid",
        "b.tscn:1 godot/duplicate-uid",
    ]


def test_a_known_uid_wins_over_the_path(project):
    text = HUD["hud.tscn"].replace("path=", 'uid="uid://other" path=')
    project.write(GAME | {"hud.tscn": text, "hud.gd": "var a = $No\n", "other.gd": "var b = $No\n"})
    assert project.regressions() == ["hud.gd:1 godot/missing-node"]
    project.write({"other.gd.uid": "uid://other\n"})
    assert project.regressions() == ["other.gd:1 godot/missing-node"]


def test_more_ways_to_name_a_missing_file(project):
    script = """const NEXT = "res://gone.tscn"
func f():
	get_tree().change_scene_to_file("res://gone.tscn")  # <-
	load(NEXT)  # <-
	load("uid://gone")  # <-
	load("res://raw/a.svg")  # <-
"""
    text = scene('Top||tooltip_text = "res://gone.tscn"\nnext = "uid://gone"  # <-')
    project.write(GAME | {"raw/.gdignore": "", "raw/a.svg": "<svg/>"})
    project.expect("asset/missing", {"a.gd": script, "a.tscn": text})
    project.write({".gitignore": "*.uid\n"})
    assert len(project.regressions("--select", "asset/missing")) == 3


def test_a_uid_may_be_in_a_folder_that_git_ignores(project):
    project.write({"project.godot": '[autoload]\nTool="*uid://tool"\n', ".gitignore": "local/\n"})
    assert project.regressions() == ["project.godot:2 asset/missing"]
    report = project.write({"local/tool.gd": "", "local/tool.gd.uid": "uid://tool\n"}).report()
    assert (report["findings"], report["unjudged"][0]["rule"]) == ([], "asset/missing")


def test_an_action_that_code_may_add_is_unjudged(project):
    project.write(GAME | {"a.gd": 'var a = Input.is_action_pressed("dash")\n'})
    assert project.regressions() == ["a.gd:1 godot/missing-action"]
    project.write({"keys.gd": "func add(name):\n\tInputMap.add_action(name)\n"})
    assert [each["rule"] for each in project.report()["unjudged"]] == ["godot/missing-action"]
