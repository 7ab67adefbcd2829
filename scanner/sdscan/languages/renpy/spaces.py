"""Full-width and no-break spaces, which Ren'Py 8.0 to 8.5 skip where a word does not touch them."""

from __future__ import annotations

import re

from sdscan.languages.lexical import WORD, WORD_BYTES
from sdscan.languages.renpy.lines import STRING, WIDE_SPACE, WIDE_SPACES
from sdscan.model.places import Span

_NEXT_RUN = rb"(?s)(?:[^\"'`\xc2\xe3]++|%s|(?!%s).)*+(%s++)?" % (STRING, WIDE_SPACE, WIDE_SPACE)
_ONLY_SPACES = rb"(?: |%s)*+" % WIDE_SPACE
_REACH = 200  # bytes to either side, so that a long line takes no quadratic time


def wide_spaces(code: bytes) -> list[Span]:
    """Each run of them outside strings."""
    may_have_one = any(space[:1] in code and space in code for space in WIDE_SPACES)
    runs = re.finditer(_NEXT_RUN, code) if may_have_one else ()
    return [Span(*found.span(1)) for found in runs if found.lastindex]


def touches_word(code: bytes, at: Span) -> bool:
    return at.start_byte > 0 and code[at.start_byte - 1] in WORD_BYTES


def is_skipped(code: bytes, at: Span) -> bool:
    """An indent is left to `LineReader`. One after a line's first word may follow a speaker."""
    before = code[max(at.start_byte - _REACH, 0) : at.start_byte].rpartition(b"\n")[2]
    after = code[at.end_byte : at.end_byte + _REACH].partition(b"\n")[0]
    if re.fullmatch(_ONLY_SPACES, before):
        return bool(re.fullmatch(_ONLY_SPACES, after))
    if touches_word(code, at):
        return bool(re.fullmatch(WORD, before.lstrip())) and after.lstrip()[:1] in (b'"', b"'")
    return not before.endswith(b"$")  # every version strips the Python of such a line
