"""Finds operators that have the same call-free expression on both sides."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sdscan import Expr, Script

FIRST_WORD = rb"[\s\\(]*+(?=([-$%\w.\x80-\xff]++))"

_REACH = 400  # bytes to look back, when an operand may go on over several lines


def mirrors(
    source: Script, operators: re.Pattern[bytes], where: Callable[[int], bool] | None = None
) -> Iterator[Expr]:
    """`operators` matches an operator and `FIRST_WORD`. `where` drops some by their offset."""
    for offset in filter(where, sorted(set(_suspects(source, operators)))):
        operation = source.expression_at(offset)
        if operation and len(operation.operands) == 2 and _is_same(source, *operation.operands):
            yield operation


def _suspects(source: Script, operators: re.Pattern[bytes]) -> Iterator[int]:
    """The few operators whose right side begins with a word that also stands on their left."""
    code = source.code
    for at in source.code_spans():
        for found in operators.finditer(code, at.start_byte, at.end_byte):
            start = found.start()
            before = code.rfind(found[1], max(start - _REACH, at.start_byte), start)
            if before >= 0 and (code.find(b"\n", before, start) < 0 or _is_wrapped(code, start)):
                yield start


def _is_wrapped(code: bytes, offset: int) -> bool:
    earlier, _, line = code[max(offset - _REACH, 0) : offset + 1].rpartition(b"\n")
    return line.lstrip()[:1] in b".)]=!<>+-*/" or earlier[-1:] in b"\\+-*/."


def _is_same(source: Script, left: Expr, right: Expr) -> bool:
    if left.kind == "literal" or (left.kind, left.name) != (right.kind, right.name):
        return False
    if left.kind == "name":
        return True
    if any(part.kind in ("call", "lambda") or part.name == "await" for part in left.walk()):
        return False
    return source.compact(left).replace("'", '"') == source.compact(right).replace("'", '"')
