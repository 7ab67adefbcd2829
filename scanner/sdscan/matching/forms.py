"""What an expression is, apart from how it is written: spacing, brackets, quotes, digits."""

from __future__ import annotations

import re
from contextlib import suppress

from sdscan.languages.expr import Expr
from sdscan.languages.script import Script
from sdscan.tuples import NamedTuple

_PUNCTUATION = frozenset("()[]{},;")


class Token(NamedTuple):
    """An expression without its operands."""

    kind: str
    value: str


def token_of(source: Script, expression: Expr) -> Token:
    match expression.kind:
        case "literal":
            return _literal(source, expression)
        case "node_path":
            return Token("node_path", re.sub("[\"']", "", source.text(expression)))
        case "lambda":
            return Token("lambda", source.compact(expression))
        case "other" if expression.operands:
            node = expression.node
            words = (c.type for c in node.children if not (c.is_named or c.type in _PUNCTUATION))
            return Token(node.type, " ".join(words))
        case "other":
            return Token(expression.node.type, source.compact(expression))
    return Token(expression.kind, expression.name)


def operands_of(expression: Expr) -> list[Expr]:
    return [] if expression.kind == "literal" else expression.operands


def is_same(source: Script, one: Expr, other: Expr) -> bool:
    pairs = [(one, other)]
    for left, right in pairs:
        mine, theirs = operands_of(left), operands_of(right)
        if token_of(source, left) != token_of(source, right) or len(mine) != len(theirs):
            return False
        pairs += zip(mine, theirs, strict=True)
    return True


def _literal(source: Script, literal: Expr) -> Token:
    if (string := source.string_value(literal)) is not None:
        return Token("string", re.sub(r"""\\(["'])""", r"\1", string))
    text = source.compact(literal)
    with suppress(ValueError):
        if literal.name == "int":
            return Token("int", str(int(text, 10 if text.isdecimal() else 0)))
        if literal.name == "float":
            return Token("float", str(float(text)))
    return Token(literal.name, text.replace("'", '"'))
