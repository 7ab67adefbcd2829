"""Groups a row of operands and operators by a language's own precedence, without recursion."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sdscan.languages.expr import Expr
from sdscan.languages.syntax import Operators
from sdscan.model.places import Span
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

_OPENING = ("(", "if")  # nothing is grouped past these until their closing word comes
_HAVE_A_TOKEN = frozenset(
    "array binary call dictionary index literal member name node_path set ternary unary".split()
)


class _Waiting(NamedTuple):
    word: str
    node: Node
    rank: int
    operands: int


class Grouping:
    """Takes the tokens of one expression in order. Those of broken code still give a result."""

    def __init__(self, operators: Operators, by_offset: dict[int, Expr]) -> None:
        self._operators = operators
        self._by_offset = by_offset
        self._operands: list[Expr] = []
        self._waiting: list[_Waiting] = []
        self._last_comparison: dict[Expr, Expr] = {}
        self.wants_operand = True

    def operand(self, expression: Expr) -> None:
        if not self.wants_operand:
            self.operator("", expression.node)
        self._push(expression)

    def suffix(self, kind: str, name: str, node: Node) -> Expr:
        """A member, a call or an index, after an operand."""
        return self._push(Expr(kind, name, node, [self._operands.pop()]))

    def operator(self, word: str, node: Node) -> None:
        if word == ")":
            self._close_bracket(node)
        elif self.wants_operand:
            self._waiting.append(_Waiting(word, node, self._operators.prefix.get(word, 0), 1))
        elif word == "else" and (condition := self._group_up_to("if")):
            self._wait(condition._replace(word="else", operands=3))
        else:
            rank = self._operators.infix.get(word, 0)
            self._group_tighter_than(rank + 1 if word in self._operators.right_to_left else rank)
            self._wait(_Waiting(word, node, rank, 2))

    def result(self, node: Node) -> Expr:
        self._fill_gap(node)
        while self._waiting:
            self._group()
        return self._operands[0]

    def _push(self, expression: Expr) -> Expr:
        self._operands.append(expression)
        if expression.kind in _HAVE_A_TOKEN:
            # The node of Python's index is all of it, with the bracket as its second child.
            is_whole = (
                expression.kind == "index" and expression.at.start_byte == expression.start_byte
            )
            token = (expression.node.child(1) if is_whole else None) or expression.at
            self._by_offset.setdefault(token.start_byte, expression)
        self.wants_operand = False
        return expression

    def _wait(self, operator: _Waiting) -> None:
        self._waiting.append(operator)
        self.wants_operand = True

    def _fill_gap(self, node: Node) -> None:
        if self.wants_operand:
            self._operands.append(Expr("other", "", node, []))
            self.wants_operand = False

    def _close_bracket(self, node: Node) -> None:
        self._fill_gap(node)
        if opening := self._group_up_to("("):
            self._operands[-1].bracketed = Span(opening.node.start_byte, node.end_byte)

    def _group_up_to(self, word: str) -> _Waiting | None:
        while self._waiting and self._waiting[-1].word != word:
            self._group()
        return self._waiting.pop() if self._waiting else None

    def _group_tighter_than(self, rank: int) -> None:
        while self._waiting and (last := self._waiting[-1]).word not in _OPENING:
            if last.rank < rank and last.word not in self._operators.take_a_type:
                return
            self._group()

    def _group(self) -> None:
        word, node, _, count = self._waiting.pop()
        operands = [self._operands.pop() for _ in range(count)][::-1]
        if count == 2 and word in self._operators.chained:
            self._push(self._comparison(word, node, *operands))
        elif count == 3:
            self._push(Expr("ternary", "", node, operands))
        else:
            self._push(Expr("unary" if count == 1 else "binary", word, node, operands))

    def _comparison(self, word: str, node: Node, left: Expr, right: Expr) -> Expr:
        if left.bracketed or not (earlier := self._last_comparison.get(left)):
            whole = link = Expr("binary", word, node, [left, right])
        else:
            link = Expr("binary", word, node, [earlier.operands[-1], right])
            self._by_offset[node.start_byte] = link
            whole = Expr("binary", "and", node, [left, link])
        self._last_comparison[whole] = link
        return whole
