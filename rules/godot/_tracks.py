"""The tracks of the animations that a scene holds itself."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from sdscan import NodeId, Span

from ._animations import PLAYER, sub_resources_by_id, sub_resources_in

if TYPE_CHECKING:
    from sdscan import Resource, Section

_LIBRARIES = re.compile(rb"\nlibraries(?:/[^ =]*)? *= *(?:\{[^}]*|.*)")
_PATH = re.compile(rb'\ntracks/(\d+)/path *= *NodePath\( *"([^"]+)"')
_DISABLED = re.compile(rb"\ntracks/(\d+)/enabled *= *false")
_CALLS = re.compile(rb'\ntracks/(\d+)/keys *=|\n"method" *: *&?"([^"\n]+)')


class Track(NamedTuple):
    player: NodeId
    root: str  # from the player, the node that `path` is relative to
    path: Span  # of a node, perhaps with a property after a colon
    methods: list[Span]  # that its keys call


def tracks_in(source: Resource) -> Iterator[Track]:
    """Only those of a player that the scene makes, and so knows the root of."""
    if b"\ntracks/" not in source.code:
        return
    held = sub_resources_by_id(source)
    for path, node in source.nodes:
        if source.attribute_values(node).get("type") == PLAYER:
            root = source.value(source.properties(node).get("root_node")) or ".."
            for animation in _animations_of(source, node, held):
                yield from _enabled(source, animation, NodeId(source.path, path), root)


def _animations_of(
    source: Resource, player: Section, held: Mapping[str | None, Section]
) -> list[Section]:
    def parts(text: bytes) -> list[Section]:
        return list(filter(None, map(held.get, sub_resources_in(text))))

    libraries = parts(b"".join(_LIBRARIES.findall(source.code, *player.body)))
    return [each for library in libraries for each in parts(source.code[slice(*library.body)])]


def _enabled(source: Resource, animation: Section, player: NodeId, root: str) -> Iterator[Track]:
    disabled = set(_DISABLED.findall(source.code, *animation.body))
    methods: dict[bytes, list[Span]] = {}
    number = b""
    for found in _CALLS.finditer(source.code, *animation.body):
        number = found[1] or number
        if found[2]:
            methods.setdefault(number, []).append(Span(*found.span(2)))
    for found in _PATH.finditer(source.code, *animation.body):
        if found[1] not in disabled:
            yield Track(player, root, Span(*found.span(2)), methods.get(found[1], []))
