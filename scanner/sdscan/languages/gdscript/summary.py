"""What other files can see of a GDScript file: its classes and their members."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from sdscan.languages.gdscript import declarations
from sdscan.languages.lazy import cached_property
from sdscan.languages.references import chain_of
from sdscan.languages.script import Script
from sdscan.languages.structure import Binding, Declaration, Scope
from sdscan.languages.terms import Dialect, TermReader, node_path
from sdscan.model.summaries import ClassSummary, Member, ScriptSummary
from sdscan.model.terms import UNKNOWN, Term, step

if TYPE_CHECKING:
    from tree_sitter import Node


_EXTENDS = re.compile(rb"\bextends\b")
_NODE_LOOKUP = re.compile(
    rb"""[\s(]*+(?:
        ([$%](?:(?:[\w\x80-\xff%]++|[\s\\]*+/[\s\\]*+)++|"[^"]*+"|'[^']*+'))
        | (?:self\s*+\.\s*+)?(get_node|find_child)\s*+\(\s*+\^?("[^"]*+"|'[^']*+')[\s,]*+\)
    )[\s)]*+(?:as\s++[\w.]++[\s)]*+)?""",
    re.VERBOSE,
)


class Summarised(Script):
    def identity(self) -> str:
        names = (node.child_by_field_name("name") for node in self.root.statements["class_name"])
        return next((self.text(name) for name in names if name), "")

    def summary(self) -> ScriptSummary:
        return self._summary(self._typed_members)

    def untyped_summary(self) -> ScriptSummary:
        return self._summary(self._untyped_members)

    def _summary(self, members_of: Callable[[Scope], dict[str, Member]]) -> ScriptSummary:
        classes = {}
        for scope in self.classes:
            members = self._with_unread(scope, members_of(scope))
            classes[scope.qualified] = ClassSummary(self._bases(scope), members)
        return ScriptSummary(classes)

    def _bases(self, scope: Scope) -> tuple[Term, ...]:
        """None means Godot's default, so an `extends` that could not be read gives an unknown."""
        if base := declarations.base_of(scope):
            return (self._base_term(base),)
        regions = (each.region for each in self.unread)
        is_lost = any(_EXTENDS.search(self.code, at.start_byte, at.end_byte) for at in regions)
        return (UNKNOWN,) if is_lost else ()

    def _with_unread(self, scope: Scope, members: dict[str, Member]) -> dict[str, Member]:
        """What code that could not be read seems to declare exists, though its type is unknown."""
        names = (
            name
            for each in self.unread
            for name in declarations.seemingly_declared(self.code, each.region, scope)
        )
        return dict.fromkeys(names, Member("variable")) | members

    def _typed_members(self, scope: Scope) -> dict[str, Member]:
        if scope not in self._members:
            declared = self.declarations(scope).items()
            self._members[scope] = {name: self._member(scope, each[0]) for name, each in declared}
        return self._members[scope]

    @cached_property
    def _members(self) -> dict[Scope, dict[str, Member]]:
        return {}

    def _untyped_members(self, scope: Scope) -> dict[str, Member]:
        """An alias keeps its value, since a base class may be named by one."""
        members = {
            self.text(name): _shared(Member(kind))
            for kind in ("variable", "signal")
            for node in scope.statements[kind]
            if (name := node.child_by_field_name("name"))
        }
        members |= {
            each.name: _shared(Member(each.kind))
            for each in scope.children
            if each.kind in ("function", "class")
        }
        for each in declarations.declare_statements(self, scope, ("constant", "enum")):
            is_alias = each.kind == "alias"
            members[each.name] = self._member(scope, each) if is_alias else Member(each.kind)
        return members

    def _member(self, scope: Scope, declaration: Declaration) -> Member:
        kind, binding = declaration.kind, Binding(scope, declaration)
        is_typed = declaration.type_node or declaration.value_node
        term = TermReader(self, self._member_dialect).declared(binding) if is_typed else UNKNOWN
        if kind in ("function", "signal"):
            return _shared(Member(kind, term, declarations.arity(declaration.node)))
        if kind == "enum":
            return Member(kind, values=declarations.enum_values(self, declaration.node))
        return _shared(Member(kind, term, node=self._node_held(binding)))

    @cached_property
    def _member_dialect(self) -> Dialect:
        """A member sees no locals."""
        return self._dialect._replace(name=lambda word, _: declarations.term_of_member(word))

    def _node_held(self, binding: Binding) -> str:
        """The path of the node that a variable is given, if nothing assigns it again."""
        value = binding.declaration.value_node
        found = value and _NODE_LOOKUP.fullmatch(self.code, value.start_byte, value.end_byte)
        if (
            not found
            or binding.declaration.kind != "variable"
            or self._dialect.is_reassigned(binding)
        ):
            return ""
        path = node_path((found[1] or found[3]).decode(errors="replace"))
        return f"**/{path}" if found[2] == b"find_child" else path

    def _base_term(self, written: Node) -> Term:
        """`extends A.B`, `extends "a.gd"` or `extends "a.gd".B`."""
        if (name := self.text(written)).isidentifier():
            return (step("name", name),)
        start, links = chain_of(self.expression(written))
        path = self.string_value(start)
        first = step("name", start.name) if path is None else step("file", path)
        return (first, *(step("member", link.name) for link in links))


@lru_cache(maxsize=1 << 12)
def _shared(member: Member) -> Member:
    """Most members are alike. Equal ones are one object, and so are stored once."""
    return member
