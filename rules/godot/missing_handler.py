"""The rule `godot/missing-handler`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Example, Fact, Project, Report, Rule

if TYPE_CHECKING:
    from sdscan import Resource

_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://menu.gd" id="1"]
[node name="Menu" type="Button"]
script = ExtResource("1")
[connection signal="pressed" from="." to="." method="_on_pressed"]"""


class MissingHandler(Rule):
    """Every signal that a scene connects has its handler.

    Renaming a method leaves the connection behind, and the button then does nothing. A connection
    to an `_on_*` method is reported when the node's script and all its bases are known and lack it,
    and no scene that instances this one replaces that script.
    """

    id = "godot/missing-handler"
    fix = "Write the method, or disconnect the signal in the editor."
    languages = frozenset({"resource"})

    passing = (
        Example(
            {
                "menu.tscn": _SCENE,
                "menu.gd": 'extends "base.gd"\n',
                "base.gd": """
                extends Button
                func _on_pressed():
                    pass
                """,
            }
        ),
    )
    failing = (Example({"menu.tscn": _SCENE + "  # <-\n", "menu.gd": "extends Button\n"}),)

    def collect(self, source: Resource) -> Iterator[Fact]:
        for connection in source.sections("connection") if b'"_on_' in source.data else ():
            values = source.attributes(connection)
            if (method := source.value(values.get("method"))).startswith("_on_"):
                yield Fact(source.place(values["method"]), method, source.value(values.get("to")))

    def check_project(self, project: Project) -> Iterator[Report]:
        godot = project.godot
        for at, method, node in project.facts(self, Fact):
            script = godot.script_of(at.file, node)
            if script is None or (script and godot.names.may_have(script, method)):
                continue
            if not (godot.is_hidden(at.file) or godot.is_script_replaced(at.file, node)):
                owner = (
                    script.partition("#")[0]
                    if script
                    else f"the node `{node}` has no script, so it"
                )
                yield Report(at, f"{owner} has no method `{method}`", method)
