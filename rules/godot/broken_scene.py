"""The rule `godot/broken-scene`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from sdscan import Fact, NodeId, Project, Report, Rule, Span

if TYPE_CHECKING:
    from sdscan import Resource, Section

_USED = re.compile(rb'Resource\(\s*"?([^")\s\\]+)"?\s*\)')
_DECLARED = re.compile(rb'\[(ext|sub)_resource [^\n]*?\bid="?([^"\]\s]+)')
_NODE_ID = re.compile(rb" unique_id *= *(\d+)")
_PARENT_ID = re.compile(rb"\bparent_id_path *= *\w+\((?: *\d+ *,)* *(\d+)")
_OPENING = '[gd_scene format=3]\n[node name="Ship" type="Node"]\n'


class BrokenScene(Rule["Resource"]):
    """A scene holds together.

    A merge can leave an `ExtResource` or `SubResource` that is not declared, two siblings of one
    name, or a node whose parent is gone. So can renaming a node in a base scene, or in one that is
    instanced. Godot then refuses the scene, or moves the node to the root. Since 4.6 it also saves
    the parent's id, and a parent that still has that id is not reported.
    """

    id = "godot/broken-scene"
    fix = "Restore what is missing, or remove what refers to it."
    languages = frozenset({"resource"})
    judges_alone = languages
    uses_types = False
    passing = (_OPENING + '[node name="Mast" type="Node" parent="."]\n',)
    failing = (
        _OPENING + '[node name="Mast" type="Node" parent="Deck"]  # <-\n',
        _OPENING + 'script = ExtResource("1")  # <-\n',
    )

    def check(self, source: Resource) -> Iterator[Report]:
        declared = set(_DECLARED.findall(source.code))
        for found in _USED.finditer(source.code):
            kind = source.code[found.start() - len("Ext") : found.start()].lower()
            is_undeclared = kind in (b"ext", b"sub") and (kind, found[1]) not in declared
            if is_undeclared and not source.in_string(found.start()):
                name = source.text(at := Span(found.start() - len(kind), found.end()))
                yield Report(at, f"`{name}` is not declared", name)
        made = set()
        for path, section in source.nodes:
            if path in made and _is_made(source, section):
                yield Report(section.heading, f"there are two nodes `{path}`", path)
            made.add(path)

    def collect(self, source: Resource) -> Iterator[Fact]:
        """The parents that the scene does not list itself."""
        listed = {path for path, _ in source.nodes}
        for path, section in source.nodes:
            parent = path.rpartition("/")[0]
            if parent and parent not in listed and _is_made(source, section):
                saved = _PARENT_ID.search(source.code, *section.heading)
                parent_id = saved[1].decode() if saved else ""
                yield Fact(source.place(section.heading), parent, parent_id)

    def share(self, source: Resource) -> list[bytes]:
        """The ids of its nodes."""
        return _NODE_ID.findall(source.code)

    def check_project(self, project: Project) -> Iterator[Report]:
        ids_in = cache(partial(self._ids_in, project))
        for at, parent, parent_id in project.facts(self, Fact):
            is_gone = project.scenes.dead_end(NodeId(at.file, "."), parent)
            if is_gone and not (parent_id and parent_id.encode() in ids_in(at.file)):
                yield Report(at, f"the parent `{parent}` of this node is gone", parent)

    def _ids_in(self, project: Project, scene: str) -> set[bytes]:
        """Those of a scene's nodes, and of all that it inherits or instances."""
        root = NodeId(scene, ".")
        nodes = (root, *project.scenes.descendants(root))
        paths = {layer.scene for node in nodes for layer in project.scenes.layers(node)}
        return {each for [ids] in project.shared(self, sorted(paths)).values() for each in ids}


def _is_made(source: Resource, node: Section) -> bool:
    """Any other section only changes a node that another scene makes."""
    return not {"type", "instance"}.isdisjoint(source.attribute_values(node))
