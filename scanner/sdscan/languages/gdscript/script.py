"""A GDScript file."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from sdscan.languages.gdscript import declarations
from sdscan.languages.gdscript.grammar import GRAMMAR, LEXICON
from sdscan.languages.gdscript.repairs import without_misreadings
from sdscan.languages.references import chain_of
from sdscan.languages.script import Script
from sdscan.languages.structure import Binding, Declaration, Scope
from sdscan.languages.terms import Dialect, TermReader, node_path
from sdscan.languages.walk import Opened, open_scope
from sdscan.model.names import Dotted, Reference, Role, Value
from sdscan.model.places import Spanned
from sdscan.model.summaries import Arity, ClassSummary, Member, ScriptSummary
from sdscan.model.terms import UNKNOWN, Term, step

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.expr import Expr

_DECLARING = frozenset(
    "annotation default_parameter enumerator for_statement parameters pattern_binding "
    "typed_default_parameter typed_parameter variadic_parameter".split()
)
_ASSIGNS = re.compile(rb"\s*(?:[-+*/%&|^]|\*\*|<<|>>)?=(?!=)")
# `name = ` with no `var` before it. A search that begins at the `=` is many times faster.
_ASSIGNED_BACKWARDS = rb"=(?<!==)(?:\*\*|<<|>>|[-+*/%&|^])?\s*+([\w\x80-\xff]++)(?![ \t]+rav\b)"
_ALIAS = re.compile(rb"const\s++([\w\x80-\xff]++)\s*+:?=\s*+([A-Z]\w*+)(?![.(])")
_NODE_LOOKUP = re.compile(
    rb"""[\s(]*+(?:
        ([$%](?:(?:[\w\x80-\xff%]++|\s*+/\s*+)++|"[^"]*+"|'[^']*+'))
        | (?:self\s*+\.\s*+)?(get_node|find_child)\s*+\(\s*+\^?("[^"]*+"|'[^']*+')[\s,]*+\)
    )[\s)]*+(?:as\s++[\w.]++[\s)]*+)?""",
    re.VERBOSE,
)
_TYPE_OF_KIND = {"array": "Array", "dictionary": "Dictionary", "lambda": "Callable"}
_TYPE_TEST = re.compile(rb"\b(?:as|is|is\s+not)\s+$")


class GDScript(Script):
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
        scope = self.scope_at(offset)
        while scope.parent and scope is not scope.holder:
            if local := self.visible_declaration(scope, word, offset):
                return Binding(scope, local)
            scope = scope.parent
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
            base = declarations.base_of(scope)
            bases = (self._base_term(base),) if base else ()
            classes[scope.qualified] = ClassSummary(
                bases, self._with_unread(scope, members_of(scope))
            )
        return ScriptSummary(classes)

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
        if not found or binding.declaration.kind != "variable" or self._is_reassigned(binding):
            return ""
        path = node_path((found[1] or found[3]).decode(errors="replace"))
        return f"**/{path}" if found[2] == b"find_child" else path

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

    def _base_term(self, written: Node) -> Term:
        """`extends A.B`, `extends "a.gd"` or `extends "a.gd".B`."""
        start, links = chain_of(self.expression(written))
        path = self.string_value(start)
        first = step("name", start.name) if path is None else step("file", path)
        return (first, *(step("member", link.name) for link in links))


@lru_cache(maxsize=1 << 12)
def _shared(member: Member) -> Member:
    """Most members are alike. Equal ones are one object, and so are stored once."""
    return member


def _child(node: Node, kind: str) -> Node | None:
    return next((child for child in node.children if child.type == kind), None)


def _is_declared(word: Node, parent: Node) -> bool:
    return parent.type == "parameters" or parent.named_child(0) == word
