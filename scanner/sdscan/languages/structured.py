"""A parsed source seen as scopes, blocks and statements."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from sdscan.languages.structure import Block, Scope
from sdscan.languages.walk import Walked, add_lambdas, walk
from sdscan.model.places import Span, Spanned

if TYPE_CHECKING:
    from tree_sitter import Node


class Structured(Walked):
    file_is_class: ClassVar[bool] = False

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
    def classes(self) -> list[Scope]:
        """The classes. A GDScript file is one."""
        named = [scope for scope in self.scopes if scope.kind == "class"]
        return [self.root, *named] if self.file_is_class else named

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for scope in self.scopes for block in scope.blocks if block.statements]

    def header(self) -> list[Span]:
        """The comments and the docstring before the first member."""
        end, found = len(self.data), []
        for block in self.root.blocks:
            for node, kind in zip(block.statements, block.kinds, strict=True):
                string = node.named_child(0) if kind == "expression" else None
                if string and self.kind_of(string) == "string" and node.start_byte < end:
                    found.append(Span(string.start_byte, string.end_byte))
                elif kind not in ("extends", "class_name"):
                    end = min(end, node.start_byte)
                    break
        return sorted([*found, *(comment for comment in self.comments if comment.start_byte < end)])

    def body(self, block: Block) -> list[Node]:
        """A block's statements without its docstring."""
        statements = block.statements
        return statements[1:] if block.clause == "body" and self.docstring(block) else statements

    def docstring(self, block: Block) -> Node | None:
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
