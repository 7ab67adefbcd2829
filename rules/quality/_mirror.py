"""Finds operators that have the same call-free expression on both sides.

Operands are read from tokens: the GDScript grammar ends the right one early in `a.b.c == a.b.c`.
"""

import re
from collections.abc import Iterator, Sequence

from sdscan import Script, Span

_STRING = rb""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TOKEN = rb"(?s)%s|[\w\x80-\xff]++|[=!<>]=|&&|\|\||<<|>>|->|\\\n|[^ \t]" % _STRING
_BOUNDARIES = frozenset(
    b", : ; = == != < <= > >= && || ! -> and or not if elif else while in is as return assert for "
    b"when match yield lambda".split()
) | {b"\n"}
_REACH = 400  # bytes on each side, when an operand may go on over several lines
FIRST_WORD = rb"[\s\\(]*+(?=([-$%\w.\x80-\xff]++))"


def mirrored(source: Script, operators: re.Pattern[bytes]) -> Iterator[tuple[Span, str]]:
    """`operators` matches an operator and `FIRST_WORD`. Yields it with the operand's text."""
    code = source.code
    for found in operators.finditer(code):
        start = found.start()
        # Most operators fall here: the right side's first word is nowhere near on the left.
        before = code.rfind(found[1], max(start - _REACH, 0), start)
        if before >= 0 and (code.find(b"\n", before, start) < 0 or _is_wrapped(code, start)):
            operator = Span(start, start + len(found[0].rstrip(b" \t\n\\(")))
            if operand := _same_operand(source, operator):
                yield operator, operand


def _is_wrapped(code: bytes, offset: int) -> bool:
    line_start = code.rfind(b"\n", max(offset - _REACH, 0), offset)
    first = code[line_start + 1 : offset + 1].lstrip()[:1]
    return first in b".)]=!<>+-*/" or code[max(line_start - 1, 0)] in b"\\+-*/."


def _same_operand(source: Script, operator: Span) -> str | None:
    node = source.node_at(*operator)
    if node is None or not any(word in node.type for word in ("assignment", "_operator")):
        return None
    while (outer := node.parent) and _is_expression(outer.type, outer.start_byte, operator):
        node = outer
    first, last = (
        max(node.start_byte, operator[0] - _REACH),
        min(node.end_byte, operator[1] + _REACH),
    )
    left = _operand(re.findall(_TOKEN, source.code[first : operator.start_byte])[::-1], b")]}")
    right = _operand(re.findall(_TOKEN, source.code[operator.end_byte : last]), b"([{")
    left, right = _bare(left[::-1]), _bare(right)
    has_call = any(
        b == b"(" and re.search(rb"[\w)\]\x80-\xff]$", a)
        for a, b in zip(left, left[1:], strict=False)
    )
    is_literal = len(left) == 1 and re.match(rb"""[\d"']|(?i:true|false|null|none)$""", left[0])
    if left != right or has_call or is_literal or b"await" in left:
        return None
    return b"".join(left).decode(errors="replace")


def _is_expression(kind: str, start: int, operator: Span) -> bool:
    chained = kind in ("attribute", "subscript", "call") or kind.endswith("_operator")
    return chained and start > operator.start_byte - _REACH


def _operand(tokens: Sequence[bytes], opening: bytes) -> list[bytes]:
    taken, depth = [], 0
    for token in tokens:
        if token in b"()[]{}":
            depth += 1 if token in opening else -1
        if token.endswith(b"\n"):
            continue
        if depth < 0 or (not depth and token in _BOUNDARIES):
            break
        taken.append(token)
    return taken


def _bare(tokens: list[bytes]) -> list[bytes]:
    is_bracketed = (
        tokens[:1] == [b"("] and tokens.index(b")") == len(tokens) - 1 if b")" in tokens else False
    )
    return tokens[1:-1] if is_bracketed else tokens
