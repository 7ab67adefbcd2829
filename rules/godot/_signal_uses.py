"""The file stage of `godot/signal-arguments`: what is emitted, and what is connected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Arity, Spanned, Value

if TYPE_CHECKING:
    from sdscan import Call, Expr, GDScript, Resource

_APPENDS_SOURCE = 16  # among a connection's flags; before Godot 4.5 it marks an inherited one
_BINDS = re.compile(rb"\bbinds\s*=\s*\[(.*)\]\s*\]", re.DOTALL)
_NESTED = re.compile(rb'"(?:[^"\\]|\\.)*+"|[(\[{][^()\[\]{}"]*+[)\]}]')


class Emission(NamedTuple):
    signal: Value
    sent: int


class Connection(NamedTuple):
    signal: Value
    handler: Value | Arity  # a lambda is known by its parameters
    bound: int  # how many more arguments it gets than are sent; `unbind` makes it negative


class SceneConnection(NamedTuple):
    sender: str
    signal: str
    receiver: str
    method: str
    bound: int
    may_get_source: bool


Claim = Emission | Connection | SceneConnection


def claims_of_script(source: GDScript) -> Iterator[tuple[Claim, Spanned]]:
    for call in source.calls("emit", "emit_signal", "connect"):
        signal, arguments = _signal_of(source, call)
        if signal and call.name != "connect":
            yield Emission(signal, len(arguments)), call.at
        elif signal and arguments and "APPEND" not in source.text(call.expression):
            handler, bound = _handler(source, arguments[0])
            if handler:
                yield Connection(signal, handler, bound), arguments[0]


def _signal_of(source: GDScript, call: Call) -> tuple[Value | None, list[Expr]]:
    """The signal, and the arguments that do not name it."""
    arguments, receiver = call.expression.arguments, source.receiver_of(call)
    if call.name != "emit" and arguments and (name := source.string_value(arguments[0])):
        return receiver.member(name), arguments[1:]
    return receiver if call.name != "emit_signal" and receiver.last_word else None, arguments


def _handler(source: GDScript, callable_: Expr) -> tuple[Value | Arity | None, int]:
    bound = 0
    while callable_.kind == "call" and (callee := callable_.receiver):
        arguments = callable_.arguments
        if callee.name == "Callable" and len(arguments) == 2:
            name = source.string_value(arguments[1])
            return source.value(arguments[0]).member(name) if name else None, bound
        written = "".join(map(source.text, arguments))
        if callee.receiver and callee.name == "bind":
            bound += len(arguments)
        elif callee.receiver and callee.name == "unbind" and written.isdecimal():
            bound -= int(written)
        else:
            return None, 0
        callable_ = callee.receiver
    if callable_.kind == "lambda":
        return source.arity(callable_.node), bound
    value = source.value(callable_)
    return value if value.last_word == callable_.name else None, bound


def claims_of_scene(source: Resource) -> Iterator[tuple[Claim, Spanned]]:
    for section in source.sections("connection"):
        values = source.attribute_values(section)
        flags, unbinds = (_number(values.get(key, "")) for key in ("flags", "unbinds"))
        binds = _BINDS.search(source.code, *section.heading)
        bound = (_items_in(binds[1]) if binds else 0) - unbinds
        appends = bool(flags & _APPENDS_SOURCE)
        sender, signal, receiver, method = (
            values.get(key, "") for key in ("from", "signal", "to", "method")
        )
        yield SceneConnection(sender, signal, receiver, method, bound, appends), section.heading


def _number(written: str) -> int:
    return int(written) if written.isdecimal() else 0


def _items_in(listed: bytes) -> int:
    while (flatter := _NESTED.sub(b"_", listed)) != listed:
        listed = flatter
    return len([item for item in listed.split(b",") if item.strip()])
