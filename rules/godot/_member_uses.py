"""The file stage of `godot/missing-member`: the members that scripts and scenes count on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Dotted, Link, Span, Spanned, Value

if TYPE_CHECKING:
    from sdscan import GDScript, Resource, Section

_METHOD_BY_NAME = ("call", "call_deferred", "callv", "rpc")
_SIGNAL_BY_NAME = ("connect", "disconnect", "emit_signal")
_TESTED = re.compile(rb"""has_(?:method|signal)\s*\(\s*&?["']([^"'\n]+)""")
_TESTED_BY_IN = re.compile(rb"""["']([\w\x80-\xff]+)["']\s+(?:not\s+)?in\b""")


class ByName(NamedTuple):
    """A method or a signal that is named by a string."""

    receiver: Value
    name: str
    kind: str


class OnNode(NamedTuple):
    path: str
    name: str
    kind: str


class OnResource(NamedTuple):
    script: Link
    engine_class: str
    name: str


Claim = Dotted | ByName | OnNode | OnResource


def claims_of_script(source: GDScript) -> Iterator[tuple[Claim, Spanned]]:
    guards = (*_TESTED.findall(source.code), *_TESTED_BY_IN.findall(source.code))
    tested = {name.decode(errors="replace") for name in guards}
    for dotted, offset in source.member_uses():
        if not tested.isdisjoint(dotted.names):
            dotted = dotted._replace(
                names=tuple(takewhile(lambda n: n not in tested, dotted.names))
            )
        yield dotted, Span(offset, offset)
    yield from (each for each in _by_name(source) if each[0].name not in tested)


def _by_name(source: GDScript) -> Iterator[tuple[ByName, Spanned]]:
    def takes_a_string(name: Span) -> bool:
        return source.code[name.end_byte :][:8].lstrip(b"(&\n\t ").startswith((b'"', b"'"))

    for call in source.calls(*_METHOD_BY_NAME, *_SIGNAL_BY_NAME, where=takes_a_string):
        if call.arguments and (name := source.literal(call.arguments[0])):
            kind = "method" if call.name in _METHOD_BY_NAME else "signal"
            yield ByName(source.receiver_of(call), name, kind), call.arguments[0]
    for call in source.calls("Callable"):
        if len(call.arguments) == 2 and (name := source.literal(call.arguments[1])):
            receiver = source.value(call.expression.arguments[0])
            yield ByName(receiver, name, "method"), call.arguments[1]


def claims_of_scene(source: Resource) -> Iterator[tuple[Claim, Spanned]]:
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


def _set_in(source: Resource, section: Section) -> list[str]:
    """A name with a `/` is metadata, or one that the engine makes up."""
    return [
        n
        for n in source.properties(section)
        if n.isidentifier() and n not in ("script", "__meta__")
    ]
