"""Reads a pattern's text into a shape, with the grammar of the language that it is used on."""

from __future__ import annotations

import re

from sdscan.errors import ScanError, Unreadable
from sdscan.languages.expr import Expr
from sdscan.languages.front_ends import open_source
from sdscan.languages.script import Script
from sdscan.matching.forms import Token, operands_of, token_of
from sdscan.tuples import NamedTuple

HOLE, REST, DOTTED = "?", "...", "dotted"  # the kinds of token that only a pattern has
HOLES = re.compile(r"""("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|#.*)|\?(\w*+)|(\.\.\.)""")

# Each is as long as what it stands for, so that a fault is shown at the right column.
_HOLE_LETTER, _REST_WORD = "\u01c3", "\u01c0" * len(REST)
_FRAMES = {"gdscript": ("a.gd", "func _():\n"), "python": ("a.py", "async def _():\n")}
_COMPOUND = ("if", "for", "while", "match", "try", "with", "function", "class", "decorated")
_LISTS = ("call", "index", "array", "tuple", "set", "dictionary")
_MOST_PARTS = 200


class Shape(NamedTuple):
    token: Token
    parts: tuple[Shape, ...] = ()

    def walk(self) -> list[Shape]:
        return [self, *(each for part in self.parts for each in part.walk())]


def read_shape(text: str, language: str) -> Shape:
    """Raises `ScanError`, with the place, unless it is one expression or simple statement."""
    source = _parsed(text.strip(), language)
    [body, *others] = [block for scope in source.functions[:1] for block in scope.blocks]
    if others or len(body.statements) != 1 or body.kinds[0] in _COMPOUND:
        raise ScanError("it must be one expression or one simple statement")
    node = body.statements[0]
    is_wrapper = node.type == "expression_statement" and node.named_child_count == 1
    expression = source.expression(node.named_children[0] if is_wrapper else node)
    if sum(1 for _ in expression.walk()) > _MOST_PARTS:
        raise ScanError(f"it has over {_MOST_PARTS} parts")
    return _shape(source, expression, may_be_rest=False)


def _parsed(text: str, language: str) -> Script:
    """As the body of a function."""
    name, opening = _FRAMES[language]
    body = "".join(f"\t{line}\n" for line in HOLES.sub(_as_name, text).split("\n"))
    try:
        source = open_source(name, (opening + body).encode())
        for unread in source.unread:
            line, column = source.position(unread.at.start_byte)
            raise ScanError(_pointed(text, line - 1, column - 1))
    except Unreadable as error:
        raise ScanError(str(error)) from error
    assert isinstance(source, Script)
    return source


def _as_name(found: re.Match[str]) -> str:
    return found[1] or (_REST_WORD if found[3] else _HOLE_LETTER + found[2])


def _pointed(text: str, line: int, column: int) -> str:
    lines = text.split("\n")
    if not 1 <= line <= len(lines):
        line, column = len(lines), len(lines[-1]) + 1
    return f"it cannot be read at column {column}\n  {lines[line - 1]}\n  {'^':>{max(column, 1)}}"


def _shape(source: Script, expression: Expr, *, may_be_rest: bool) -> Shape:
    token, operands = token_of(source, expression), operands_of(expression)
    word = "" if operands or expression.kind == "literal" else token.value
    if word == _REST_WORD and may_be_rest:
        return Shape(Token(REST, ""))
    if re.fullmatch(rf"{_HOLE_LETTER}\w*", word):
        return Shape(Token(HOLE, word.removeprefix(_HOLE_LETTER)))
    if _REST_WORD in token.value:
        raise ScanError("`...` may stand only for arguments or items")
    if _HOLE_LETTER in token.value and not (
        token.kind == "member" and token.value[0] == _HOLE_LETTER
    ):
        raise ScanError(f"`?` cannot stand inside a {token.kind.replace('_', ' ')}")
    parts = tuple(
        _shape(source, each, may_be_rest=token.kind in _LISTS and each is not expression.receiver)
        for each in operands
    )
    if token.kind == "name":
        return Shape(Token(DOTTED, token.value))
    if token.kind == "member" and token.value[0] == _HOLE_LETTER:
        return Shape(Token("member", HOLE + token.value.removeprefix(_HOLE_LETTER)), parts)
    if token.kind == "member" and parts[0].token.kind == DOTTED:
        return Shape(Token(DOTTED, f"{parts[0].token.value}.{token.value}"))
    return Shape(token, parts)


def holes_of(shape: Shape) -> set[str]:
    """The names of its named holes, and `...` if it has that."""
    names = set()
    for kind, value in (each.token for each in shape.walk()):
        if kind == REST:
            names.add(REST)
        elif kind == HOLE or (kind == "member" and value.startswith(HOLE)):
            names.add(value.removeprefix(HOLE))
    return names - {""}
