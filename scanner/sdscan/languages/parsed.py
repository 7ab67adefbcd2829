"""A source that has syntax trees."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from sdscan.errors import ScanError
from sdscan.languages.lazy import cached_property
from sdscan.languages.lexical import blank, inside_quotes, is_word, vocabulary, word_offsets
from sdscan.languages.source import Source
from sdscan.languages.structure import Unread
from sdscan.model.places import Span, span_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.expr import Expr
    from sdscan.languages.expressions import Expressions
    from sdscan.languages.grafts import Grafts
    from sdscan.languages.parsing import Grammar

_STRING_TYPES = ("String", "StringName", "NodePath", "str")
_SEARCHES_PER_INDEX = 10  # they take as long as it does to list all of a file's words
_TOP_LEVEL = rb"(?m)^(?=(?:static|func|var|const|signal|enum|class|async|def|import|from)\s)"


class Parsed(Source):
    """Parsed on first use. Read text with `text(node)`: `node.text` shows a doctored copy."""

    grammar: ClassVar[Grammar]
    _grafts: Grafts | None = None  # once a repaired copy is in use
    _searches = 0

    def parser_input(self) -> bytes:
        """For the engine: the copy of `code` that the parser is given."""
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
        starts = sorted(
            {0, *(found.start() for found in re.finditer(_TOP_LEVEL, self._repaired.masked))}
        )
        parts = zip(starts, [*starts[1:], len(self.data)], strict=True)
        return [self.parse(Span(*part)) for part in parts]

    def parse(self, part: Span | None) -> Node:
        """A part of the file, or all of it; repaired, if that is the only way to read it."""
        root = self._parse_code(self._checked_input, part)
        if not root.has_error:
            return root
        return self._parse_repaired(part) or root

    def _parse_repaired(self, part: Span | None) -> Node | None:
        if (repaired := self._parse_code(self._repaired.masked, part)).has_error:
            return None
        self._repaired.plant(part or Span(0, len(self.data)), self._parse_code)
        self._grafts = self._repaired
        return repaired

    def _parse_code(self, code: bytes, part: Span | None) -> Node:
        if not part:
            return self.grammar.parse(code)
        from tree_sitter import Range

        points = map(self._point, part)
        return self.grammar.parse(code, Range(next(points), next(points), *part))

    def _point(self, offset: int) -> tuple[int, int]:
        row = self.line_at(offset) - 1
        return row, offset - self.line_starts[row]

    @cached_property
    def _checked_input(self) -> bytes:
        from sdscan.languages.parsing import check_indentation

        check_indentation(self.data)
        return self.parser_input()

    @cached_property
    def _repaired(self) -> Grafts:
        from sdscan.languages.grafts import Grafts

        code = blank(self._checked_input, self.opaque_strings(), b"_")
        return Grafts(self.grammar.repaired(code), self.grammar.find_grafts)

    @cached_property
    def unread(self) -> list[Unread]:
        from sdscan.languages.parsing import first_error

        cause = "the grammar does not know this code"
        broken = [
            Unread(first_error(tree), tree, cause) for tree in self._all_trees if tree.has_error
        ]
        return self.conflict() or broken

    def node_at(self, start: int, end: int) -> Node | None:
        """The smallest named node that covers the bytes from `start` to `end`."""
        trees = self.trees
        if self._grafts and (graft := self._grafts.tree_at(start, end)):
            return graft.named_descendant_for_byte_range(start, end)
        tree = trees[0] if len(trees) == 1 else trees[bisect_right(self._tree_starts, start) - 1]
        return tree.named_descendant_for_byte_range(start, end)

    @cached_property
    def _tree_starts(self) -> list[int]:
        return [tree.start_byte for tree in self.trees]

    @property
    def _all_trees(self) -> list[Node]:
        trees = self.trees
        return [*trees, *self._grafts.trees.values()] if self._grafts else trees

    def is_graft(self, node: Node) -> bool:
        """For the engine: whether a node was parsed apart, to bridge a gap in the grammar."""
        return self._grafts is not None and span_of(node) in self._grafts.trees

    def statements_in(self, body: Node) -> list[Node]:
        """The children of a block as the source has them, whatever a repair put in their place."""
        if not self._grafts:
            return body.named_children
        return [
            self._grafts.unmasked(node)
            for node in body.named_children
            if self.kind_of(node) != "pass" or self.text(node) == "pass"
        ]

    def expression(self, node: Node) -> Expr:
        """The expression that a whole argument, value or condition is."""
        return self._expressions.of(node)

    def expression_at(self, offset: int) -> Expr | None:
        """The expression whose own word, operator or literal begins at `offset`."""
        known = self._expressions.by_offset
        if offset not in known and (node := self.node_at(offset, offset + 1)):
            self._expressions.read_around(node)
        return known.get(offset)

    @cached_property
    def _expressions(self) -> Expressions:
        from sdscan.languages.expressions import Expressions

        def unmasked(node: Node) -> Node:
            return self._grafts.unmasked(node) if self._grafts else node

        return Expressions(self.grammar.syntax, self.data, unmasked)

    def literal(self, node: Node) -> str | None:
        """What stands between the quotes, if `node` is one plain string literal."""
        return self._between_quotes(node) if self.kind_of(node) == "string" else None

    def string_value(self, expression: Expr) -> str | None:
        """As `literal`, for an expression. A `^"path"` counts too."""
        is_string = expression.kind == "literal" and expression.name in _STRING_TYPES
        return self._between_quotes(expression.node) if is_string else None

    def _between_quotes(self, node: Node) -> str | None:
        if any(self.kind_of(part) in ("interpolation", "string") for part in node.named_children):
            return None
        written = self.data[node.start_byte : node.end_byte].lstrip(b"&^bfrtuBFRTU")
        start, end = inside_quotes(written, Span(0, len(written)))
        return written[start:end].decode(errors="replace")

    def kind_of(self, node: Node) -> str:
        """A node's kind by a name that all languages share, such as `if`; else `other`."""
        return self.grammar.kinds[node.kind_id]

    def nodes(self, *types: str) -> Iterator[Node]:
        """Every node of one of the grammar's own `types`. This visits the whole tree."""
        pending = self._all_trees[::-1]
        while pending:
            node = pending.pop()
            if node.type in types:
                yield node
            pending += node.named_children[::-1]

    def _offsets_of(self, word: bytes) -> Iterable[int]:
        """Rules ask for dozens of words, of which a file has few."""
        self._searches += 1
        if self._searches > _SEARCHES_PER_INDEX and word not in self._vocabulary and is_word(word):
            return ()
        return word_offsets(self.code, word)

    @cached_property
    def _vocabulary(self) -> set[bytes]:
        return vocabulary(self.code)

    def words(self, word: str) -> Iterator[tuple[Span, Node]]:
        """Each whole occurrence of a name or keyword outside comments, and the node around it."""
        encoded = word.encode()
        for start in self._offsets_of(encoded):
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

        from sdscan.languages.queries import compile_query, predicate_holds

        holds = partial(predicate_holds, self.text)
        query = compile_query(self.grammar.language, text)
        for tree in self._all_trees:
            # Queries can run without end on a tree with errors.
            for part in tree.named_children if tree.has_error else [tree]:
                if not part.has_error:
                    yield from (captures for _, captures in QueryCursor(query).matches(part, holds))

    def query_fault(self, text: str) -> str | None:
        """Why `text` is not a query that can report something in this language, if it is not."""
        from sdscan.languages.queries import compile_query

        try:
            query = compile_query(self.grammar.language, text)
        except ScanError as error:
            return str(error)
        names = map(query.capture_name, range(query.capture_count))
        return (
            None
            if any(not name.startswith("_") for name in names)
            else "it has no capture, such as `@it`"
        )
