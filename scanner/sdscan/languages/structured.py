"""A parsed source seen as scopes, blocks and statements."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import TYPE_CHECKING, ClassVar

from sdscan.languages.lazy import cached_property
from sdscan.languages.structure import Block, Scope
from sdscan.languages.walk import Walked, add_lambdas, walk
from sdscan.model.places import Span, Spanned

if TYPE_CHECKING:
    from tree_sitter import Node

_PREAMBLE = ("extends", "class_name")
_TABLES = ("array", "dictionary", "enumerator_list", "list", "set")
_MAY_OPEN_TABLE = rb"[\[{](?![^\[\]{},]*+[\]}])"  # not a bracket that closes before any comma
_ROWS_ON_A_LINE = 4  # a literal with more counts as a table


class Structured(Walked):
    file_is_class: ClassVar[bool] = False  # true of GDScript

    @cached_property
    def root(self) -> Scope:
        root = Scope("file", "", Span(0, len(self.data)), Span(0, 0))
        for tree in self.trees:
            walk(self, Block(root, "body", tree, tree, 0))
        add_lambdas(self, root)
        return root

    @cached_property
    def functions(self) -> list[Scope]:
        """The named functions, at any depth."""
        return [scope for scope in self.scopes if scope.kind == "function"]

    @cached_property
    def routines(self) -> list[Scope]:
        """The functions, and the code that is in none: accessors, and lambdas that members hold."""
        return [
            scope
            for scope in self.scopes
            if scope.kind in ("function", "accessor")
            or (scope.kind == "lambda" and self.file_is_class and scope.parent in self.classes)
        ]

    def amount_of_code(self, scope: Scope) -> int:
        """Its statements and the rows of its tables. No comment and no line break changes it."""
        scopes, amount = [scope], 0
        for each in scopes:
            scopes += each.children
            for block in each.blocks:
                amount += len(self.body(block))
            amount -= sum(len(each.statements.get(kind, ())) for kind in _PREAMBLE)
        for bracket in re.compile(_MAY_OPEN_TABLE).finditer(
            self.code, scope.start_byte, scope.end_byte
        ):
            if (node := self.node_at(*bracket.span())) and node.type in _TABLES:
                rows = sum(not row.is_extra for row in node.named_children)
                amount += max(rows - _ROWS_ON_A_LINE, 0)
        return amount

    @cached_property
    def classes(self) -> list[Scope]:
        """The classes. A GDScript file is one."""
        named = [scope for scope in self.scopes if scope.kind == "class"]
        return [self.root, *named] if self.file_is_class else named

    @cached_property
    def blocks(self) -> list[Block]:
        """Every block that holds a statement."""
        return [block for scope in self.scopes for block in scope.blocks if block.statements]

    def header(self) -> list[Span]:
        """The comments and the docstring before the first member."""
        end, found = len(self.data), []
        for block in self.root.blocks:
            for node, kind in zip(block.statements, block.kinds, strict=True):
                string = node.named_child(0) if kind == "expression" else None
                if string and self.kind_of(string) == "string" and node.start_byte < end:
                    found.append(Span(string.start_byte, string.end_byte))
                elif kind not in _PREAMBLE:
                    end = min(end, node.start_byte)
                    break
        comments = [comment for comment in self.comments if comment.start_byte < end]
        return sorted([*found, *self._less_first_members(comments, end)])

    def _less_first_members(self, comments: list[Span], end: int) -> list[Span]:
        """Comments that lead the first member are its own, unless they open the file."""
        if end == len(self.data) or not self.file_is_class:
            return comments
        line = first = self.line_at(end)
        while line > 1 and self._only_leads(line - 1):
            line -= 1
        above = self.data[: self.line_span(line).start_byte]
        is_set_apart = above.strip() and not self.text(self.line_span(line - 1)).strip()
        return (
            [c for c in comments if c.start_byte < len(above)]
            if is_set_apart and line < first
            else comments
        )

    def body(self, block: Block) -> list[Node]:
        """A block's statements without its docstring."""
        statements = block.statements
        return statements[1:] if block.clause == "body" and self.docstring(block) else statements

    def docstring(self, block: Block) -> Node | None:
        """The string that opens a block, if one does."""
        if block.kinds[:1] != ["expression"]:
            return None
        string: Node | None = block.statements[0].named_child(0)
        return string if string and self.kind_of(string) == "string" else None

    def in_loop(self, at: Spanned) -> bool:
        """Whether `at` runs once for each round of a loop in its own function."""
        start = at.start_byte
        loops = self._loops[self.scope_at(start)]
        index = bisect_right(loops, (start, len(self.data))) - 1
        return index >= 0 and start < loops[index].end_byte

    @cached_property
    def _loops(self) -> _LoopsByScope:
        return _LoopsByScope()


class _LoopsByScope(dict[Scope, list[Span]]):
    """The repeated stretches of each scope, sorted and without those inside another."""

    def __missing__(self, scope: Scope) -> list[Span]:
        repeated = sorted(
            # A `while` condition is repeated; a `for` loop's iterable is not.
            Span((block.header if block.clause == "while" else block.node).start_byte, end)
            for block in scope.blocks
            if block.clause in ("for", "while") and (end := block.node.end_byte)
        )
        outermost = self[scope] = repeated[:1]
        for loop in repeated:
            if loop.start_byte >= outermost[-1].end_byte:
                outermost.append(loop)
        return outermost
