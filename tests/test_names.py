"""Names are resolved, so every alias is caught and no look-alike is."""

import pytest

RNG, PURITY = "rng-single-point", "core-purity"
CORE = '[rules.core-purity]\npaths = ["core/"]\n'


def test_python_aliases_and_shadows(project):
    project.expect(
        RNG,
        {
            "dice.py": "from random import randint as roll\nimport numpy as np\n",
            "star.py": "from math import *\nfrom random import *\nsqrt(2)\nshuffle(a)  # <-\n",
            "own/secrets.py": "KEY = 1\n",
            "own/main.py": "import secrets\nsecrets.KEY\n",
            "a.py": """\
import os, random, secrets
import dice
from numpy import random as npr
dice.roll(1, 6)  # <-
dice.np.random.rand()  # <-
npr.default_rng()  # <-
key = os.urandom  # <-
text = f"{random.random()}"  # <-
os.getcwd(), secrets.compare_digest(a, b), isinstance(a, random.Random)
[random.x for random in things]
call(random=1)
cast(random.Random, a), Optional[random.Random], TypeVar("T", bound=random.Random)
def f(random, rng: random.Random = None) -> "random.Random":
    return random.random(), rng.random(), self.random.choice(a)
def g(pick=random.choice):  # <-
    with open(a) as random:
        random.read()
def h():
    import random as r
    return lambda: r.random()  # <-
class Dice(random.Random):  # <-
    random = 1
    def roll(self):
        return random.random()  # <-
""",
        },
    )


def test_gdscript_types_and_shadows(project):
    project.expect(
        RNG,
        {
            "deck.gd": "class_name Deck\nvar cards: Array\nvar seed := 0\n"
            "func shuffle():\n\tpass\n",
            "sparks.gd": "extends GPUParticles2D\nfunc f():\n\tprint(seed)\n",
            "dice.gd": "extends RandomNumberGenerator  # <-\n",
            "a.gd": """\
extends Deck
const Gen = RandomNumberGenerator
var deck: Deck
var decks: Array[Deck]
func f(rng: RandomNumberGenerator, list: AudioStreamPlaylist, things):
	deck.shuffle()
	self.shuffle()
	shuffle()
	print(seed, rng.randi(), list.shuffle, things is RandomNumberGenerator, rand_from_seed(1))
	rng.seed = 1
	(things as Deck).shuffle()
	decks[0].shuffle()
	for each in decks: each.shuffle()
	for each in things: each.shuffle()  # <-
	Resource.generate_scene_unique_id()  # <-
	deck.cards.shuffle()  # <-
	things.shuffle()  # <-
	[1, 2].pick_random()  # <-
	things.filter(a).pick_random()  # <-
	randi_range.bind(1, 6)  # <-
	Gen.new()  # <-
	Crypto.new().generate_random_bytes(4)  # <-
	if things:
		var randf = 1
		print(randf)
	return randf  # <-
""",
        },
    )


def test_python_in_every_renpy_position(project):
    draw = "renpy.random.random()"
    project.expect(
        RNG,
        {
            "game/a.rpy": f"""\
define a = {draw}  # <-
image b = Transform("b", zoom={draw})  # <-
transform c(x={draw}):  # <-
    linear {draw} xpos 1  # <-
    choice:
        pause 1
style d:
    xpos {draw}  # <-
screen e(choice):
    default f = {draw}  # <-
    for g in [{draw}]:  # <-
        textbutton "Go" action Return({draw}) xpos -1  # <-
        text "[{draw}:.2f] [[{draw}]"  # <-
    text choice size 3
    use e({draw})  # <-
label choice:
    show choice at c({draw}) with dissolve  # <-
    call choice({draw})  # <-
    call choice
    show text "[{draw}]"  # <-
    stop music fadeout {draw}  # <-
    jump expression pick({draw})  # <-
    play music "a" fadein {draw}  # <-
    e "{draw}" (x={draw})  # <-
    e "{draw}"
    while {draw} < 1:  # <-
        pass
    menu:
        "One" if {draw} > 0:  # <-
            return choice([1])  # <-
    custom thing:
        $ store.choice([1])  # <-
init python in other:
    def f():
        return choice([1])
init python hide:
    choice = len
    choice([1])
""",
            "game/b_ren.py": 'import random\nrandom.random()\n"""renpy\ninit python:\n"""\n'
            "from random import choice\nx = choice([1])  # <-\n",
            "second/game/a.rpy": "label start:\n    $ choice([1])\n",
        },
    )


def test_purity_follows_paths_uids_and_bases(project):
    project.write({"sdscan.toml": CORE})
    project.expect(
        PURITY,
        {
            "g/project.godot": '[autoload]\nsaves="*uid://s"\n',
            "g/saves.gd": "extends Node\n",
            "g/saves.gd.uid": "uid://s\n",
            "g/ui/hud.gd": "class_name Hud\nextends Control\n",
            "g/ui/hud.gd.uid": "uid://h\n",
            "g/core/base.gd": "extends Resource\nfunc get_tree():\n\treturn 1\n",
            "g/core/piece.gd": 'extends "res://ui/hud.gd"  # <-\n',
            "g/core/a.gd": """\
extends "base.gd"
const H = preload("uid://h")  # <-
var Input = 1
func f(config: ConfigFile, thing):
	print(Input, get_tree(), Geometry2D.a(), Time.get_time_string_from_unix_time(1), randi())
	config.set_value("a", "b", 1)
	config.save("user://a")  # <-
	saves.write()  # <-
	thing.queue_free()  # <-
	f.call_deferred()  # <-
	var clock = Time
	clock.get_ticks_msec()  # <-
	var label: Label  # <-
	return load(thing)  # <-
""",
            "other/project.godot": "",
            "other/core/a.gd": "func f():\n\tHud.show()\n\tsaves.write()\n",
        },
    )


def test_purity_shows_the_chain(project):
    project.write(
        {
            "sdscan.toml": CORE + 'may-use = ["shared/"]\n',
            "core/a.py": "from shared import grid, log\n",
            "shared/grid.py": "import math\n",
            "shared/log.py": "from . import grid\nfrom shared.stamp import now\n",
            "shared/stamp.py": "import time\n\ndef now():\n    return time.time()\n",
        }
    )
    [finding] = project.report("--select", PURITY)["findings"]
    assert finding["message"].endswith("`time.time` (clock): shared/log.py:2 -> shared/stamp.py:4")
    project.write({"shared/stamp.py": "def now():\n    return 0\n"})
    assert project.regressions("--select", PURITY) == []


def test_purity_in_python_and_renpy(project):
    project.write({"sdscan.toml": CORE + 'allow-effects = ["console"]\n'})
    project.expect(
        PURITY,
        {
            "ui.py": "",
            "core/a.py": """\
import datetime, os
import socket  # <-
import ui  # <-
from pathlib import Path
def f(open, path: Path):
    print(open(), datetime.timedelta(1), os.path.join("a"))
    datetime.datetime.now()  # <-
    path.with_suffix(".a")
    path.write_text("a")  # <-
    return Path("a").read_text()  # <-
""",
            "game/ui.rpy": "init python:\n    def flash():\n        pass\n",
            "game/core/a.rpy": """\
init python:
    def f(a):
        renpy.random.random(), len(a), f(a)
        renpy.notify("a")  # <-
        persistent.seen = True  # <-
        flash()  # <-
""",
        },
    )


@pytest.mark.parametrize(
    ("ban", "files"),
    [
        (
            'names = ["save_handle.establish_save"]',
            {
                "a.gd": "var save_handle\nfunc f():\n\tsave_handle.establish_save()  # <-\n"
                "\tself.save_handle.establish_save()  # <-\n\tother.establish_save()\n"
            },
        ),
        (
            'names = ["Saves.write_*"]',
            {
                "saves.gd": "class_name Saves\nfunc write_slot():\n\tpass\n",
                "a.gd": 'const S = preload("saves.gd")\nvar s: Saves\nfunc f():\n'
                "\ts.write_slot()  # <-\n"
                "\tS.new().write_slot()  # <-\n\ts.read_slot()\n",
            },
        ),
        (
            'names = ["os.system", "print"]',
            {
                "a.py": "from os import system as run\nrun('a')  # <-\nprint(1)  # <-\n"
                "def f(os, print):\n    os.system(print(1))\n"
            },
        ),
        (
            'imports = ["pygame"]',
            {"a.py": "from pygame.mixer import music  # <-\nimport pygame_gui\n"},
        ),
        (
            'imports = ["ui/"]\nallow = ["main.py"]',
            {
                "ui/hud.py": "",
                "main.py": "import ui.hud\n",
                "core/a.py": "from ui import hud  # <-\n",
            },
        ),
        (
            'names = ["Node.queue_free", "SceneTree.quit"]',
            {
                "a.gd": "extends Sprite2D\nfunc f(a: Label):\n\ta.queue_free()  # <-\n"
                "\tqueue_free()  # <-\n\tget_tree().quit()  # <-\n"
            },
        ),
        ("pattern = 'TODO'", {"a.py": '"""TODO"""\n# TODO\na = "TODO"\nb = f"{TODO}"  # <-\n'}),
        ("pattern = 'http:'\nwithin = 'strings'", {"a.gd": '# http:\nvar a = "http://b"  # <-\n'}),
        (
            "query = '(global_statement) @it'",
            {"a.py": "def f():\n    global a  # <-\n", "a.gd": "var a\n"},
        ),
    ],
)
def test_ban(project, ban, files):
    project.write({"sdscan.toml": f'[[ban]]\nid = "mine"\n{ban}\n'}).expect("mine", files)
