"""A Python file."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from sdscan.languages.lazy import cached_property
from sdscan.languages.lexical import inside_quotes
from sdscan.languages.python import declarations, roles
from sdscan.languages.python.grammar import GRAMMAR, LEXICON, TYPE_CALL
from sdscan.languages.script import Script
from sdscan.languages.structure import Binding, Declaration, Scope
from sdscan.languages.terms import Dialect
from sdscan.languages.walk import Opened, open_scope
from sdscan.model.names import Reference, Role
from sdscan.model.places import Span, Spanned, span_of
from sdscan.model.summaries import ClassSummary, Member, Registered, ScriptSummary
from sdscan.model.terms import UNKNOWN, Term, step

if TYPE_CHECKING:
    from tree_sitter import Node

_LONGEST_OPENING = 6  # of a string: a prefix, three quotes, and what stands before them
_IS_MAIN = re.compile(rb"if\W+__name__\s*==")
_ACCESSORS = {"setter": ".set", "deleter": ".del"}
_TYPE_OF_KIND = {"array": "list", "dictionary": "dict", "tuple": "tuple", "set": "set"}
_FORMAT_PREFIX = re.compile(rb"\b(?:[fFtT][rR]?|[rR][fFtT])[\"']+$")


class Python(Script):
    """A Python file."""

    grammar = GRAMMAR
    lexicon = LEXICON
    lambda_word = "lambda"

    def parser_input(self) -> bytes:
        """Comments are blank: a long run of them takes the grammar quadratic time."""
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
        return bool(
            _FORMAT_PREFIX.search(
                self.code, max(string.start_byte - _LONGEST_OPENING, 0), string.start_byte
            )
        )

    @cached_property
    def prose(self) -> Sequence[Span]:
        found = (self.docstring(block) for block in self.blocks if block.clause == "body")
        docstrings = [Span(node.start_byte, node.end_byte) for node in found if node]
        return sorted([*self.comments, *docstrings])

    def open_scopes(self, node: Node, kind: str, parent: Scope) -> Opened:
        definition = node.child_by_field_name("definition") or node
        at, kind = definition.child_by_field_name("name"), self.kind_of(definition)
        bodies = open_scope(kind, self.text(at) if at else "", definition, at, parent)
        self._tell_from_twins(parent.children[-1])
        return Opened(kind, bodies)

    def _tell_from_twins(self, scope: Scope) -> None:
        """Two functions of one name must not share their debt."""
        if scope.qualified in self._twins:
            decorators = (name.rpartition(".")[2] for name in self.decorators(scope))
            scope.qualified += next(filter(None, map(_ACCESSORS.get, decorators)), "")
        self._twins[scope.qualified] = number = self._twins.get(scope.qualified, 0) + 1
        if number > 1 and scope.kind == "function":
            scope.qualified += f"#{number}"

    @cached_property
    def _twins(self) -> dict[str, int]:
        return {}

    def member_at(self, offset: int) -> str:
        is_main = any(start <= offset < end for start, end in self._main_blocks)
        return "__main__" if is_main else super().member_at(offset)

    @cached_property
    def _main_blocks(self) -> list[Span]:
        """What no import runs."""
        branches = (block for block in self.root.blocks if block.clause == "if")
        return [span_of(b.node) for b in branches if _IS_MAIN.match(self.code, b.header.start_byte)]

    def decorators(self, scope: Scope) -> list[str]:
        return declarations.decorators(self, scope)

    def parameters(self, scope: Scope) -> list[Declaration]:
        return declarations.parameters(self, scope)

    def variables(self, scope: Scope) -> Sequence[Spanned]:
        names: dict[str, Spanned] = {}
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

    def _set_on_self(self, owner: Scope) -> dict[str, Spanned]:
        methods = {method.name for method in owner.children}
        found = (declared for _, declared in declarations.set_on_self(self, owner))
        return {each.name: each.at for each in found if each.name not in methods}

    def declare(self, scope: Scope) -> Iterator[Declaration]:
        yield from declarations.declare(self, scope)
        yield from self._bound_in_expressions.get(scope, ())

    @cached_property
    def _bound_in_expressions(self) -> dict[Scope, list[Declaration]]:
        by_scope: dict[Scope, list[Declaration]] = {}
        for found in declarations.bound_in_expressions(self):
            by_scope.setdefault(self.scope_at(found.at.start_byte), []).append(found)
        return by_scope

    def lookup(self, name: str, offset: int) -> Binding | None:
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
                return Binding(scope, found) if found else None
            if found and found.kind != "nonlocal":
                return Binding(scope, found)
        return None

    def visible_declaration(self, scope: Scope, name: str, offset: int) -> Declaration | None:
        found = super().visible_declaration(scope, name, offset)
        if found and scope.kind == "class" and not found.visible:
            # In a class body a name means the outer one until its own statement has run.
            return found if found.at.end_byte < self.code.rfind(b"\n", 0, offset) else None
        return found

    def role_of(self, word: Node, end: int) -> Role | None:
        return roles.role_of(self, word, end)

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
            Reference(self.place(declaration.at), name, "import", "module")
            for declaration, name in self._imported()
        ]

    def aliases(self) -> Mapping[str, str] | None:
        names: dict[str, str] = {}
        for found, _ in self._imported():
            # One name can be imported as two things, in two functions.
            is_ambiguous = names.get(found.name, found.module) != found.module
            names[found.name] = "" if is_ambiguous else found.module
        return None if "*" in names else names

    def links(self) -> Sequence[Reference]:
        return self.imports()

    @cached_property
    def _dialect(self) -> Dialect:
        return Dialect(self._term_of_name, self._is_reassigned, _TYPE_OF_KIND)

    def _term_of_name(self, word: str, offset: int) -> Term | Binding:
        if not (binding := self.lookup(word, offset)):
            return (step("name", word),)
        scope, declaration = binding
        if declaration.kind == "import":
            return (step("import", declaration.module),)
        if declaration.kind == "class":
            return (step("class", self.scope_at(declaration.at.start_byte).qualified),)
        if declaration.kind == "receiver" and scope.parent and scope.parent.kind == "class":
            owner = step("class", scope.parent.qualified)
            return (
                (owner,) if "classmethod" in self.decorators(scope) else (owner, step("instance"))
            )
        if scope is self.root and not declaration.visible:
            return (step("name", word),)
        return UNKNOWN if declaration.kind == "function" else binding

    def _is_reassigned(self, binding: Binding) -> bool:
        scope, declaration = binding
        return len(self.declarations(scope).get(declaration.name, ())) > 1

    def summary(self) -> ScriptSummary:
        stars = [each.module for each in self.declarations(self.root).get("*", ())]
        top = ClassSummary((), self._members(self.root))
        return ScriptSummary({"": top} | self._class_summaries(), {"": stars}, self._registered())

    def _registered(self) -> list[Registered]:
        if b"renpy" not in self.code:
            return []
        from sdscan.languages.python.registrations import registrations

        return registrations(self)

    def _class_summaries(self) -> dict[str, ClassSummary]:
        summaries = {}
        for scope in reversed(self.classes):
            listed = scope.node.child_by_field_name("superclasses")
            written = map(self.expression, listed.named_children if listed else ())
            named = [each.receiver if each.kind == "index" else each for each in written]
            bases = (self._term_reader().value(b) for b in named if b and b.kind != "keyword")
            members = self._instance_members(scope) | self._members(scope)
            summaries[scope.qualified] = ClassSummary(tuple(bases), members)
        return summaries

    def _members(self, scope: Scope) -> dict[str, Member]:
        firsts = (first for first, *_ in self.declarations(scope).values())
        return {each.name: self._member(scope, each) for each in firsts if not each.visible}

    def _member(self, scope: Scope, declaration: Declaration) -> Member:
        kind = declaration.kind
        if kind == "import":
            return Member(kind, (step("import", declaration.module),))
        if kind == "class":
            return Member(
                kind, (step("class", self.scope_at(declaration.at.start_byte).qualified),)
            )
        term = self._term_reader().declared(Binding(scope, declaration))
        if kind != "function":
            return Member("variable", term)
        function = self.scope_at(declaration.at.start_byte)
        if any(name.endswith("property") for name in self.decorators(function)):
            return Member("property", term)
        return Member(kind, UNKNOWN if self.text(function.node.child(0)) == "async" else term)

    def _instance_members(self, owner: Scope) -> dict[str, Member]:
        assigned: dict[str, list[Binding]] = {}
        for method, declaration in declarations.set_on_self(self, owner):
            assigned.setdefault(declaration.name, []).append(Binding(method, declaration))
        members = {}
        for name, (first, *others) in assigned.items():
            term = self._term_reader().declared(first)
            is_settled = first.declaration.annotation or not others
            members[name] = Member("variable", term if is_settled else (*term, step("unsure")))
        return members
