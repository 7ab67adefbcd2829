"""The rule `godot/missing-handler`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import ClassId, Example, Fact, NodeId, Project, Report, Rule

from .._provided import Providing

if TYPE_CHECKING:
    from sdscan import Resource

_UNKNOWN = "connects a signal to a node whose script, or a base of it, cannot be read"
_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://menu.gd" id="1"]
[node name="Menu" type="Button"]
script = ExtResource("1")
[connection signal="pressed" from="." to="." method="_on_pressed"]"""


class MissingHandler(Providing, Rule["Resource"]):
    """Every signal that a scene connects has its handler.

    Renaming a method leaves the connection behind, and the button then does nothing. A connection
    to an `_on_*` method is reported when the node's script and all its bases are known and lack it,
    and no scene that instances this one replaces that script.
    """

    id = "godot/missing-handler"
    fix = "Write the method, or disconnect the signal in the editor."
    languages = frozenset({"resource"})
    judges_alone = languages
    uses_types = False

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
        for at, method, path in project.facts(self, Fact):
            node_id = NodeId(at.file, path)
            node = project.scenes.node(node_id)
            has_it = (
                _has_method(project, node.script, method) if node and node.is_script_known else None
            )
            if has_it or method in self.provided or project.scenes.is_script_replaced(node_id):
                continue
            if node and has_it is False:
                owner = (
                    node.script.file if node.script else f"the node `{path}` has no script, so it"
                )
                yield Report(at, f"{owner} has no method `{method}`", method)
            else:
                project.pass_over([at.file], _UNKNOWN, in_part=True)


def _has_method(project: Project, script: ClassId | None, method: str) -> bool | None:
    """No class of the engine has an `_on_*` method."""
    if not script:
        return False
    owner = project.class_type(script)
    if project.member(owner, method):
        return True
    return False if project.is_a(owner, "Node") else None
