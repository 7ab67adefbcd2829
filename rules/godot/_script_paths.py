"""The node paths in a script, for `godot/missing-node`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import ClassId, Place, Script, Span, Spanned

if TYPE_CHECKING:
    from sdscan import GDScript

_CALLBACKS = ("_ready", "_enter_tree", "_process", "_physics_process")
_CONDITIONAL = re.compile(rb"\b(?:if|and|or)\b")
_LONGEST_LINE = 2000  # a longer one is taken to hold a condition, since each path would search it
_LONGEST_PATH = 1000  # that a further look-up is joined to


class ScriptPath(NamedTuple):
    at: Place
    path: str
    owner: ClassId
    runs_in: str | None  # the callback that always runs it; empty for a member's value
    partner: str = "."  # the look-up that it goes on from, which is reported by itself


class _Lookup(NamedTuple):
    at: Spanned
    written: str
    start: str = ""  # the path that it goes on from

    @property
    def path(self) -> str:
        is_relative = self.start and not self.written.startswith("/")
        return f"{self.start}/{self.written}" if is_relative else self.written


def paths_in_script(source: GDScript) -> list[ScriptPath]:
    guards = source.calls("has_node", "get_node_or_null")
    tested = [
        text
        for call in guards
        for a in call.expression.arguments
        if (text := source.string_value(a))
    ]
    return [
        _script_path(source, lookup)
        for lookup in _lookups(source)
        if not any(_overlap(lookup.path, each) or _overlap(lookup.written, each) for each in tested)
    ]


def _script_path(source: GDScript, lookup: _Lookup) -> ScriptPath:
    owner, runs_in = source.class_at(lookup.at.start_byte), _always_run_by(source, lookup.at)
    return ScriptPath(source.place(lookup.at), lookup.path, owner, runs_in, lookup.start or ".")


def _overlap(path: str, other: str) -> bool:
    return f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/")


def _lookups(source: GDScript) -> Iterator[_Lookup]:
    reached: dict[Span, str] = {}
    for at, path in source.node_paths():
        reached[_span(at)] = path
        yield _Lookup(at, path)
    for call in sorted(source.calls("get_node"), key=lambda call: call.at.end_byte):
        callee, arguments = call.expression.receiver, call.expression.arguments
        start = reached.get(_span(callee.receiver)) if callee and callee.receiver else None
        start = "" if call.receiver in ("", "self") else start
        written = source.string_value(arguments[0]) if len(arguments) == 1 else None
        if written and start is not None and len(start) < _LONGEST_PATH:
            yield (lookup := _Lookup(arguments[0], written, start))
            reached[_span(call.expression)] = lookup.path


def _span(at: Spanned) -> Span:
    return Span(at.start_byte, at.end_byte)


def _always_run_by(source: Script, at: Spanned) -> str | None:
    scope = source.scope_at(at.start_byte)
    line = source.line_span(source.line_at(at.start_byte))
    if line.end_byte - line.start_byte > _LONGEST_LINE or _CONDITIONAL.search(source.code, *line):
        return None
    if scope.kind in ("file", "class"):
        return ""
    inner = (block.node for block in scope.blocks[1:])
    is_nested = any(each.start_byte <= at.start_byte < each.end_byte for each in inner)
    may_have_left = any(each.start_byte < at.start_byte for each in scope.statements["return"])
    return scope.name if scope.name in _CALLBACKS and not (is_nested or may_have_left) else None
