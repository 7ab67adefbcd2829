"""Finds operators that have the same call-free expression on both sides."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sdscan import Span

REACH = 400  # bytes on each side, when an operand may go on over several lines
FIRST_WORD = rb"([\s\\(]*+)(?=([-$%\w.\x80-\xff]++))"

_STRING = rb""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TOKEN = rb"(?s)%s|\d[\w.]*+|[\w\x80-\xff]++|[=!<>]=|&&|\|\||<<|>>|->|[^\s\\]" % _STRING
_LITERAL = rb"""[\d"']|(?i:true|false|null|none)$"""


def suspects(code: bytes, operators: re.Pattern[bytes]) -> Iterator[Span]:
    """The few operators whose right side begins with a word that also stands on their left.

    `operators` matches an operator and `FIRST_WORD`.
    """
    for found in operators.finditer(code):
        start = found.start()
        before = code.rfind(found[2], start - REACH if start > REACH else 0, start)
        if before >= 0 and (code.find(b"\n", before, start) < 0 or _is_wrapped(code, start)):
            yield Span(start, found.start(1))


def _is_wrapped(code: bytes, offset: int) -> bool:
    line_start = code.rfind(b"\n", max(offset - REACH, 0), offset)
    first = code[line_start + 1 : offset + 1].lstrip()[:1]
    return first in b".)]=!<>+-*/" or code[max(line_start - 1, 0)] in b"\\+-*/."


def tokens(code: bytes) -> list[bytes]:
    return re.findall(_TOKEN, code)


def same_expression(left: list[bytes], right: list[bytes]) -> str | None:
    """The expression's text, if both sides are it and it reads a variable without a call."""
    left, right = _unbracketed(left), _unbracketed(right)
    if not left or _requoted(left) != _requoted(right) or b"await" in left:
        return None
    has_call = any(b == b"(" and re.search(rb"[\w)\]\x80-\xff]$", a) for a, b in pairwise(left))
    has_call |= any(a in (b"f", b"F") and b"(" in b for a, b in pairwise(left))
    is_literal = len(left) == 1 and re.match(_LITERAL, left[0])
    return None if has_call or is_literal else b"".join(left).decode(errors="replace")


def _unbracketed(side: list[bytes]) -> list[bytes]:
    is_bracketed = side[:1] == [b"("] and side[-1] == b")" and b")" not in side[:-1]
    return side[1:-1] if is_bracketed else side


def _requoted(side: list[bytes]) -> list[bytes]:
    return [token.replace(b"'", b'"') for token in side]
