"""The Python front end."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from sdscan.languages.lexical import inside_quotes
from sdscan.languages.python import declarations
from sdscan.languages.python.grammar import GRAMMAR, LEXICON, TYPE_CALL
from sdscan.languages.script import Script
from sdscan.languages.structure import Block, Declaration, Reference, Scope
from sdscan.languages.walk import open_scope
from sdscan.model.places import Span, Spanned

if TYPE_CHECKING:
    from tree_sitter import Node

_NEVER_USES = frozenset(
    "aliased_import dictionary_splat_pattern global_statement keyword_pattern "
    "lambda_parameters nonlocal_statement parameters typed_parameter".split()
)
_NAMES_FIRST = frozenset(
    "class_definition default_parameter function_definition keyword_argument "
    "typed_default_parameter".split()
)
_BINDS_FIRST = ("assignment", "for_in_clause", "for_statement", "named_expression")
_INSIDE_TYPES = ("attribute", "binary_operator", "list", "subscript", "tuple")
_TYPE_ALIAS = re.compile(rb"TypeAlias\s*=[^\n(]*$|\b(?:Optional|Union|Callable|[Tt]ype)\[[^\n(]*$")
_LONGEST_CLIMB = 8
_FORMAT_PREFIX = re.compile(rb"\b(?:[fFtT][rR]?|[rR][fFtT])[\"']+$")


class Python(Script):
    """Comments are blanked before parsing: a long run of them takes the grammar quadratic time."""

    grammar = GRAMMAR
    lexicon = LEXICON
    lambda_word = "lambda"

    def parser_input(self) -> bytes:
        return TYPE_CALL.apply(self.code)

    def opaque_strings(self) -> Iterable[Span]:
        return (string for string in self.strings if not self._is_formatted(string))

    def literals(self) -> Sequence[Span]:
        nested = (s for at in self._fields() for s in LEXICON.string.finditer(self.code, *at))
        return sorted({*self.strings, *(inside_quotes(self.data, Span(*s.span())) for s in nested)})

    def text_strings(self) -> Sequence[Span]:
        fields = sorted(self._fields())
        parts = []
        for start, end in self.strings:
            for field in fields[bisect_left(fields, (start,)) : bisect_left(fields, (end,))]:
                if field.start_byte >= start:
                    parts.append(Span(start, field.start_byte))
                    start = field.end_byte
            parts.append(Span(start, max(start, end)))
        return parts

    def _fields(self) -> list[Span]:
        return [Span(*node.byte_range) for node in self.symbols(b"{", "interpolation")]

    def _is_formatted(self, string: Span) -> bool:
        return bool(_FORMAT_PREFIX.search(self.code, max(string[0] - 6, 0), string[0]))

    @cached_property
    def prose(self) -> Sequence[Span]:
        found = (self.docstring(block) for block in self.blocks if block.clause == "body")
        docstrings = [Span(node.start_byte, node.end_byte) for node in found if node]
        return sorted([*self.comments, *docstrings])

    def open_scopes(self, node: Node, kind: str, parent: Scope) -> tuple[Node, str, list[Block]]:
        definition = node.child_by_field_name("definition") or node
        at, kind = definition.child_by_field_name("name"), self.kind_of(definition)
        return node, kind, open_scope(kind, self.text(at) if at else "", definition, at, parent)

    def decorators(self, scope: Scope) -> list[str]:
        return declarations.decorators(self, scope)

    def parameters(self, scope: Scope) -> list[Declaration]:
        return declarations.parameters(self, scope)

    def variables(self, scope: Scope) -> Sequence[Spanned]:
        names: dict[str, Node] = {}
        for _, target in declarations.assigned(scope):
            if target.type == "identifier":
                names.setdefault(self.text(target), target)
        if scope.kind == "class":
            names = self._set_on_self(scope) | names
        elif names:
            shared = (*scope.statements["global"], *scope.statements["nonlocal"])
            for name in (self.text(word) for node in shared for word in node.named_children):
                names.pop(name, None)
            for parameter in self.parameters(scope):
                names.pop(parameter.name, None)
        is_special = re.compile(r"_|__\w+__" if scope.kind == "class" else "_").fullmatch
        return [node for name, node in names.items() if not (name.isupper() or is_special(name))]

    def _set_on_self(self, owner: Scope) -> dict[str, Node]:
        methods = {method.name for method in owner.children}
        return {
            self.text(name): name
            for method in reversed(owner.children)
            for _, target in declarations.assigned(method)
            if (name := target.child_by_field_name("attribute"))
            and self.text(target.child_by_field_name("object")) == "self"
            and self.text(name) not in methods
        }

    def declare(self, scope: Scope) -> Iterator[Declaration]:
        yield from declarations.declare(self, scope)
        yield from self._bound_in_expressions.get(scope, ())

    @cached_property
    def _bound_in_expressions(self) -> dict[Scope, list[Declaration]]:
        by_scope: dict[Scope, list[Declaration]] = {}
        for found in declarations.bound_in_expressions(self):
            by_scope.setdefault(self.scope_at(found.at.start_byte), []).append(found)
        return by_scope

    def lookup(self, name: str, offset: int) -> tuple[Scope, Declaration] | None:
        scopes = self.scope_at(offset).outwards()
        if scopes[0].kind in ("function", "lambda", "class"):
            body = scopes[0].node.child_by_field_name("body")
            if body and offset < body.start_byte:
                del scopes[0]  # defaults, annotations and bases are evaluated outside
        for scope in scopes:
            if scope.kind == "class" and scope is not scopes[0]:
                continue
            found = self.visible_declaration(scope, name, offset)
            if found and found.kind == "global":
                found, scope = self.visible_declaration(self.root, name, offset), self.root
                return (scope, found) if found else None
            if found and found.kind != "nonlocal":
                return scope, found
        return None

    def visible_declaration(self, scope: Scope, name: str, offset: int) -> Declaration | None:
        found = super().visible_declaration(scope, name, offset)
        if found and scope.kind == "class" and not found.visible:
            # In a class body a name means the outer one until its own statement has run.
            return found if found.at.end_byte < self.code.rfind(b"\n", 0, offset) else None
        return found

    def role_of(self, word: Node, end: int) -> str | None:
        parent = word.parent
        if parent is None or _only_names(word, parent):
            return None
        # Finding a parent takes as long as the tree is deep, so no climb goes far.
        node: Node = word
        for outer in islice(_ancestors(word), _LONGEST_CLIMB):
            parent = outer
            in_chain = outer.type == "attribute" and outer.end_byte <= end
            if not in_chain and node.end_byte <= end and _is_target(node, outer):
                return "write"
            if outer.type not in _INSIDE_TYPES:
                break
            node = outer
        if (
            parent.type == "argument_list"
            and parent.parent
            and parent.parent.type == "class_definition"
        ):
            return "extends"
        return "type" if self._names_a_type(word, node, parent) else "value"

    def _names_a_type(self, word: Node, node: Node, parent: Node) -> bool:
        """`node` is the widest expression around `word` that could be a type."""
        if parent.type in ("type", "generic_type", "member_type", "dotted_name"):
            return True
        if parent.type == "keyword_argument" and parent.parent:
            parent = parent.parent
        if parent.type == "argument_list" and (call := parent.parent):
            callee = self.text(call.named_children[0]).rpartition(".")[2]
            is_first = parent.named_child(0) == node
            return (
                callee == "cast" if is_first else callee in ("isinstance", "issubclass", "TypeVar")
            )
        before = self.code[max(node.start_byte - 20, 0) : word.start_byte]
        return bool(_TYPE_ALIAS.search(before[-200:]))

    def has_setter(self, owner: Scope, member: str) -> bool:
        return any(
            f"{member}.setter" in self.decorators(method)
            for method in owner.children
            if method.name == member
        )

    def _imported(self) -> Iterator[tuple[Declaration, str]]:
        for scope in self.scopes:
            for statement in scope.statements["import"]:
                yield from declarations.imported(self, statement)

    def imports(self) -> Sequence[Reference]:
        return [
            Reference(self.place(declaration.at), name, "import", "import")
            for declaration, name in self._imported()
        ]

    def aliases(self) -> Mapping[str, str] | None:
        names: dict[str, str] = {}
        for found, _ in self._imported():
            # One name can be imported as two things, in two functions.
            is_ambiguous = names.get(found.name, found.target) != found.target
            names[found.name] = "" if is_ambiguous else found.target
        return None if "*" in names else names

    def summary(self) -> Any:
        """What each module-level name was imported as, if it was; and the star imports."""
        declared = self.declarations(self.root)
        names = {name: found[0].target if found[0].kind == "import" else "" for name, found in
                 declared.items() if not found[0].visible}  # fmt: skip
        return names, [found.target for found in declared.get("*", ())]


def _only_names(word: Node, parent: Node) -> bool:
    if parent.type in _NAMES_FIRST:
        return parent.child_by_field_name("name") == word
    outer = parent.parent
    if parent.type == "dotted_name" and outer:
        return "import" in outer.type or declarations.is_capture(word)
    if parent.type == "list_splat_pattern" and outer:
        return outer.type in _NEVER_USES
    return parent.type in _NEVER_USES


def _is_target(node: Node, parent: Node) -> bool:
    while parent.type in declarations.UNPACKING and parent.parent:
        if parent.type == "as_pattern_target":
            return True
        node, parent = parent, parent.parent
    binds = parent.type in _BINDS_FIRST or parent.type == "augmented_assignment"
    return binds and parent.named_child(0) == node


def _ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)
