"""Expressions, which look the same in every language."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sdscan.model.places import Span, as_span

if TYPE_CHECKING:
    from tree_sitter import Node

_STEPS = ("member", "call", "index")


class Expr:
    """A view of one expression, grouped as the language groups it. Brackets leave no trace.

    | `kind` | `name` | `operands` |
    |---|---|---|
    | `name` | the word | |
    | `member` | the word after the dot | what is before the dot |
    | `call`, `index` | | what is before the bracket, then what is inside |
    | `unary`, `binary`, `assignment` | the operator; `!`, `&&` and `||` as words | in order |
    | `ternary` | | the value, the condition, the other value |
    | `keyword` | the argument's name | its value |
    | `literal` | its type, such as `int`; `null` for `None` too | |
    | `node_path` | | |
    | `array`, `tuple`, `set`, `dictionary`, `pair` | | the items |
    | `lambda` | | |
    | `other` | | the expressions in it |
    """

    __slots__ = (
        "_more", "_operands", "at", "bracketed", "end_byte", "holder", "kind", "name", "node",
        "start_byte",
    )  # fmt: skip

    def __init__(self, kind: str, name: str, node: Node, operands: list[Expr]) -> None:
        self.kind = kind
        self.name = name
        self.node = node  # of its own token: the word, operator or brackets, or else all of it
        self.at = as_span(own := node.byte_range)  # where its own token stands
        start, end = own
        self.bracketed: Span | None = None  # with the brackets around it, if it has any
        self.holder: Expr | None = None  # the operator, member, call or index that it is part of
        self._operands = operands
        self._more: Callable[[Node], list[Expr]] | None = None
        for operand in operands:
            operand.holder, outer = self, operand.bracketed or operand
            start = min(start, outer.start_byte)
            end = max(end, outer.end_byte)
        self.start_byte: int = start
        self.end_byte: int = end

    def with_more(self, read: Callable[[Node], list[Expr]]) -> Expr:
        """What stands inside its brackets is read when it is first asked for."""
        self._more = read
        return self

    @property
    def operands(self) -> list[Expr]:
        """Its parts, as the table gives them."""
        if self._more:
            self._operands += self._more(self.node)
            self._more = None
        return self._operands

    @property
    def receiver(self) -> Expr | None:
        """Of a member, call or index: what stands before the dot or the bracket."""
        return self._operands[0] if self.kind in _STEPS else None

    @property
    def arguments(self) -> list[Expr]:
        """Of a call or index: what stands inside the brackets."""
        return self.operands[1:] if self.kind in _STEPS else []

    def followed_by(self, kind: str) -> Expr | None:
        """The member, call or index that is taken of it, if it is of that `kind`."""
        holder = self.holder
        is_taken = holder and holder.kind == kind and holder.receiver is self
        return holder if is_taken and not self.bracketed else None

    def walk(self) -> Iterator[Expr]:
        """Itself and every expression in it, in order. A lambda's body is not entered."""
        pending = [self]
        while pending:
            yield (expression := pending.pop())
            pending += reversed(expression.operands)
