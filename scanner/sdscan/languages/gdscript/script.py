"""A GDScript file."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from sdscan.languages.gdscript import declarations
from sdscan.languages.gdscript.grammar import GRAMMAR, LEXICON
from sdscan.languages.gdscript.repairs import without_misreadings
from sdscan.languages.gdscript.summary import Summarised
from sdscan.languages.lazy import cached_property
from sdscan.languages.structure import Binding, Declaration, Scope
from sdscan.languages.terms import Dialect, node_path
from sdscan.languages.walk import Opened, open_scope
from sdscan.model.names import Dotted, Reference, Role, Value
from sdscan.model.places import Spanned
from sdscan.model.summaries import Arity
from sdscan.model.terms import Term, step

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.expr import Expr

_DECLARING = frozenset(
    "annotation default_parameter enumerator for_statement parameters pattern_binding "
    "typed_default_parameter typed_parameter variadic_parameter".split()
)
_ASSIGNS = re.compile(rb"[\s\\]*(?:[-+*/%&|^]|\*\*|<<|>>)?=(?!=)")
# `name = ` with no `var` before it. A search that begins at the `=` is many times faster.
_ASSIGNED_BACKWARDS = rb"=(?<!==)(?:\*\*|<<|>>|[-+*/%&|^])?\s*+([\w\x80-\xff]++)(?![ \t]+rav\b)"
_ALIAS = re.compile(rb"const\s++([\w\x80-\xff]++)\s*+:?=\s*+([A-Z]\w*+)(?![.(])")
_TYPE_OF_KIND = {"array": "Array", "dictionary": "Dictionary", "lambda": "Callable"}
_TYPE_TEST = re.compile(rb"\b(?:as|is|is\s+not)\s+$")


class GDScript(Summarised):
    """A GDScript file, or a script that is built into a scene."""

    grammar = GRAMMAR
    lexicon = LEXICON
    lambda_word = "func"
    file_is_class = True

    def parser_input(self) -> bytes:
        """Comments are blank: one that is indented less than its block corrupts the tree."""
        return without_misreadings(self.code)

    def open_scopes(self, node: Node, kind: str, parent: Scope) -> Opened:
        if kind != "property":
            # A top-level `_init` has no name field.
            at = node.child_by_field_name("name") or _child(node, "_init")
            return Opened(kind, open_scope(kind, self.text(at) if at else "", node, at, parent))
        bodies = []
        if accessors := node.child_by_field_name("setget"):
            name = self.text(node.child_by_field_name("name"))
            for accessor in accessors.named_children:
                if accessor.type in ("set_body", "get_body"):
                    qualified = f"{name}.{accessor.type.removesuffix('_body')}"
                    bodies += open_scope("accessor", qualified, accessor, accessor.child(0), parent)
        return Opened("variable", bodies)

    def parameters(self, scope: Scope) -> list[Declaration]:
        return declarations.parameters(self, scope)

    def variables(self, scope: Scope) -> Sequence[Spanned]:
        return [node.child_by_field_name("name") or node for node in scope.statements["variable"]]

    def untyped_variables(self, scope: Scope, typed: Container[str]) -> list[Declaration]:
        return declarations.untyped_variables(self, scope, typed)

    def declare(self, scope: Scope) -> Iterator[Declaration]:
        return declarations.declare(self, scope)

    def lookup(self, name: str, offset: int) -> Binding | None:
        for scope in self.scope_at(offset).outwards():
            if found := self.visible_declaration(scope, name, offset):
                return Binding(scope, found)
        return None

    def role_of(self, word: Node, end: int) -> Role | None:
        parent = word.parent
        if parent is None or (parent.type in _DECLARING and _is_declared(word, parent)):
            return None
        if _ASSIGNS.match(self.code, end):
            # `{seed = 1}` names a key.
            return None if parent.type == "pair" else self._type_role(parent) or "write"
        start = word.start_byte
        is_tested = _TYPE_TEST.search(self.code, max(start - 12, 0), start)
        return "type" if is_tested else self._type_role(parent) or "value"

    def _type_role(self, node: Node | None) -> Role | None:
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
        return self.scope_at(offset).holder.qualified

    def aliases(self) -> dict[str, str]:
        return {found[1].decode(): found[2].decode() for found in _ALIAS.finditer(self.code)}

    def imports(self) -> Sequence[Reference]:
        return self._imports

    @cached_property
    def _imports(self) -> list[Reference]:
        paths: list[tuple[Node | None, Role]] = [
            (declarations.base_of(scope), "extends") for scope in self.classes
        ]
        paths += [
            (call.arguments[0], "call" if call.name == "load" else "import")
            for call in self.calls("load", "preload")
            if call.arguments and call.receiver in ("", "ResourceLoader")
        ]
        return [
            Reference(self.place(node), path, role, "path")._replace(
                namespace=self.namespace_at(node.start_byte), built_in=self.built_in
            )
            for node, role in paths
            if node and (path := self.literal(node))
        ]

    def may_be_a_class(self, word: str) -> bool:
        from sdscan.model.godot.api import is_engine_class

        return word[0].isupper() and not word.isupper() and not is_engine_class(word)

    def may_be_global(self, text: str, offset: int) -> bool:
        word, dot, _ = text.partition(".")
        if word[0].islower() or word.startswith("_"):
            return bool(dot) and word != "self" and not self.lookup(word, offset)
        return True

    @cached_property
    def _dialect(self) -> Dialect:
        return Dialect(self._term_of_name, self._is_reassigned, _TYPE_OF_KIND)

    def _term_of_name(self, word: str, offset: int) -> Term | Binding:
        for scope in declarations.scopes_with_locals(self.scope_at(offset)):
            if local := self.visible_declaration(scope, word, offset):
                return Binding(scope, local)
        return declarations.term_of_member(word)

    def _is_reassigned(self, binding: Binding) -> bool:
        scope, declaration = binding
        if declaration.kind in ("constant", "alias"):
            return False
        if declaration.node and declaration.node.child_by_field_name("setget"):
            return True  # a getter may give anything
        if scope not in self._assigned:
            backwards = self.code[scope.start_byte : scope.end_byte][::-1]
            self._assigned[scope] = {
                name[::-1] for name in re.findall(_ASSIGNED_BACKWARDS, backwards)
            }
        return declaration.name.encode() in self._assigned[scope]

    @cached_property
    def _assigned(self) -> dict[Scope, set[bytes]]:
        return {}

    def value(self, expression: Expr) -> Value:
        """Neither a cast nor a local variable's type changes which node it is."""
        if expression.name == "as" and expression.operands[0].kind == "node_path":
            return super().value(expression.operands[0])
        value, is_name = super().value(expression), expression.kind == "name"
        local = self._term_of_name(expression.name, expression.start_byte) if is_name else None
        path = self._node_held(local) if isinstance(local, Binding) else ""
        return value._replace(term=(step("node", path),)) if path else value

    def node_paths(self) -> Iterator[tuple[Node, str]]:
        """Each `$Path` and `%Name`, with the path that it looks up."""
        for mark in (b"$", b"%"):
            for node in self.symbols(mark, "node_path"):
                yield node, node_path(self.text(node))

    def arity(self, definition: Node) -> Arity:
        """How many arguments a function, a lambda or a signal takes."""
        return declarations.arity(definition)

    def member_uses(self) -> Iterator[tuple[Dotted, int]]:
        """Each `a.b` whose first part can be of a class of the project, and where its dot is."""
        from sdscan.languages.gdscript.chains import Chains

        return iter(Chains(self, self._term_reader, self._typed_members))


def _child(node: Node, kind: str) -> Node | None:
    return next((child for child in node.children if child.type == kind), None)


def _is_declared(word: Node, parent: Node) -> bool:
    return parent.type == "parameters" or parent.named_child(0) == word
