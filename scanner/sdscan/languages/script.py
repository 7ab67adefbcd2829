"""A source that holds code: what GDScript, Python and Ren'Py have in common."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, ClassVar

from sdscan.languages import open_source
from sdscan.languages.lexical import blank, inside_quotes, word_offsets
from sdscan.languages.model import Block, Call, Declaration, Reference, Scope, Span, Spanned, Unread
from sdscan.languages.source import Source

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

    from sdscan.languages.parsing import Grammar

_OPENS_CALL = re.compile(rb"\s*\(")
_TOP_LEVEL = rb"(?m)^(?=(?:static|func|var|const|signal|enum|class|async|def|import|from)\s)"


class Script(Source):
    """Parsed on first use. Read text with `text(node)`: `node.text` shows a doctored copy."""

    grammar: ClassVar[Grammar]
    lambda_word: ClassVar[str]
    file_is_class: ClassVar[bool] = False

    # What each language supplies

    def open_scopes(self, node: Node, kind: str, parent: Scope) -> tuple[Node, str, list[Block]]:
        """For the walk: the statement that `node` stands for, its kind, and the bodies it opens."""
        raise NotImplementedError

    def parameters(self, scope: Scope) -> list[Declaration]:
        """A function's parameters. Python's `self` and `cls` have the kind `receiver`."""
        raise NotImplementedError

    def variables(self, scope: Scope) -> Sequence[Spanned]:
        """The names of a function's local variables, or of a class's member variables."""
        raise NotImplementedError

    def declare(self, scope: Scope) -> Iterator[Declaration]:
        """All the names that `scope` itself introduces."""
        raise NotImplementedError

    def lookup(self, name: str, offset: int) -> tuple[Scope, Declaration] | None:
        """What `name` means at `offset`, if this file says."""
        raise NotImplementedError

    def role_of(self, word: Node, end: int) -> str | None:
        """How the dotted name from `word` to `end` is used, or `None` if it is not a use."""
        raise NotImplementedError

    def has_setter(self, owner: Scope, member: str) -> bool:
        raise NotImplementedError

    def namespace_at(self, offset: int) -> str:
        return ""

    def code_spans(self) -> Sequence[Span]:
        """The parts of the file that have a syntax tree."""
        return [Span(0, len(self.data))]

    def parser_input(self) -> bytes:
        return self.code

    def decorators(self, scope: Scope) -> list[str]:
        return []

    def untyped_variables(self, scope: Scope, typed: Container[str]) -> list[Declaration]:
        """The `var` statements of a scope whose annotation is not among `typed`."""
        return []

    # Trees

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

    def opaque_strings(self) -> Iterable[Span]:
        """The strings that hold no code."""
        return self.strings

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
        assert isinstance(script, Script)
        try:
            query = compile_query(script.grammar.language, text)
        except QueryError as error:
            return str(error)
        names = map(query.capture_name, range(query.capture_count))
        return None if any(name[0] != "_" for name in names) else "it has no capture, such as `@it`"

    # Structure

    @cached_property
    def root(self) -> Scope:
        from sdscan.languages.structure import walk

        root = Scope("file", "", Span(0, len(self.data)), Span(0, 0))
        for tree in self.trees:
            walk(self, Block(root, "body", tree, tree, 0))
        self.add_lambdas(root)
        return root

    def add_lambdas(self, root: Scope) -> None:
        from sdscan.languages.structure import walk

        named = {function.start_byte for function in root.children}
        for start in word_offsets(self.code, word := self.lambda_word.encode()):
            is_known = start in named and self.file_is_class
            node = None if is_known else self.node_at(start, start + len(word))
            if node and node.type == "lambda":
                owner = root
                while inner := _child_around(owner, node.start_byte):
                    owner = inner
                keyword = Span(node.start_byte, node.start_byte + len(self.lambda_word))
                scope = Scope("lambda", "", node, keyword, owner)
                body = node.child_by_field_name("body")
                if body and self.kind_of(body) == "block":
                    around = self.block_around(node, owner)
                    walk(self, Block(scope, "body", node, body, around.depth + 1 if around else 1))

    def block_around(self, node: Node, scope: Scope) -> Block | None:
        """The innermost of `scope`'s own blocks that holds `node`."""
        start = node.start_byte
        around = [b for b in scope.blocks if b.node.start_byte <= start < b.node.end_byte]
        return around[-1] if around else None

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
        return sorted([*found, *(comment for comment in self.comments if comment[0] < end)])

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
        return index >= 0 and start < loops[index][1]

    @cached_property
    def _loops(self) -> _LoopsByScope:
        return _LoopsByScope()

    def declarations(self, scope: Scope) -> dict[str, list[Declaration]]:
        """What `scope` itself declares, by name."""
        if scope not in self._declarations:
            by_name = self._declarations[scope] = {}
            for declaration in self.declare(scope):
                by_name.setdefault(declaration.name, []).append(declaration)
        return self._declarations[scope]

    @cached_property
    def _declarations(self) -> dict[Scope, dict[str, list[Declaration]]]:
        return {}

    # Expressions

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

    def calls(self, *names: str, where: Callable[[Span], bool] = bool) -> list[Call]:
        """The calls of functions or methods with one of `names`, in order.

        `where` drops some by the place of their name, before the cost of reading them.
        """
        from sdscan.languages.references import receiver_of

        calls = []
        for name in names:
            for start in word_offsets(self.code, encoded := name.encode()):
                at = Span(start, start + len(encoded))
                if where(at) and (arguments := self.arguments_after(at.end_byte)) is not None:
                    calls.append(Call(name, at, receiver_of(self, start).name, arguments))
        return sorted(calls, key=lambda call: call.at)

    def arguments_after(self, offset: int) -> list[Node] | None:
        """The arguments, if a call's brackets open at `offset`."""
        opening = _OPENS_CALL.match(self.code, offset)
        node = opening and self.node_at(opening.end() - 1, opening.end())
        if not (opening and node) or node.start_byte < offset:
            return None
        kind = self.kind_of(node)
        if kind == "arguments":
            return [child for child in node.named_children if not child.is_extra]
        return [node] if kind == "generator" and b"\n" not in opening[0] else None

    def literal(self, node: Node) -> str | None:
        """What stands between the quotes, if `node` is one plain string literal."""
        if self.kind_of(node) != "string" or any(
            self.kind_of(child) in ("interpolation", "string") for child in node.named_children
        ):
            return None
        written = self.data[node.start_byte : node.end_byte].lstrip(b"&^bfrtuBFRTU")
        start, end = inside_quotes(written, Span(0, len(written)))
        return written[start:end].decode(errors="replace")

    def references(
        self, words: Iterable[str] | None = None, where: Callable[[str, int], object] | None = None
    ) -> list[Reference]:
        """The uses of names, in order; with `words`, only those that may contain one of them.

        `where` drops some by their text and offset, before the cost of resolving them.
        """
        from sdscan.languages.references import find_references

        return find_references(self, words, where)

    def aliases(self) -> Mapping[str, str] | None:
        """The words of this file that stand for another name, and for which; `None` if any can."""
        return {}


class _LoopsByScope(dict[Scope, list[tuple[int, int]]]):
    """The repeated stretches of each scope, sorted and without those inside another."""

    def __missing__(self, scope: Scope) -> list[tuple[int, int]]:
        repeated = sorted(
            # A `while` condition is repeated; a `for` loop's iterable is not.
            ((block.header if block.clause == "while" else block.node).start_byte, end)
            for block in scope.blocks
            if block.clause in ("for", "while") and (end := block.node.end_byte)
        )
        outermost = self[scope] = repeated[:1]
        for loop in repeated:
            if loop[0] >= outermost[-1][1]:
                outermost.append(loop)
        return outermost


def _child_around(scope: Scope, offset: int) -> Scope | None:
    for child in reversed(scope.children):
        if child.start_byte <= offset < child.end_byte:
            return child
    return None


@cache
def compile_query(language: Language, text: str) -> Query:
    from tree_sitter import Query

    return Query(language, text)
