"""The slips in lines that each fit their form, but that the engine does not take together."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from sdscan.languages.renpy.lines import Statement
from sdscan.languages.renpy.reading import Reading
from sdscan.languages.renpy.slips import Slip, slip_of_line
from sdscan.model.places import Span
from sdscan.model.renpy import widgets
from sdscan.tuples import NamedTuple

_HAS = re.compile(rb"has\s++(\w++)")
_ONCE = re.compile(rb"\b(?:as|at|behind|zorder)\b")
_SHOWS = ("hide", "scene", "show")
_BRANCHES = ("elif", "else")
_PROPERTIES = ("STYLE_PROPERTY", "TRANSFORM_PROPERTY", "WIDGET_PROPERTY")
_PARTS_OF_TWO_SETTINGS = 4  # a name and a value each


class _Setting(NamedTuple):
    name: str
    at: Span
    line: Statement


class Misfits:
    def __init__(self, code: bytes) -> None:
        self._code = code

    def in_line(self, reading: Reading) -> Iterator[Slip]:
        """Of a line that opens no block."""
        if reading.block in ("atl", "motions"):
            yield from self._in_motions(reading)
        elif reading.block != "script" or reading.keyword == "style":
            yield from self._in_settings(self._widget_of(reading), [reading])
        elif reading.keyword in _SHOWS:
            yield from self._repeated_clauses(reading)

    def in_block(self, header: Reading, opens: str, below: list[Reading]) -> Iterator[Slip]:
        if header.keyword in _SHOWS:
            yield from self._repeated_clauses(header)
        elif opens == "menu":
            yield from _in_menu(header, below)
        elif opens == "strings":
            yield from self._in_strings(below)
        elif opens in ("screen", "style") and header.keyword not in _BRANCHES:
            yield from self._in_contents(header, below)

    def _in_strings(self, below: list[Reading]) -> Iterator[Slip]:
        for number, each in enumerate([*below, *below[-1:]] if len(below) % 2 else below):
            if not self._code.startswith((b"old", b"new")[number % 2], each.line.start_byte):
                yield slip_of_line(each.line, "pair", "each `old` needs one `new` right after it")
                return

    def _repeated_clauses(self, reading: Reading) -> Iterator[Slip]:
        """Only keywords stand between the parts of a line."""
        seen = set()
        for before, after in pairwise(reading.parts):
            for word in _ONCE.finditer(self._code, before.at.end_byte, after.at.start_byte):
                if word[0] in seen:
                    advice = "; write `at a, b`" if word[0] == b"at" else ""
                    message = f"`{word[0].decode()}` is given twice{advice}"
                    yield Slip(Span(*word.span()), "repeat", message, reading.line)
                seen.add(word[0])

    def _in_contents(self, header: Reading, below: list[Reading]) -> Iterator[Slip]:
        """After a `has`, all belongs to the widget that it names."""
        widget, settings, has_child = self._widget_of(header), [header], False
        for each in below:
            inner = self._widget_of(each)
            if inner and each.line.kind == "has":
                yield from self._in_settings(widget, settings)
                yield from _misplaced_has(widget, each.line, has_child=has_child)
                widget, settings, has_child = inner, [each], False
            elif inner and widget in widgets.HOLD_NOTHING:
                yield slip_of_line(each.line, "child", f"`{widget}` cannot hold `{inner}`")
            elif inner:
                has_child = True
            elif _only_sets(each):
                settings.append(each)
        yield from self._in_settings(widget, settings)

    def _widget_of(self, reading: Reading) -> str:
        """Empty if the line is no widget."""
        line = reading.line
        if reading.block != "screen":
            return ""
        has = _HAS.match(self._code, line.start_byte) if line.kind == "has" else None
        return name if (name := has[1].decode() if has else line.kind) in widgets.WIDGETS else ""

    def _in_settings(self, widget: str, readings: list[Reading]) -> Iterator[Slip]:
        earlier: list[str] = []
        for setting in (each for reading in readings for each in self._settings(reading)):
            name, at, line = setting
            if name in earlier:
                yield Slip(at, "repeat", f"`{name}` is given twice", line)
            elif widget and not widgets.takes(widget, name):
                is_of_its_text = widgets.takes(widget, "text_size") and widgets.takes("text", name)
                advice = f"; write `text_{name}`" if is_of_its_text else ""
                yield Slip(at, "property", f"`{widget}` has no property `{name}`{advice}", line)
            elif widget:
                yield from _conflict(setting, earlier)
            earlier.append(name)

    def _in_motions(self, reading: Reading) -> Iterator[Slip]:
        """A comma may begin another step, and a spline is not compared."""
        written = self._code[reading.line.start_byte : reading.line.end_byte]
        if len(reading.parts) < _PARTS_OF_TWO_SETTINGS or b"knot" in written:
            return
        earlier: list[str] = []
        for before, (kind, at) in zip([None, *reading.parts], reading.parts, strict=False):
            if before and b"," in self._code[before.at.end_byte : at.start_byte]:
                earlier = []
            if kind == "TRANSFORM_PROPERTY":
                name = self._code[slice(*at)].decode()
                yield from _conflict(_Setting(name, at, reading.line), earlier)
                earlier.append(name)

    def _settings(self, reading: Reading) -> Iterator[_Setting]:
        for part in reading.parts:
            if part.kind in _PROPERTIES:
                yield _Setting(self._code[slice(*part.at)].decode(), part.at, reading.line)


def _conflict(setting: _Setting, earlier: list[str]) -> Iterator[Slip]:
    if other := next((each for each in earlier if widgets.overlap(each, setting.name)), None):
        message = f"`{setting.name}` sets what `{other}` has already set"
        yield Slip(setting.at, "conflict", message, setting.line)


def _only_sets(reading: Reading) -> bool:
    first = reading.parts[0] if reading.parts else None
    is_property = first and first.kind in _PROPERTIES
    return bool(first and is_property and first.at.start_byte == reading.line.start_byte)


def _misplaced_has(widget: str, line: Statement, *, has_child: bool) -> Iterator[Slip]:
    if widget and widget not in widgets.HOLD_ONE:
        yield slip_of_line(line, "child", f"`has` cannot stand in `{widget}`")
    elif widget and has_child:
        yield slip_of_line(line, "child", f"`has` must come before the children of `{widget}`")


def _in_menu(header: Reading, below: list[Reading]) -> Iterator[Slip]:
    if not any(each.line.children for each in below):
        yield slip_of_line(header.line, "block", "this menu has no choice")
        return
    lines = [each for each in below if not (each.keyword or each.line.children)]
    lines = [each for each in lines if each.line.end_byte - each.line.start_byte > len('""')]
    if len(lines) > 1 and any(each.parts[0].kind == "SPEAKER" for each in lines):
        message = "a menu with a line of dialogue can have no other, and no caption"
        yield slip_of_line(lines[1].line, "menu", message)
