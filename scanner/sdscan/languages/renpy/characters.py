"""What Ren'Py refuses before it reads any statement: tabs, stray signs and uneven indents."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sdscan.languages.renpy.lines import STRING, Statement
from sdscan.languages.renpy.slips import Slip
from sdscan.model.places import Span

_NEXT_SIGN = rb"(?:[^\"'`()\[\]{}\\\x00-\x09\x0b-\x1f\x7f]++|\\\n|%s)*+(\t[ \t]*+|.)" % STRING
_OPENING_OF = {b")": b"(", b"]": b"[", b"}": b"{"}


def stray_characters(code: bytes, start: int) -> Iterator[Slip]:
    opened: list[bytes] = []
    next_sign = re.compile(_NEXT_SIGN, re.DOTALL)
    while found := next_sign.match(code, start):
        sign, at, start = found[1], Span(*found.span(1)), found.end()
        if sign in b"([{":
            opened.append(sign)
        elif sign in _OPENING_OF:
            if not opened or opened.pop() != _OPENING_OF[sign]:
                yield Slip(at, "bracket", f"this `{sign.decode()}` closes no such bracket")
        elif sign.startswith(b"\t"):
            yield Slip(at, "tab", "Ren'Py does not allow tabs; use spaces")
        else:
            what = "a backslash that does not end its line" if sign == b"\\" else "a control code"
            yield Slip(at, "character", f"Ren'Py does not allow {what} outside a string")


def uneven_indents(lines: list[Statement], margin: int | None = 0) -> Iterator[Slip]:
    """Of the lines of one block, and of all below them."""
    for line in lines:
        margin = line.indent if margin is None else margin
        if line.indent != margin:
            message = "this line's indent matches no block that is open"
            yield Slip(Span(line.start_byte, line.end_byte), "indent", message)
            margin = line.indent
        if line.children:
            yield from uneven_indents(line.children, None)
