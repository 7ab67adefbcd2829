"""Valid code that a grammar refuses only for where it stands.

Such code is masked by a name of the same length, and parsed by itself as a graft. Readers of the
tree put the graft in the place of its mask, so it keeps its whole meaning.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sdscan.languages.lexical import blank
from sdscan.model.places import Span
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

GraftFinder = Callable[[bytes, Span], Iterator[Span]]  # the outermost ones, in order

_MOST_LEVELS = 16


class _Level(NamedTuple):
    spans: list[Span]
    code: bytes  # with the next level masked


class Grafts:
    def __init__(self, code: bytes, find: GraftFinder) -> None:
        self._levels = [_Level([Span(0, len(code))], code)]
        while len(self._levels) <= _MOST_LEVELS:
            outer = self._levels[-1].spans
            if not (inner := [found for span in outer for found in find(code, span)]):
                break
            self._levels[-1] = _Level(outer, blank(code, inner, b"_"))
            self._levels.append(_Level(inner, code))
        self.masked = self._levels.pop(0).code
        self.trees: dict[Span, Node] = {}

    def plant(self, within: Span, parse: Callable[[bytes, Span], Node]) -> None:
        """Parse those in a part of the file whose masked copy is in use."""
        for level in self._levels:
            first, last = (bisect_right(level.spans, (offset,)) for offset in within)
            self.trees |= {span: parse(level.code, span) for span in level.spans[first:last]}

    def tree_at(self, start: int, end: int) -> Node | None:
        for level in reversed(self._levels):
            index = bisect_right(level.spans, start, key=lambda span: span.start_byte) - 1
            if index >= 0 and end <= level.spans[index].end_byte:
                return self.trees.get(level.spans[index])
        return None

    def unmasked(self, node: Node) -> Node:
        """The statement or expression that `node` stands in for, or else `node`."""
        tree = self.trees.get(Span(node.start_byte, node.end_byte))
        is_mask = node.type in ("identifier", "expression_statement")
        return (tree.named_child(0) or node) if tree and is_mask else node
