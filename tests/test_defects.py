"""The rules that find a broken game."""

JUMP = "label a:\n    jump nowhere\n"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
MISSING = "asset/missing"


def test_godot_paths(project):
    project.write({"g/art/coin.png": PNG, ".gitignore": "secret/\n"})
    project.git("status")
    project.expect(
        MISSING,
        {
            "g/project.godot": '[autoload]\nA="*res://a.gd"\nB="*res://gone.gd"  # <-\n'
            '[application]\nconfig/name="res://a"\nrun/main_scene="res://gone.tscn"  # <-\n',
            "g/art/coin.png.import": '[remap]\nuid="uid://coin"\n',
            "g/a.tscn": '[ext_resource uid="uid://coin" path="res://old.png" id="1"]\n'
            '[ext_resource uid="uid://other" path="res://old.png" id="2"]  # <-\n',
            "g/a.gd": """\
extends "res://gone.gd"  # <-
var a = [preload("art/coin.png"), load("uid://coin"), load("user://b"), load("res://secret/c.gd")]
var b = ResourceLoader.load("res://Art/coin.png")  # <-
var c = load("res://dlc.tres") if ResourceLoader.exists("res://dlc.tres") else config.load("d")
""",
            "g/old/.gdignore": "",
            "g/old/a.gd": 'var a = load("res://gone.png")\n',
            "addon/a.gd": 'var a = load("res://elsewhere.png")\n',
        },
    )


def test_a_script_may_load_what_it_writes_or_tests_for(project):
    script = """func f(made):
	DirAccess.copy_absolute("res://old.tscn", "res://new.tscn")
	ResourceSaver.save(made, "res://made.tres")
	FileAccess.open("res://written.gd", FileAccess.WRITE)
	FileAccess.open("res://read.gd", FileAccess.READ)
	if DirAccess.dir_exists_absolute("res://dlc") or EditorInterface.is_plugin_enabled("sky"):
		print(load("res://dlc/a.tscn"), load("res://addons/sky/a.gd"))
	print(load("res://new.tscn"), load("res://made.tres"), load("res://written.gd"))
	load("res://old.tscn")  # <-
	load("res://read.gd")  # <-
	load("res://dlc2/a.tscn")  # <-
	preload("res://made.tres")  # <-
"""
    project.expect(MISSING, {"project.godot": "", "a.gd": script})


def test_settings_that_stand_alone_in_a_dot_folder_are_a_template(project):
    settings = '[autoload]\nA="*res://addons/a.gd"\n'
    project.write({".github/project.godot": settings, "project.godot": settings, "addons/a.gd": ""})
    assert project.regressions() == []
    assert project.write({".github/b.gd": ""}).regressions() == [
        f".github/project.godot:2 {MISSING}"
    ]


def test_a_copy_of_a_game_in_a_dot_folder_beside_it_is_no_game(project):
    assert project.write({".history/game/a.rpy": JUMP}).regressions()
    assert project.write({"game/a.rpy": "label a:\n    return\n"}).regressions() == []


def test_renpy_paths(project):
    project.write(
        {
            "game/images/a.png": PNG,
            "game/audio/b.ogg": b"OggS",
            "game/tl/zh/c.ttf": "",
            "game/extra/e.png": PNG,
        }
    ).expect(
        MISSING,
        {
            "game/a.rpy": """\
define gui.text_font = "C.ttf"
define gui.name_font = "DejaVuSans.ttf"
define gui.title_font = "gone.ttf"  # <-
define config.search_prefixes += ["extra/"]
image e = "e.png"
define parts = {"a": "gone.png"}
image a = Frame(["gone.png", "a.png"], 1, 1)
image b = portrait("gone.png")
image c = "faces/" + "gone.png"
image d = "maybe.png" if renpy.loadable("maybe.png") else "a"
screen s():
    text "gone.png" id "gone.png"
    imagebutton idle "a.png" hover "gone.png"  # <-
label start:
    "gone.png"
    play music ["b.ogg", "<loop 2>gone.ogg"]  # <-
    $ renpy.music.play("gone.ogg")  # <-
"""
        },
    )


def test_changing_an_asset_changes_the_verdict_at_once(project):
    project.write({"project.godot": "", "a.gd": 'var a = preload("a.png")\n'})
    assert project.regressions() == [f"a.gd:1 {MISSING}"]
    assert project.write({"a.png": PNG}).regressions() == []
    assert project.write({"a.png": b"<html>"}).regressions() == ["a.png:1 asset/wrong-format"]
    project.commit()
    project.delete("a.png")
    assert project.regressions() == [f"a.gd:1 {MISSING}"]
    project.git("rm", "a.png")
    assert project.write({".git/info/exclude": "*.png\n"}).regressions() == []


def test_an_ignored_compiled_script_is_found(project):
    project.write(
        {".gitignore": "*.rpyc\n", "game/a.rpy": "", "game/a.rpyc": "", "game/cache/b.rpyc": ""}
    )
    assert project.regressions() == []
    assert project.write({"game/b.rpyc": ""}).regressions() == [
        "game/b.rpyc:1 renpy/stale-compiled"
    ]


def test_handlers_through_instances_and_built_in_scripts(project):
    connection = '[connection signal="s" from="." to="{}" method="{}"]'.format
    project.expect(
        "godot/missing-handler",
        {
            "project.godot": "",
            "door.gd": "extends Node\nfunc _on_knock():\n\tpass\n",
            "native.gd": "extends FromAnExtension\n",
            "door.tscn": '[ext_resource path="res://door.gd" id="1"]\n'
            '[node name="Door" type="Node"]\n'
            'script = ExtResource("1")\n',
            "room.tscn": f"""\
[ext_resource path="res://door.tscn" id="1"]
[ext_resource path="res://native.gd" id="2"]
[sub_resource type="GDScript" id="s"]
script/source = "extends Node
func _on_own():
	pass
"
[node name="Room" type="Node"]
script = SubResource("s")
[node name="Door" parent="." instance=ExtResource("1")]
[node name="Native" type="Node" parent="."]
script = ExtResource("2")
[node name="Bare" type="Node" parent="."]
{connection(".", "_on_own")}
{connection(".", "_on_knock")}  # <-
{connection(".", "queue_free")}
{connection("Door", "_on_knock")}
{connection("Door", "_on_own")}  # <-
{connection("Native", "_on_anything")}
{connection("Bare", "_on_own")}  # <-
""",
            "base.tscn": f'[node name="Base" type="Node"]\n{connection(".", "_on_knock")}\n',
            "derived.tscn": '[ext_resource path="res://base.tscn" id="1"]\n'
            '[ext_resource path="res://door.gd" '
            'id="2"]\n[node name="Base" instance=ExtResource("1")]\nscript = ExtResource("2")\n',
        },
    )


def test_each_game_has_its_own_labels_and_excluded_ones_exist(project):
    project.write({"sdscan.toml": 'exclude = ["lib.rpy"]\n'}).expect(
        "renpy/missing-label",
        {
            "one/game/lib.rpy": "label shared:\n    jump nowhere\n",
            "one/game/a.rpy": "label start:\n    call shared\n    call _quit\n"
            "    $ renpy.jump(name)\n",
            "two/game/a.rpy": "label start:\n    call shared  # <-\n"
            '    $ renpy.call("gone")  # <-\n',
            "two/game/b.rpy": 'label __b:\n    jump __b\n    $ Jump(label="gone")  # <-\n',
            "two/game/c.rpy": "label c:\n    jump __b  # <-\n",
        },
    )
    assert project.regressions("--select", "renpy/duplicate-label") == []


def test_renpy_flow(project):
    project.expect(
        "quality/unreachable-code",
        {
            "game/a.rpy": """\
$ never = 1  # <-
label a:
    if x:
        jump b
    else:
        return
    "Dead."  # <-
label b:
    menu:
        "Maybe" if x:
            jump a
    "Alive."
    jump a
    return
    default y = 1
    menu named:
        "Go":
            pass
    "Alive."
    return
IF renpy.android:
    define z = 1
achievement first "Well done"
"""
        },
    )


def test_registry_both_ways_with_a_table(project):
    project.write(
        {
            "sdscan.toml": "[[registry]]\nid = 'rows'\nboth-ways = true\n"
            "declared = { files = ['*.gd'], pattern = 'const (\\w+)' }\n"
            "used = { files = ['*.csv'], pattern = '^([A-Z]+),' }\n"
        }
    ).expect(
        "rows",
        {"a.gd": "const HP = 1\nconst MP = 2  # <-\n# const XP\n", "a.csv": "HP,1\nXP,2  # <-\n"},
    )
    assert "`used` matches nothing" in project.write({"a.csv": "name\n"}).error()


def test_registry_of_files_in_a_ledger(project):
    project.write(
        {
            "sdscan.toml": "[[registry]]\nid = 'ledger'\ndeclared = { files = ['probes/'] }\n"
            "used = { files = ['ledger.md'], pattern = '^\\| `(.+?)`' }\n",
            "ledger.md": "| `a.py` |\n| `b` |\n<!--\n| `c.py` |\n-->\n",
            **{f"probes/{name}.py": "" for name in "abc"},
        }
    )
    assert project.regressions() == ["probes/c.py:1 ledger"]


def test_doc_references(project):
    project.expect(
        "doc-references",
        {
            "game/board.gd": "class_name Board\nextends Node2D\nconst SIZE = 1\n"
            "func make():\n\tpass\n",
            "tools/a b.py": "from pathlib import Path\nclass Pack:\n"
            "    def open(self):\n        pass\n",
            "docs/a.md": """\
[a](../game/) [b](../tools/a%20b.py) [c](https://example.com/x) [d](#top) [e](/game/board.gd)
`board.gd:make` `game/board.gd:SIZE` `board.gd:12` `Board.make(1)` `Board.queue_free()` `[x](y)`
`Pack.open()` `Path.exists()` `FileAccess.open()` `Board.look_at()`
\\[not](a-link.md) table[index](argument)
见![f](gone.png)  # <-
`ui/board.gd`  # <-
`Pack.close()`  # <-
`Grid.make()`  # <-
```
[g](gone.md)
```
""",
        },
    )


def test_assertions_through_bases_and_cycles(project):
    project.expect(
        "test-without-assertion",
        {
            "base.gd": "class_name Base\nfunc check():\n\tassert_true(a)\n",
            "a_test.gd": "extends Base\nfunc test_a():\n\tcheck()\nfunc test_b():  # <-\n\tspin()\n"
            "func spin():\n\tspin()\n",
            "test_a.py": "import pytest\nclass T:\n    def test_a(self):\n        self.helper()\n"
            "    def helper(self):\n        self.assertEqual(1, 1)\n"
            "def test_b():\n    with pytest.raises(E):\n        go()\n",
        },
    )


def test_a_creator_defined_statement_hides_nothing(project):
    project.expect(
        "renpy/missing-label",
        {
            "mobile/cg.rpy": 'define set cg:\n    path "x"\ndefault thing here\n',
            "mobile/script.rpy": "label a:\n    $\u3000x = 1\n    jump nowhere  # <-\n",
        },
    )


def test_what_a_rule_cannot_judge_gets_no_pass(project):
    project.write({"lib/a.rpy": JUMP})
    for _ in range(2):
        shown = project.run("check", code=0).stdout
        assert "PASS renpy/missing-label" not in shown
        assert "lib/a.rpy is in no Ren'Py game" in shown
