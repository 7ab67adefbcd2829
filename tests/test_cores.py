"""Work that is shared among the cores gives the result that one core gives."""

import os
import time
from contextlib import closing

import pytest
from conftest import SLIP
from test_cache import RED, edit_unseen
from test_scenes import scene

from sdscan.background import CAN_FORK, Background, tickets
from sdscan.files.stamps import FEWEST_AHEAD

forks = pytest.mark.skipif(not CAN_FORK, reason="needs fork")

PLUGIN = """\
from sdscan import Rule

class Idle(Rule):
    id = "idle"
    def check(self, source):
        return []
"""
GAME = {
    "project.godot": '[autoload]\nBank="*res://addons/bank.gd"\n',
    "addons/bank.gd": "extends Node\nsignal paid(sum)\nfunc pay():\n\tpass\n",
    "addons/till.tscn": scene("Till", "./Drawer"),
    "shop.tscn": scene(
        'Shop||script = ExtResource("a")',
        './Till|instance=ExtResource("b")',
        a="shop.gd",
        b="addons/till.tscn",
    ),
    "shop.gd": "extends Node\nfunc _ready():\n\tBank.pay()\n\tBank.paid.emit(1)\n\t$Till/Drawer\n",
    **{f"padding/{number}.gd": "" for number in range(200)},
}


@pytest.mark.parametrize("plugins", ["", "plugins = ['idle.py']"])
def test_helpers_follow_the_excluded_files_that_they_read(project, plugins):
    project.write(GAME | {"sdscan.toml": f"exclude = ['addons/']\n{plugins}", "idle.py": PLUGIN})
    assert project.regressions("--jobs", "8") == []
    breaks = [
        ("addons/till.tscn", "Drawer", "Tray", "shop.gd:5 godot/missing-node"),
        ("addons/bank.gd", "pay(", "give(", "shop.gd:3 godot/missing-member"),
        ("addons/bank.gd", "(sum)", "(sum, tax)", "shop.gd:4 godot/signal-arguments"),
    ]
    expected = set()
    for path, old, new, regression in breaks:
        project.edit(path, old, new)
        expected.add(regression)
        assert set(project.regressions("--jobs", "8")) == expected
    assert project.report("--jobs", "8", "--no-cache") == project.report("--jobs", "1")


def test_times_that_are_taken_ahead_show_every_edit(project):
    names = ["a.gd", "cafe\u0301.gd"]
    project.write(dict.fromkeys(names, SLIP.replace("== a", "== b")))
    project.write({f"{number}.uid": "" for number in range(FEWEST_AHEAD)}).commit()
    time.sleep(2.1)  # only a file that has settled is known by its status
    views = [("--jobs", "2"), ("--jobs", "2", "--tracked")]
    assert [project.regressions(*view) for view in views] == [[], []]
    for name in names:
        edit_unseen(project, name, "== b", "== a")
    both = [*RED, "caf\u00e9.gd:2 quality/self-comparison"]
    assert [project.regressions(*view) for view in views] == [both, both]


@forks
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(
    ("work", "result"),
    [(lambda: [1, "二"], [1, "二"]), (lambda: 1 / 0, None), (lambda: os._exit(0), None)],
)
def test_a_helper_gives_all_or_nothing(work, result):
    with closing(Background(work, seconds=5)) as helper:
        assert helper.result() == result


@forks
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_each_ticket_is_drawn_once():
    with tickets(200) as roll, closing(Background(lambda: list(roll), seconds=5)) as helper:
        assert sorted([*roll, *helper.result()]) == list(range(200))
