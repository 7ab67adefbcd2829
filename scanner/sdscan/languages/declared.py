"""A parsed source with the names that it declares. Each language supplies what raises here."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence

from sdscan.languages.lazy import cached_property
from sdscan.languages.structure import Binding, Declaration, Scope
from sdscan.languages.structured import Structured
from sdscan.languages.terms import Dialect, TermReader
from sdscan.model.places import Span, Spanned, span_of
from sdscan.tuples import NamedTuple

_MOST_NESTED = 8  # declarations of one name inside each other


class _Value(NamedTuple):
    at: Span
    name: str


class Declared(Structured):
    def parameters(self, scope: Scope) -> list[Declaration]:
        """A function's parameters. Python's `self` and `cls` have the kind `receiver`."""
        raise NotImplementedError

    def variables(self, scope: Scope) -> Sequence[Spanned]:
        """The names of a function's local variables, or of a class's member variables."""
        raise NotImplementedError

    def declare(self, scope: Scope) -> Iterator[Declaration]:
        """All the names that `scope` itself introduces."""
        raise NotImplementedError

    def lookup(self, name: str, offset: int) -> Binding | None:
        """What `name` means at `offset`, if this file says."""
        raise NotImplementedError

    def has_setter(self, owner: Scope, member: str) -> bool:
        """Whether assigning a class's member runs code."""
        raise NotImplementedError

    @property
    def _dialect(self) -> Dialect:
        raise NotImplementedError

    def decorators(self, scope: Scope) -> list[str]:
        """The text of a Python definition's decorators."""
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

    def member_at(self, offset: int) -> str:
        """The qualified name of the member whose code this is; else of its class, or empty."""
        holder, *inner = reversed(self.scope_at(offset).outwards())
        for scope in (scope for scope in inner if scope.kind != "lambda"):
            if scope.kind not in ("class", "store", "hidden"):
                return f"{holder.qualified}.{scope.name}".lstrip(".")
            holder = scope
        values = self._values_in(holder)
        index = bisect_right(values, offset, key=lambda value: value.at.start_byte) - 1
        is_inside = index >= 0 and offset < values[index].at.end_byte
        return (
            f"{holder.qualified}.{values[index].name}".lstrip(".")
            if is_inside
            else holder.qualified
        )

    def _values_in(self, scope: Scope) -> list[_Value]:
        if scope not in self._values:
            declared = (each for found in self.declarations(scope).values() for each in found)
            self._values[scope] = sorted(
                _Value(span_of(each.value_node), each.name)
                for each in declared
                if each.value_node and each.kind != "loop"
            )
        return self._values[scope]

    @cached_property
    def _values(self) -> dict[Scope, list[_Value]]:
        return {}

    def visible_declaration(self, scope: Scope, name: str, offset: int) -> Declaration | None:
        """The one of `scope` itself that holds at `offset`."""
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

    def _term_reader(self) -> TermReader:
        return TermReader(self, self._dialect)


def _visible_from(declaration: Declaration) -> int:
    return declaration.visible.start_byte if declaration.visible else -1
