"""Puts plain characters in the place of tabs and full-width ones, where that has one meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, cast

import sdscan  # its Ren'Py reader loads only when a name of it is used
from sdscan import Edit, Span

if TYPE_CHECKING:
    from sdscan import RenPy, Statement

_TAB_WIDTHS = (4, 8, 2)
_OF_LAYOUT = ("block", "branch", "indent")
_PLAIN_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""


@lru_cache(maxsize=1)
def without_tabs(script: RenPy) -> list[Edit]:
    """Only if every width of a tab at which the file loads gives the same blocks."""
    tabs = [slip.at for slip in script.slips() if slip.kind == "tab"]
    by_shape: dict[tuple[int, ...], list[Edit]] = {}
    for width in _TAB_WIDTHS if script.document else ():
        edits = [Edit(at, _spaces(script, at, width)) for at in tabs]
        assert script.document
        spaced = cast("RenPy", sdscan.open_source(script.path, script.document.apply(edits)))
        if not any(slip.kind in _OF_LAYOUT for slip in spaced.slips()):
            top = [line for line in spaced.statements if not line.parent]
            by_shape.setdefault(_shape(top), edits)
    return next(iter(by_shape.values())) if len(by_shape) == 1 else []


def _spaces(script: RenPy, tabs: Span, width: int) -> str:
    line = script.line_span(script.line_at(tabs.start_byte))
    before = script.text(Span(line.start_byte, tabs.start_byte))
    return " " if before.strip() else (before + script.text(tabs)).expandtabs(width)[len(before) :]


def _shape(lines: list[Statement]) -> tuple[int, ...]:
    return tuple(n for line in lines for n in (len(line.children), *_shape(line.children)))


def without_wide_characters(script: RenPy, at: Span) -> list[Edit]:
    line = script.line_span(script.line_at(at.start_byte))
    text = script.code[slice(*line)].decode()
    if re.match(r" *[\u3000\xa0]", text) or (spoken := _curly_string(text)) is None:
        return []  # how deep such an indent is meant to be is not known
    return list(_plain(text, spoken, line.start_byte))


def _curly_string(text: str) -> range | None:
    """What stands between a line's curly quotes; `None` if they do not enclose one string."""
    bare = re.sub(_PLAIN_STRING, lambda found: "_" * len(found[0]), text)
    if not (quotes := [found.start() for found in re.finditer('[“”＂"]', bare)]):
        return None if re.search("[‘’]", bare) else range(0)
    inner = text[quotes[0] + 1 : quotes[-1]]
    is_one = len(quotes) > 1 and not re.search(r'["\\＂]|^[^“]*”', inner)
    return range(quotes[0] + 1, quotes[-1]) if is_one else None


def _plain(text: str, spoken: range, offset: int) -> Iterator[Edit]:
    strings = [range(*found.span()) for found in re.finditer(_PLAIN_STRING, text)]
    for index, character in enumerate(text):
        end = offset + len(character.encode())
        if character in sdscan.PLAIN_FOR_WIDE and not any(
            index in each for each in (spoken, *strings)
        ):
            yield Edit(Span(offset, end), sdscan.PLAIN_FOR_WIDE[character])
        offset = end
