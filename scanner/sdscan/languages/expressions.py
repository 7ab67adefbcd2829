"""Reads expressions from a syntax tree.

The grammars do not group as their languages do: GDScript's gives `x + a.b.c()` the shape of
`(x + a.b).c()`, and `not a == b` that of `(not a) == b`. So only the order of the tokens is taken
from the tree, and `precedence.py` groups them again.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sdscan.languages.expr import Expr
from sdscan.languages.precedence import Grouping
from sdscan.languages.syntax import Syntax
from sdscan.model.places import Span

if TYPE_CHECKING:
    from tree_sitter import Node

_AS_WORDS = {"!": "not", "&&": "and", "||": "or"}
_TWO_WORDS = ("is not", "not in")
_WORD = re.compile(rb"[a-z]+")


class Expressions:
    """Of one source. Each run of operators is read once, when a part of it is asked for."""

    def __init__(self, syntax: Syntax, data: bytes, unmasked: Callable[[Node], Node]) -> None:
        self._syntax = syntax
        self._data = data
        self._unmasked = unmasked
        self._runs: dict[Node, Expr] = {}
        self.by_offset: dict[int, Expr] = {}  # by the start of its own token

    def of(self, node: Node) -> Expr:
        """`node` must be a whole operand, argument or value."""
        if (expression := self._runs.get(node)) is None:
            expression = self._runs[node] = self._read(node)
        return expression

    def read_around(self, node: Node) -> None:
        joints, brackets = self._syntax.joints, self._syntax.brackets
        while (parent := node.parent) and (kind := parent.type) in joints:
            if kind in brackets and parent.start_byte != node.start_byte:
                break  # it stands inside Python's index
            node = parent
        self.of(node)

    def _read(self, top: Node) -> Expr:
        grouping = Grouping(self._syntax.operators, self.by_offset)
        brackets, after_dot = self._syntax.brackets, False
        words: list[Node] = []
        for node, kind in self._tokens(top):
            if not node.is_named:
                if not (after_dot := kind == "."):
                    words.append(node)
                continue
            if words:
                self._pass_operators(grouping, words)
            if after_dot and not grouping.wants_operand:
                grouping.suffix("member", self._text(node), node)
            elif kind in brackets and not grouping.wants_operand:
                grouping.suffix(brackets[kind], "", node).with_more(self._arguments)
            else:
                grouping.operand(self._atom(node, kind))
            after_dot = False
        self._pass_operators(grouping, words)
        return grouping.result(top)

    def _tokens(self, top: Node) -> Iterator[tuple[Node, str]]:
        """Each with its type, which is slow to ask for."""
        joints = self._syntax.joints
        pending, opened = [top], set["Node"]()
        while pending:
            kind = (node := pending.pop()).type
            if kind not in joints or not node.is_named or (opened and node in opened):
                if not node.is_extra or node.is_error:
                    yield node, kind
            elif kind in self._syntax.brackets:  # Python's index has no node of its own
                opened.add(node)
                pending += [node, node.children[0]]
            else:
                pending += reversed(node.children)

    def _pass_operators(self, grouping: Grouping, tokens: list[Node]) -> None:
        """Pass on and forget the tokens between two operands."""
        while tokens:
            word = self._operator(first := tokens.pop(0))
            if tokens and not grouping.wants_operand and f"{word} {tokens[0].type}" in _TWO_WORDS:
                word += f" {tokens.pop(0).type}"
            grouping.operator(word, first)

    def _operator(self, token: Node) -> str:
        """A repair may have put `+` in the place of a word that the grammar refused."""
        if token.type == "+" and (word := _WORD.match(self._data, token.start_byte)):
            return word[0].decode()
        return _AS_WORDS.get(token.type, token.type)

    def _atom(self, masked: Node, written: str) -> Expr:
        if (node := self._unmasked(masked)) is not masked:
            written = node.type
        if written == "identifier":
            return Expr("name", self._text(node), node, [])
        if type_name := self._syntax.literals.get(written):
            literal = Expr("literal", type_name, node, [])
            return literal.with_more(self._fields) if node.named_child_count else literal
        match kind := self._syntax.atoms.get(written, "other"):
            case "lambda" | "node_path":
                return Expr(kind, "", node, [])
            case "keyword":
                name = self._text(node.named_children[0])
                return Expr(kind, name, node, []).with_more(self._arguments_but_first)
            case "assignment":
                return self._assignment(node)
        return Expr(kind, "", node, []).with_more(self._items)

    def _assignment(self, node: Node) -> Expr:
        operator = next((c for c in node.children if not c.is_named and "=" in c.type), node)
        sides = [node.child_by_field_name(side) for side in ("left", "right")]
        assignment = Expr("assignment", operator.type if operator != node else ":", node, [])
        if operator != node:
            assignment.at = Span(operator.start_byte, operator.end_byte)
            self.by_offset[operator.start_byte] = assignment
        return assignment.with_more(lambda _: [self.of(side) for side in sides if side])

    def _items(self, node: Node) -> list[Expr]:
        return [self.of(child) for child in node.named_children if not child.is_extra]

    def _arguments(self, node: Node) -> list[Expr]:
        if node.type == "generator_expression":
            return [self._atom(node, node.type)]
        return self._arguments_but_first(node) if node.type == "subscript" else self._items(node)

    def _arguments_but_first(self, node: Node) -> list[Expr]:
        return [self.of(child) for child in node.named_children[1:] if not child.is_extra]

    def _fields(self, string: Node) -> list[Expr]:
        """What is interpolated in a string."""
        parts = string.named_children
        parts += [inner for part in parts if part.type == "string" for inner in part.named_children]
        values = (p.child_by_field_name("expression") for p in parts if p.type == "interpolation")
        return [self.of(value) for value in values if value]

    def _text(self, node: Node) -> str:
        return self._data[node.start_byte : node.end_byte].decode("utf-8", "replace")
