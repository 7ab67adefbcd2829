"""A long-lived scanner: always right, never wasteful, and harmless to its caller."""

import os
import random
import sys
import threading

import pytest
from conftest import CLEAN, SLIP

import sdscan
from sdscan.engine.project_stage import ProjectStage

PLUGIN = """\
import os, pathlib, sys
from sdscan import Report, Rule
sys.path.insert(0, {lib!r})
import early

class Mine(Rule):
    id = "mine"
    def check(self, source):
        import late
        listed = (pathlib.Path(__file__).parent / "names.txt").read_text()
        print("noise")
        return [Report(c.at, "no") for c in source.calls(early.NAME, late.NAME, listed)]
"""


def scene(script, child):
    return (
        f'[gd_scene format=3]\n[ext_resource type="Script" path="res://{script}" id="1"]\n'
        f'[node name="Top" type="Node"]\nscript = ExtResource("1")\n'
        f'[node name="Kid" type="{child}" parent="."]\n'
        '[connection signal="ready" from="." to="." method="_on_go"]\n'
    )


BAN = '[[ban]]\nid = "b"\nnames = ["Unit.heal", "CanvasItem.hide", "os.system"]\n'
ABSENT = 'may-be-absent = ["Unit"]\n'
CORE = '[rules.core-purity]\npaths = ["core.gd"]\nmay-use = ["*.gd"]\n'
VERSIONS = {
    "sdscan.toml": [
        BAN + ABSENT + CORE,
        BAN + ABSENT + CORE + "[rules.rng-single-point]\n[rules.doc-references]\n",
        'exclude = ["hud.gd"]\n' + BAN + '[rules."quality/max-parameters"]\nmax = 0\n',
    ],
    "project.godot": ["", '[autoload]\nSquad="*res://unit.gd"\n', None],
    "unit.gd": [
        'class_name Unit\nextends "base.gd"\nfunc heal():\n\tpass\n',
        "class_name Unit\nfunc heal():\n\treturn Time.get_ticks_msec()\n",
        "class_name Hero\nvar friend: Unit\n",
        b"class_name Unit # \xd6\xd0\n",
    ],
    "base.gd": [
        "extends Node\nfunc _on_go():\n\tpass\n",
        "func shuffle():\n\tpass\n",
        "func f(a):\n\ta.name = 'Made'\n",
        None,
    ],
    "core.gd": ["var u: Unit\nfunc f(a):\n\tu.heal()\n\tu.shuffle()\n", "var u = Squad.heal()\n"],
    "hud.gd": [
        "extends Node\nfunc f():\n\t$Kid.hide()\n",
        "var a = preload('x.png')\n",
        "extends Node\nvar a = $Made\n",
        None,
    ],
    "hud.tscn": [
        scene("hud.gd", "Label"),
        scene("hud.gd", "Timer"),
        scene("hud.gd", "Label").replace("Kid", "Kit"),
        scene("hud.gd", "Label") + '[node name="Made" type="Node" parent="Kid"]\n',
        scene("hud.gd", "Label") + '[node name="Made" type="Node" parent="."]\n',
        scene("base.gd", "Label"),
        None,
    ],
    "x.png": ["", None],
    "heir.gd": ["extends Unit\nvar friend\n", "class_name Unit\n", "extends Node\n", None, None],
    ".gitignore": ["", "*.png\n", "tool.py\n"],
    "game/a.rpy": ["label a:\n    jump b\n", "default x = 1\nlabel a:\n    $ run('a')\n", None],
    "game/b.rpy": [
        "label b:\n    return\n",
        "default x = 2\ninit python:\n    from tool import *\n",
    ],
    "tool.py": ["from os import system as run\n", "def run(a):\n    a = a\n", None],
    "notes.md": ["`Unit.heal()`\n", "[a](base.gd)\n"],
}


def test_it_always_equals_a_fresh_uncached_run(project, seed):
    rng = random.Random(seed)
    project.write({name: versions[0] for name, versions in VERSIONS.items()}).accept()
    unsaved, verdicts = {}, set()
    with sdscan.Scanner(project.root, no_cache=seed % 2 == 0) as scanner:
        for _ in range(40):
            name = rng.choice(list(VERSIONS))
            content = rng.choice(VERSIONS[name])
            if content is not None and name.endswith(".gd") and rng.random() < 0.4:
                unsaved[name] = content if isinstance(content, bytes) else content.encode()
            elif content is not None:
                project.write({name: content})
                unsaved.pop(name, None)
            else:
                (project.root / name).unlink(missing_ok=True)
                unsaved.pop(name, None)
            scanner.update(name, unsaved.get(name))
            with sdscan.Scanner(project.root, no_cache=True) as fresh:
                for path, text in unsaved.items():
                    fresh.update(path, text)
                result = scanner.check()
                assert result == fresh.check()
            if rng.random() < 0.1 and not result.errors:
                project.run("baseline", "accept")
            verdicts.add(result.verdict)
    assert "fail" in verdicts


def test_unsaved_text_is_judged_and_never_written(project):
    project.write({"a.gd": CLEAN})
    with sdscan.Scanner(project.root) as scanner:
        passed = scanner.check()
        scanner.update("a.gd", SLIP.encode())
        scanner.update(project.root / "new.gd", SLIP.encode())
        assert [each.finding.file for each in scanner.check().regressions] == ["a.gd", "new.gd"]
        assert len(scanner.check(["new.gd"]).regressions) == 1
        assert (project.regressions(), passed.verdict) == ([], "pass")
        for path in ("a.gd", "new.gd"):
            scanner.update(path, None)
        assert scanner.check() == passed


def test_a_project_rule_runs_again_only_for_what_it_read(project, monkeypatch):
    project.write({name: versions[0] for name, versions in VERSIONS.items()})
    project.write({"sdscan.toml": "", "other.gd": CLEAN})
    ran, run_rule = [], ProjectStage._run_rule
    monkeypatch.setattr(
        ProjectStage, "_run_rule", lambda *given: ran.append(given[1].id) or run_rule(*given)
    )

    def after(name, addition):
        ran.clear()
        project.write({name: project.read(name) + addition})
        assert not sdscan.check(project.root).errors
        return set(ran)

    assert "renpy/missing-label" in after("other.gd", "")
    assert after("other.gd", "var more\n") == set()
    assert after("hud.gd", "var more\n") == {"godot/missing-handler"}
    assert "godot/missing-node" in after("hud.gd", "var kid = $Kid\n")
    assert "godot/missing-node" not in after("hud.tscn", '[node name="A" type="Node" parent="."]\n')
    assert {name.partition("/")[0] for name in after("game/b.rpy", "label c:\n")} == {"renpy"}


HOLDER = "extends Node\nvar bag: Bag\nfunc f():\n\tbag.spill()\n"
BY_UID = scene("old.gd", "Node").replace("path=", 'uid="uid://a" path=')
# A game that is red without each of these files, and green with it.
SUPPLIERS = {
    "a subclass": ({"a.gd": HOLDER, "bag.gd": "class_name Bag"}, "extends Bag\nvar spill"),
    "a subclass that makes members up": (
        {"a.gd": HOLDER, "bag.gd": "class_name Bag"},
        "extends Bag\nfunc _get(name):\n\tpass",
    ),
    "a class that is the other": (
        {"a.gd": HOLDER, "bag.gd": "class_name Bag\nextends Base", "c.gd": "class_name Base"},
        "extends Base\nclass Inner extends Bag:\n\tvar spill",
    ),
    "a loaded path": ({"a.gd": 'var a = preload("new.gd")'}, ""),
    "the owner of a UID": (
        {"a.tscn": BY_UID, "new.gd.uid": "uid://a"},
        "extends Node\nfunc _on_go(): pass",
    ),
    "an action": (
        {"a.gd": 'var a = Input.is_action_pressed("go")'},
        'func f():\n\tInputMap.add_action("go")',
    ),
    "a node's name": (
        {
            "a.gd": "extends Node\nvar a = $Made\nfunc _on_go(): pass",
            "a.tscn": scene("a.gd", "Node"),
        },
        'func f(a):\n\ta.name = "Made"',
    ),
}


@pytest.mark.parametrize("kind", SUPPLIERS)
def test_a_file_that_comes_and_goes_changes_the_verdict_on_others(project, kind):
    files, supplier = SUPPLIERS[kind]
    project.write({"project.godot": "", **files})
    for _ in range(2):
        assert sdscan.check(project.root).verdict == "fail"
        project.write({"new.gd": supplier + "\n"})
        assert sdscan.check(project.root).verdict == "pass"
        project.delete("new.gd")


def test_a_new_script_is_judged_alone(project, monkeypatch):
    project.write({"project.godot": "", "a.gd": HOLDER, "bag.gd": "class_name Bag"})
    assert len(sdscan.check(project.root).regressions) == 1
    judged, run_rule = {}, ProjectStage._run_rule

    def noting(stage, rule, changes, covered):
        judged[rule.id] = covered["gdscript"]
        return run_rule(stage, rule, changes, covered)

    monkeypatch.setattr(ProjectStage, "_run_rule", noting)
    project.write({"new.gd": "class_name New\n" + HOLDER})
    assert len(sdscan.check(project.root).regressions) == 2
    assert judged["godot/missing-member"] == judged["asset/missing"] == ["new.gd"]


@pytest.fixture
def with_plugin(project):
    return project.write(
        {
            "sdscan.toml": "plugins = ['tools/p.py']",
            "tools/p.py": PLUGIN.format(lib=str(project.root / "lib")),
            "tools/names.txt": "aaa",
            "lib/early.py": "NAME = 'aaa'",
            "lib/late.py": "NAME = 'aaa'",
            "a.gd": "var a = bbb()\n",
        }
    )


@pytest.mark.parametrize("name", ["tools/names.txt", "lib/early.py", "lib/late.py"])
def test_a_plugin_is_reloaded_with_all_that_it_read(with_plugin, name):
    with sdscan.Scanner(with_plugin.root) as scanner:
        assert scanner.check().verdict == "pass"
        with_plugin.edit(name, "aaa", "bbb")
        assert with_plugin.regressions() == ["a.gd:1 mine"]
        assert scanner.check().verdict == "fail"
        with_plugin.edit(name, "bbb", "aaa")
        assert scanner.check().verdict == "pass"
    assert with_plugin.regressions() == []


def test_a_staged_plugin_reads_its_staged_data(with_plugin):
    with_plugin.write({"tools/names.txt": "bbb"}).git("add", "-A")
    with_plugin.write({"tools/names.txt": "aaa"})
    assert with_plugin.regressions("--staged") == ["a.gd:1 mine"]


@pytest.mark.parametrize("addition", ["", "import os; os._exit(3)\n", "while True: pass\n"])
def test_the_caller_is_left_as_it_was(with_plugin, capfd, addition):
    with_plugin.write({"tools/p.py": with_plugin.read("tools/p.py") + addition})
    with_plugin.write({"sdscan.toml": "plugins = ['tools/p.py']\ntimeout = 3"})

    def state():
        streams = (sys.stdout, sys.modules["__main__"], threading.active_count())
        return streams, list(sys.path), list(sys.path_hooks), os.getcwd(), "early" in sys.modules

    before = state()
    assert sdscan.check(with_plugin.root).verdict == ("error" if addition else "pass")
    assert state() == before
    assert capfd.readouterr().out == ""


FACTS = """\
from typing import NamedTuple
from sdscan import Names, Reference, Report, Rule, Span

class Nest(NamedTuple):
    uses: dict
    rest: object

class Mine(Rule):
    id = "mine"
    def collect(self, source):
        yield Nest({{"all": source.references()}}, {rest})

    def check_project(self, project):
        for uses, (names, call) in project.facts(self, Nest):
            assert isinstance(call.arguments[0], Span)
            for use in project.uses(uses["all"], names):
                yield Report(use.reference.at, use.name)
"""


def test_a_fact_may_nest_public_types_and_nothing_else(project):
    project.write({"sdscan.toml": "plugins = ['p.py']", "a.gd": "var a = OS.alert(1)\n"})
    rest = "[(Names(['OS']), call) for call in source.calls('alert')] or [(Names(), None)]"
    plugin = FACTS.format(rest=f"({rest})[0]").replace(
        'id = "mine"', 'id = "mine"; languages = {"gdscript"}'
    )
    project.write({"p.py": plugin})
    assert project.regressions() == project.regressions() == ["a.gd:1 mine"]
    project.write({"p.py": FACTS.format(rest="source")})
    assert "a fact cannot hold a `GDScript`" in project.error()


def test_an_option_of_an_unsupported_type_is_refused(project):
    plugin = (
        "from sdscan import Rule, option\nclass A(Rule):\n    id = 'a'\n    b = option({0}, '')\n"
    )
    plugin += "    def check(self, source): pass\n"
    project.write({"sdscan.toml": "plugins = ['p.py']", "p.py": plugin.format("None")})
    assert "use a bool, int, float" in project.error("schema")
    assert '"number"' in project.write({"p.py": plugin.format("0.5")}).run("schema", code=0).stdout
