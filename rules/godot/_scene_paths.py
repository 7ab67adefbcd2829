"""The node paths in a scene, for `godot/missing-node`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Link, NodeId, Place, Span

from ._tracks import tracks_in

if TYPE_CHECKING:
    from sdscan import Resource, Section

_START_ELSEWHERE = b"_import_path|root_motion_track"
_PATH_PROPERTY = re.compile(rb'\n(?!%s)([\w/]++) *= *NodePath\( *"([^"]+)"' % _START_ELSEWHERE)
_LIST_PROPERTY = re.compile(rb"\n([^\s=]++) *= *(?:Array\[\w++\]\()?\[.*")
_HOLD_NODES = re.compile(rb"\bnode_paths *= *\w+\(([^)]*)")
_PATH = re.compile(rb'NodePath\( *"([^"]+)"')
_NAMES_SCENE = re.compile(rb'= *(?:"((?:res|uid)://[^"\n]+)"|ExtResource\( *"?([^")\s]+))')


class ScenePath(NamedTuple):
    at: Place
    path: str
    start: NodeId
    root: str = "."  # from `start`, the node that `path` is relative to
    others: tuple[Link, ...] = ()  # the scenes that its node names, in which it may be meant
    # The other end of its connection. The editor also saves those among a tile map's own nodes.
    partner: str = "."


def paths_in_scene(source: Resource) -> list[ScenePath]:
    nodes = source.sections("node") if b"NodePath(" in source.code else []
    paths = [path for node in nodes for path in _properties(source, node)]
    paths += [
        ScenePath(source.place(each.path), source.value(each.path), each.player, each.root)
        for each in tracks_in(source)
    ]
    return [*paths, *_connected(source)]


def _properties(source: Resource, section: Section) -> Iterator[ScenePath]:
    paths = [Span(*found.span(2)) for found in _PATH_PROPERTY.finditer(source.code, *section.body)]
    if paths := [*paths, *_in_lists_of_nodes(source, section)]:
        start = NodeId(source.path, source.node_path(section))
        others = tuple(_scenes_named_by(source, section))
        for at in paths:
            yield ScenePath(source.place(at), source.value(at), start, others=others)


def _in_lists_of_nodes(source: Resource, section: Section) -> Iterator[Span]:
    """A list that the heading does not name holds plain paths, which may start anywhere."""
    if not (named := _HOLD_NODES.search(source.code, *section.heading)):
        return
    for found in _LIST_PROPERTY.finditer(source.code, *section.body):
        if b'"%s"' % found[1] in named[1]:
            yield from (Span(*each.span(1)) for each in _PATH.finditer(source.code, *found.span()))


def _scenes_named_by(source: Resource, section: Section) -> Iterator[Link]:
    for written, key in _NAMES_SCENE.findall(source.code, *section.body):
        text = (written or key).decode(errors="replace")
        link = Link.parse(text) if written else source.external(text)
        if not link.path or link.path.endswith(".tscn"):
            yield link


def _connected(source: Resource) -> Iterator[ScenePath]:
    """Godot drops a connection whose node is gone, unless it finds that by a saved id."""
    made = {path for path, node in source.nodes if "type" in source.attribute_values(node)} | {"."}
    root = NodeId(source.path, ".")
    for connection in source.sections("connection"):
        values = source.attribute_values(connection)
        for end, other in (("from", "to"), ("to", "from")):
            if values.get(end, ".") not in made and f"{end}_uid_path" not in values:
                at = source.place(source.attributes(connection)[end])
                yield ScenePath(at, values[end], root, partner=values.get(other, "."))
