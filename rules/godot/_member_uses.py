"""The file stage of `godot/missing-member`: the members that scripts and scenes count on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Dotted, Link, NodeId, Span, Spanned, Value

from ._tracks import tracks_in

if TYPE_CHECKING:
    from sdscan import GDScript, Resource, Section

# The calls that take a member's name as their first or second argument, with its kind.
_NAMED_FIRST = {
    **dict.fromkeys(("call", "call_deferred", "callv", "rpc"), "method"),
    **dict.fromkeys(("connect", "disconnect", "emit_signal"), "signal"),
    "set_deferred": "property",
}
_NAMED_SECOND = {"Callable": "method", "rpc_id": "method", "tween_property": "property"}
_TESTED = re.compile(rb"""has_(?:method|signal)\s*\(\s*&?["']([^"'\n]+)""")
_TESTED_BY_IN = re.compile(rb"""["']([\w\x80-\xff]+)["']\s+(?:not\s+)?in\b""")


class ByName(NamedTuple):
    """A member that is named by a string."""

    receiver: Value
    name: str
    kind: str


class OnNode(NamedTuple):
    path: str
    name: str
    kind: str


class OnTrack(NamedTuple):
    player: NodeId
    root: str
    path: str
    name: str
    kind: str


class OnResource(NamedTuple):
    script: Link
    engine_class: str
    name: str


Claim = Dotted | ByName | OnNode | OnTrack | OnResource


def claims_of_script(source: GDScript) -> Iterator[tuple[Claim, Spanned]]:
    guards = (*_TESTED.findall(source.code), *_TESTED_BY_IN.findall(source.code))
    tested = {name.decode(errors="replace") for name in guards}
    rescripted = set(map(source.receiver_of, source.calls("set_script")))
    for dotted, offset in source.member_uses():
        if rescripted and dotted.receiver in rescripted:
            continue
        if not tested.isdisjoint(dotted.names):
            dotted = dotted._replace(
                names=tuple(takewhile(lambda n: n not in tested, dotted.names))
            )
        yield dotted, Span(offset, offset)
    yield from (each for each in _by_name(source) if each[0].name not in tested)


def _by_name(source: GDScript) -> Iterator[tuple[ByName, Spanned]]:
    def takes_a_string(name: Span) -> bool:
        return source.code[name.end_byte :][:8].lstrip(b"(&\n\t ").startswith((b'"', b"'"))

    for call in source.calls(*_NAMED_FIRST, where=takes_a_string):
        name = source.literal(call.arguments[0]) if call.arguments else None
        if name and "/" not in name:
            yield ByName(source.receiver_of(call), name, _NAMED_FIRST[call.name]), call.arguments[0]
    for call in source.calls(*_NAMED_SECOND):
        named = source.literal(call.arguments[1]) if len(call.arguments) > 1 else None
        if (name := (named or "").partition(":")[0]).isidentifier():
            first, is_own = call.expression.arguments[0], call.name == "rpc_id"
            receiver = source.receiver_of(call) if is_own else source.value(first)
            yield ByName(receiver, name, _NAMED_SECOND[call.name]), call.arguments[1]


def claims_of_scene(source: Resource) -> Iterator[tuple[Claim, Spanned]]:
    yield from _animated(source)
    for connection in source.sections("connection"):
        values = source.attribute_values(connection)
        yield (
            OnNode(values.get("from", "."), values.get("signal", ""), "signal"),
            connection.heading,
        )
    for path, node in source.nodes:
        if "type" not in source.attribute_values(node) or source.linked(node, "script"):
            yield from (
                (OnNode(path, name, "property"), node.body) for name in _set_in(source, node)
            )
    for section in source.sections("sub_resource", "resource") if b"script" in source.code else ():
        if script := source.linked(section, "script"):
            kind = source.class_of(section)
            yield from (
                (OnResource(script, kind, n), section.body) for n in _set_in(source, section)
            )


def _animated(source: Resource) -> Iterator[tuple[OnTrack, Spanned]]:
    for player, root, at, methods in tracks_in(source):
        path, name, *_ = f"{source.value(at)}:".split(":")
        if name.isidentifier():
            yield OnTrack(player, root, path, name, "property"), at
        for each in methods:
            yield OnTrack(player, root, path, source.value(each), "method"), each


def _set_in(source: Resource, section: Section) -> list[str]:
    """A name with a `/` is metadata, or one that the engine makes up."""
    return [
        n
        for n in source.properties(section)
        if n.isidentifier() and n not in ("script", "__meta__")
    ]
