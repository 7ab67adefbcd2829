"""The GDScript front end."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sdscan.languages.gdscript import declarations
from sdscan.languages.gdscript.grammar import CONTINUED, GRAMMAR, LEXICON
from sdscan.languages.script import Script
from sdscan.languages.structure import Block, Declaration, Reference, Scope
from sdscan.languages.walk import open_scope
from sdscan.model.places import Spanned

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARING = frozenset(
    "annotation default_parameter enumerator for_statement parameters pattern_binding "
    "typed_default_parameter typed_parameter variadic_parameter".split()
)
_ASSIGNS = re.compile(rb"\s*(?:[-+*/%&|^]|\*\*|<<|>>)?=(?!=)")
_ALIAS = re.compile(rb"const\s++([\w\x80-\xff]++)\s*+:?=\s*+([A-Z]\w*+)(?![.(])")
_TYPE_TEST = re.compile(rb"\b(?:as|is|is\s+not)\s+$")


class GDScript(Script):
    """Comments are blanked before parsing: one indented less than its block corrupts the tree."""

    grammar = GRAMMAR
    lexicon = LEXICON
    lambda_word = "func"
    file_is_class = True

    def parser_input(self) -> bytes:
        return CONTINUED.apply(self.code)

    def open_scopes(self, node: Node, kind: str, parent: Scope) -> tuple[Node, str, list[Block]]:
        if kind != "property":
            # A top-level `_init` has no name field.
            at = node.child_by_field_name("name") or _child(node, "_init")
            return node, kind, open_scope(kind, self.text(at) if at else "", node, at, parent)
        bodies = []
        if accessors := node.child_by_field_name("setget"):
            name = self.text(node.child_by_field_name("name"))
            for accessor in accessors.named_children:
                if accessor.type in ("set_body", "get_body"):
                    qualified = f"{name}.{accessor.type[:3]}"
                    bodies += open_scope("accessor", qualified, accessor, accessor.child(0), parent)
        return node, "variable", bodies

    def parameters(self, scope: Scope) -> list[Declaration]:
        return declarations.parameters(self, scope)

    def variables(self, scope: Scope) -> Sequence[Spanned]:
        return [node.child_by_field_name("name") or node for node in scope.statements["variable"]]

    def untyped_variables(self, scope: Scope, typed: Container[str]) -> list[Declaration]:
        return declarations.untyped_variables(self, scope, typed)

    def declare(self, scope: Scope) -> Iterator[Declaration]:
        return declarations.declare(self, scope)

    def lookup(self, name: str, offset: int) -> tuple[Scope, Declaration] | None:
        for scope in self.scope_at(offset).outwards():
            if found := self.visible_declaration(scope, name, offset):
                return scope, found
        return None

    def role_of(self, word: Node, end: int) -> str | None:
        parent = word.parent
        if parent is None or (parent.type in _DECLARING and _is_declared(word, parent)):
            return None
        if _ASSIGNS.match(self.code, end):
            # `{seed = 1}` names a key.
            return None if parent.type == "pair" else self._type_role(parent) or "write"
        start = word.start_byte
        is_tested = _TYPE_TEST.search(self.code, max(start - 12, 0), start)
        return "type" if is_tested else self._type_role(parent) or "value"

    def _type_role(self, node: Node | None) -> str | None:
        while node and node.type in ("attribute", "subscript", "subscript_arguments"):
            node = node.parent
        if not node or node.type != "type":
            return None
        return "extends" if node.parent and node.parent.type == "extends_statement" else "type"

    def has_setter(self, owner: Scope, member: str) -> bool:
        return any(
            accessors.child_by_field_name("set")
            for node in owner.statements["variable"]
            if (accessors := node.child_by_field_name("setget"))
            and self.text(node.child_by_field_name("name")) == member
        )

    def namespace_at(self, offset: int) -> str:
        around = self.scope_at(offset).outwards()
        return next(scope.qualified for scope in around if scope.kind in ("class", "file"))

    def aliases(self) -> dict[str, str]:
        return {found[1].decode(): found[2].decode() for found in _ALIAS.finditer(self.code)}

    def imports(self) -> Sequence[Reference]:
        return self._imports

    @cached_property
    def _imports(self) -> list[Reference]:
        paths: list[tuple[Node | None, str]] = [
            (declarations.base_of(self, scope), "extends") for scope in self.classes
        ]
        paths += [
            (call.arguments[0], "call" if call.name == "load" else "import")
            for call in self.calls("load", "preload")
            if call.arguments and call.receiver in ("", "ResourceLoader")
        ]
        return [
            Reference(self.place(node), path, role, namespace=self.namespace_at(node.start_byte))
            for node, role in paths
            if node and (path := self.literal(node))
        ]

    def summary(self) -> Any:
        """The `class_name`, and for each class its base and its members' kinds and types."""
        named = [node.child_by_field_name("name") for node in self.root.statements["class_name"]]
        classes = {}
        for scope in self.classes:
            base = declarations.base_of(self, scope)
            path = base and self.literal(base)
            members = {
                name: (found[0].kind, found[0].target)
                for name, found in self.declarations(scope).items()
            }
            classes[scope.qualified] = (f'"{path}' if path else base and self.text(base), members)
        return self.text(named[0]) if named and named[0] else "", classes


def _child(node: Node, kind: str) -> Node | None:
    return next((child for child in node.children if child.type == kind), None)


def _is_declared(word: Node, parent: Node) -> bool:
    return parent.type == "parameters" or parent.named_child(0) == word
