"""A source that holds code: what GDScript, Python and Ren'Py have in common."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sdscan.languages.lexical import inside_quotes, word_offsets
from sdscan.languages.structure import Call, Declaration, Reference, Scope
from sdscan.languages.structured import Structured
from sdscan.model.places import Span, Spanned

if TYPE_CHECKING:
    from tree_sitter import Node


_OPENS_CALL = re.compile(rb"\s*\(")

_MOST_NESTED = 8  # declarations of one name inside each other


class Script(Structured):
    """Adds names to the structure. Each language supplies the methods that raise here."""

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

    def decorators(self, scope: Scope) -> list[str]:
        return []

    def untyped_variables(self, scope: Scope, typed: Container[str]) -> list[Declaration]:
        """The `var` statements of a scope whose annotation is not among `typed`."""
        return []

    def declarations(self, scope: Scope) -> dict[str, list[Declaration]]:
        """What `scope` itself declares, by name: what holds throughout it first, then by place."""
        if scope not in self._declarations:
            by_name = self._declarations[scope] = {}
            for declaration in sorted(self.declare(scope), key=_visible_from):
                by_name.setdefault(declaration.name, []).append(declaration)
        return self._declarations[scope]

    def visible_declaration(self, scope: Scope, name: str, offset: int) -> Declaration | None:
        if not (declared := self.declarations(scope).get(name)):
            return None
        after = bisect_right(declared, offset, key=_visible_from)
        for found in reversed(declared[max(after - _MOST_NESTED, 0) : after]):
            if found.visible and offset < found.visible.end_byte:
                return found
        return None if declared[0].visible else declared[0]

    @cached_property
    def _declarations(self) -> dict[Scope, dict[str, list[Declaration]]]:
        return {}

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


def _visible_from(declaration: Declaration) -> int:
    return declaration.visible.start_byte if declaration.visible else -1
