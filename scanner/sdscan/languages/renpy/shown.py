"""The text that a script shows to the player."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from sdscan.languages.lexical import inside_quotes, string_pattern
from sdscan.languages.renpy.expressions import interpolations
from sdscan.languages.renpy.reading import Reading
from sdscan.model.places import Span, as_span
from sdscan.tuples import NamedTuple

_LITERAL = re.compile(
    rb"(?:(_)\(\s*)?[ru]{0,2}(%s)(?(1)\s*\))" % string_pattern(b"\"'`"), re.DOTALL
)
_KINDS = ("IMAGE_VALUE", "SHOWN_VALUE", "SPEAKER", "TEXT", "TRANSLATED")
_NO_FIELDS = re.compile(rb"substitute[ =]+False")
_ANY_MARKUP = re.compile(rb"[\[{]")
_MARKUP = (re.compile(rb"\["), re.compile(rb"\{"))  # two searches for one sign each are faster


class Shown(NamedTuple):
    """A piece of text that a Ren'Py game shows to the player."""

    at: Span  # between its quotes
    fields: list[Span]  # the expression of each `[field]`
    has_fields: bool  # false where the script turns them off
    speaker: str = ""  # of dialogue
    original: Shown | None = None  # of a translated string


def marked_up(code: bytes, readings: list[Reading]) -> Iterator[Shown]:
    """That which holds a tag or a field."""
    starts = [each.line.start_byte for each in readings]
    signs = (found.start() for sign in _MARKUP for found in sign.finditer(code))
    for index in sorted({bisect_right(starts, offset) - 1 for offset in signs} - {-1}):
        line = readings[index].line
        if line.kind == "old" or not _ANY_MARKUP.search(code, line.start_byte, line.end_byte):
            continue
        is_new = index and line.kind == "new"
        original = next(_texts(code, readings[index - 1]), None) if is_new else None
        # The launcher translates the comments of a new project in this way too.
        if not (original and code.startswith(b"## ", original.at.start_byte)):
            yield from (each._replace(original=original) for each in _texts(code, readings[index]))


def _texts(code: bytes, reading: Reading) -> Iterator[Shown]:
    line, speaker = reading.line, ""
    end = line.block_end if reading.block == "screen" else line.end_byte
    has_fields = not _NO_FIELDS.search(code, line.start_byte, end)
    for number, (kind, at) in enumerate(reading.parts):
        is_text = kind in _KINDS and (
            kind != "IMAGE_VALUE" or (number == 1 and _shows_text(code, reading))
        )
        if is_text and (literal := _LITERAL.fullmatch(code, *at)):
            string = as_span(literal.span(2))
            fields = list(interpolations(code, string)) if has_fields else []
            yield Shown(inside_quotes(code, string), fields, has_fields, speaker)
        elif kind == "SPEAKER":
            speaker = code[slice(*at)].decode(errors="replace")


def _shows_text(code: bytes, reading: Reading) -> bool:
    return code[slice(*reading.parts[0].at)] in (b"text", b"vtext")
