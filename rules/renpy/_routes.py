"""The file stage of `renpy/unreachable-label`: where each label and screen can lead."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Fact

from ._made import pattern_of

if TYPE_CHECKING:
    from sdscan import Expr, RenPy, Statement

ALWAYS = ""  # stands for code that runs at start-up, or that anything may call
_ENTERS = ("jump", "call", "call screen", "show screen", "use")
_CALLS = ("Call", "Jump", "Replay", "Start", "call", "call_in_new_context", "call_replay", "jump")
_NAMED = re.compile(rb"""["']([\w\x80-\xff.]+)["']""")
_LINK = re.compile(rb"\{a=\w+:([\w\x80-\xff.]+)\}")


class Route(NamedTuple):
    start: str  # a label or a screen
    end: str  # a name or a pattern; with a `$` in front, whatever that variable is given
    is_computed: bool = False


class Routes(NamedTuple):
    labels: list[Fact]
    routes: list[Route]
    values: list[tuple[str, str]]  # each variable that is set, with a pattern of its value


def routes_in(script: RenPy) -> Routes:
    lines = [line for line in script.statements if line.context == "script" and line.name]
    labels = [line for line in lines if line.kind in ("label", "menu")]
    holders = _Holders(script, labels)
    routes = [
        Route(above.name, label.name)
        for above, label in pairwise(labels)
        if script.lines_before(label) is not None
    ]
    routes += [
        Route(holders.at(line.start_byte), line.name)
        for line in script.statements
        if line.kind in _ENTERS and line.name and not script.is_dead(line)
    ]
    named = (found for at in script.code_spans() for found in _NAMED.finditer(script.code, *at))
    routes += [
        holders.route(found.start(), found[1].decode(errors="replace"))
        for found in (*named, *_LINK.finditer(script.code))
    ]
    for target in _computed_targets(script):
        end = f"${target.name}" if target.kind == "name" else pattern_of(script, target)
        routes.append(holders.route(target.start_byte, end)._replace(is_computed=True))
    facts = [Fact(script.place(line.at), line.name) for line in labels if line.kind == "label"]
    return Routes(facts, list(dict.fromkeys(routes)), list(_values(script)))


class _Holders:
    def __init__(self, script: RenPy, labels: list[Statement]) -> None:
        self._script = script
        self._labels = labels

    def at(self, offset: int) -> str:
        around = self._script.scope_at(offset).outwards()
        if screen := next((scope for scope in around if scope.kind == "screen"), None):
            return screen.name
        is_init = self._script.runs_at_init(offset) or any(s.kind == "function" for s in around)
        index = bisect_right(self._labels, offset, key=lambda line: line.start_byte) - 1
        return ALWAYS if is_init or index < 0 else self._labels[index].name

    def route(self, offset: int, end: str) -> Route:
        start = self.at(offset)
        return Route(start, start.partition(".")[0] + end if end.startswith(".") else end)


def _computed_targets(script: RenPy) -> Iterator[Expr]:
    for _, _, _, parts in script.readings_of("jump", "call"):
        if parts[0].kind == "VALUE":
            yield from filter(None, [script.expression_in(parts[0].at)])
    for call in script.calls(*_CALLS):
        if call.receiver == ("" if call.name[0].isupper() else "renpy"):
            yield from call.expression.arguments[:1]


def _values(script: RenPy) -> Iterator[tuple[str, str]]:
    for line, _, _, parts in script.readings_of("define", "default"):
        if value := script.expression_in(parts[-1].at):
            yield line.name, _pattern(script, value)
    for scope in script.scopes:
        for name, declared in script.declarations(scope).items():
            for each in declared:
                is_given = each.value_node and each.kind == "variable"
                value = script.expression(each.value_node) if each.value_node and is_given else None
                yield name, _pattern(script, value) if value else "*"


def _pattern(script: RenPy, value: Expr) -> str:
    return "" if value.name == "null" else pattern_of(script, value)
