"""A source that has syntax trees."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, ClassVar

from sdscan.languages.front_ends import open_source
from sdscan.languages.lexical import blank, word_offsets
from sdscan.languages.source import Source
from sdscan.languages.structure import Unread
from sdscan.model.places import Span

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

    from sdscan.languages.parsing import Grammar

_TOP_LEVEL = rb"(?m)^(?=(?:static|func|var|const|signal|enum|class|async|def|import|from)\s)"


class Parsed(Source):
    """Parsed on first use. Read text with `text(node)`: `node.text` shows a doctored copy."""

    grammar: ClassVar[Grammar]

    def parser_input(self) -> bytes:
        return self.code

    def opaque_strings(self) -> Iterable[Span]:
        """The strings that hold no code."""
        return self.strings

    def code_spans(self) -> Sequence[Span]:
        """The parts of the file that have a syntax tree."""
        return [Span(0, len(self.data))]

    @cached_property
    def trees(self) -> list[Node]:
        """The roots of the syntax trees, in order: one, unless the file is broken or mixed."""
        whole = self.parse(None)
        if not whole.has_error:
            return [whole]
        # An error can swallow all that follows it, so give each top-level member its own tree.
        starts = sorted({0, *(found.start() for found in re.finditer(_TOP_LEVEL, self._repaired))})
        parts = zip(starts, [*starts[1:], len(self.data)], strict=True)
        return [self.parse(Span(*part)) for part in parts]

    def parse(self, part: Span | None) -> Node:
        from tree_sitter import Range

        within = part and Range(self._point(part[0]), self._point(part[1]), *part)
        root = self.grammar.parse(self._checked_input, within)
        if root.has_error:
            repaired = self.grammar.parse(self._repaired, within)
            return root if repaired.has_error else repaired
        return root

    def _point(self, offset: int) -> tuple[int, int]:
        line = self.line_at(offset)
        return line - 1, offset - self.line_starts[line - 1]

    @cached_property
    def _checked_input(self) -> bytes:
        from sdscan.languages.parsing import check_indentation

        check_indentation(self.data)
        return self.parser_input()

    @cached_property
    def _repaired(self) -> bytes:
        code = blank(self._checked_input, self.opaque_strings(), b"_")
        for repair in self.grammar.repairs:
            code = repair.apply(code)
        return code

    @cached_property
    def unread(self) -> list[Unread]:
        from sdscan.languages.parsing import first_error

        cause = "the grammar does not know this code"
        broken = [Unread(first_error(tree), tree, cause) for tree in self.trees if tree.has_error]
        return self.conflict() or broken

    def node_at(self, start: int, end: int) -> Node | None:
        """The smallest named node that covers the bytes from `start` to `end`."""
        trees = self.trees
        tree = trees[0] if len(trees) == 1 else trees[bisect_right(self._tree_starts, start) - 1]
        return tree.named_descendant_for_byte_range(start, end)

    @cached_property
    def _tree_starts(self) -> list[int]:
        return [tree.start_byte for tree in self.trees]

    def kind_of(self, node: Node) -> str:
        return self.grammar.kinds[node.kind_id]

    def nodes(self, *types: str) -> Iterator[Node]:
        """Every node of one of the grammar's own `types`. This visits the whole tree."""
        pending = self.trees[::-1]
        while pending:
            node = pending.pop()
            if node.type in types:
                yield node
            pending += node.named_children[::-1]

    def words(self, word: str) -> Iterator[tuple[Span, Node]]:
        """Each whole occurrence of a name or keyword outside comments, and the node around it."""
        encoded = word.encode()
        for start in word_offsets(self.code, encoded):
            if node := self.node_at(start, start + len(encoded)):
                yield Span(start, start + len(encoded)), node

    def symbols(self, symbol: bytes, kind: str) -> Iterator[Node]:
        """Each node of `kind` that begins with `symbol`, such as the dictionaries for `{`."""
        start = self.code.find(symbol)
        while start >= 0:
            node = self.node_at(start, start + len(symbol))
            if node and self.kind_of(node) == kind and node.start_byte == start:
                yield node
            start = self.code.find(symbol, start + 1)

    def query(self, text: str) -> Iterator[dict[str, list[Node]]]:
        """The captures of each match of a tree-sitter query, outside unreadable regions."""
        from tree_sitter import QueryCursor

        query = compile_query(self.grammar.language, text)
        for tree in self.trees:
            # Queries can run without end on a tree with errors.
            for part in tree.named_children if tree.has_error else [tree]:
                if not part.has_error:
                    yield from (captures for _, captures in QueryCursor(query).matches(part))

    @staticmethod
    def query_fault(language: str, text: str) -> str | None:
        """Why `text` is not a query that can report something in `language`, if it is not."""
        from tree_sitter import QueryError

        script = open_source({"gdscript": "a.gd"}.get(language, "a.py"), b"")
        assert isinstance(script, Parsed)
        try:
            query = compile_query(script.grammar.language, text)
        except QueryError as error:
            return str(error)
        names = map(query.capture_name, range(query.capture_count))
        return None if any(name[0] != "_" for name in names) else "it has no capture, such as `@it`"


@cache
def compile_query(language: Language, text: str) -> Query:
    from tree_sitter import Query

    return Query(language, text)
