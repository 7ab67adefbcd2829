"""The rule `godot/missing-handler`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import ClassId, Example, NodeId, Project, Source, Spanned, name_of, with_suggestion

from .._placeless import Fault, Placeless
from .._provided import Providing

if TYPE_CHECKING:
    from sdscan import Resource

_UNKNOWN = "connects a signal to a node whose script, or a base of it, cannot be read"
_GIVEN = "connects a signal to a node that code may give a script"
_GIVES_SCRIPT = re.compile(rb"script(?:(?<=set_script)\b|(?<=\.script)\s*+=(?!=))")
_NAMES_SCENE = re.compile(rb"""["'/]([^"'/\n]+\.tscn|uid://\w++)""")
_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://menu.gd" id="1"]
[node name="Menu" type="Button"]
script = ExtResource("1")
[connection signal="pressed" from="." to="." method="_on_pressed"]"""


class Handler(NamedTuple):
    node: str
    method: str


class MissingHandler(Providing, Placeless[Handler]):
    """Every signal that a scene connects has its handler.

    Renaming a method leaves the connection behind, and the button then does nothing. A connection
    is reported when the node's script and all its bases are known and lack the method. If another
    scene gives the node a script that has the method, it is not reported. sdscan does not know
    every method of engine classes such as `Button`. On such a node it checks only handlers whose
    names begin with `_`, such as `_on_pressed`. A node with no script is named as unjudged if the
    handler exists in the game and a script that uses the scene calls `set_script`.
    """

    id = "godot/missing-handler"
    fix = "Write the method, or disconnect the signal in the editor."
    languages = frozenset({"gdscript", "resource"})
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

    def claims(self, source: Source) -> Iterator[tuple[Handler, Spanned]]:
        if source.language != "resource":
            return
        scene = cast("Resource", source)
        for connection in scene.sections("connection"):
            values = scene.attribute_values(connection)
            if method := values.get("method"):
                yield Handler(values.get("to", "."), method), connection.heading

    def share(self, source: Source) -> list[str]:
        """If it gives scripts to nodes, its own name and those of the scenes that it mentions."""
        if source.language != "gdscript" or not _GIVES_SCRIPT.search(source.code):
            return []
        mentioned = (each.decode(errors="replace") for each in _NAMES_SCENE.findall(source.code))
        return [name_of(source.path), *mentioned]

    def judge(self, project: Project) -> Callable[[str, Handler], Fault | None]:
        return partial(self._fault, project)

    def _fault(self, project: Project, path: str, handler: Handler) -> Fault | None:
        node, method = NodeId(path, handler.node), handler.method
        held = project.members.of_node(node)
        if (held and project.member(held, method)) or method in self.provided:
            return None
        if not (held and project.is_a(held, "Node")):
            if method.startswith("_") and not project.scenes.is_script_replaced(node):
                project.pass_over([path], _UNKNOWN, in_part=True)
            return None
        if not (lack := project.members.lack_on_node(node, method)):
            return None
        if not held.script and self._may_be_given(project, path, method):
            project.pass_over([path], _GIVEN, in_part=True)
            return None
        owner = held.script.file if held.script else f"the node `{node.path}` has no script, so it"
        found = filter(None, (project.member(held, name) for name in lack.known))
        methods = [each.name for each in found if each.member.kind == "function"]
        message = with_suggestion(f"{owner} has no method `{method}`", method, methods)
        return Fault(message, method, method)

    def _may_be_given(self, project: Project, scene: str, method: str) -> bool:
        """Whether some class has `method`, and a script that uses `scene` gives out scripts."""
        game, names = project.godot.game_of(scene), {name_of(scene), project.godot.uid_of(scene)}
        return project.members.is_declared_in(game, method) and any(
            any(names.intersection(mentioned) for mentioned in shares)
            or any(node.scene == scene for node in project.nodes_with(ClassId(giver)))
            for giver, shares in project.shared_in_game(self, game).items()
        )
