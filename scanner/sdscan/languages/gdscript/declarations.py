"""The names that GDScript declares."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from sdscan.languages.lexical import NAME
from sdscan.languages.structure import Block, Declaration, Scope, as_declaration
from sdscan.model.places import Span, Spanned, as_span, span_of
from sdscan.model.summaries import Arity
from sdscan.model.terms import Term, step

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.structured import Structured

_arity = cache(Arity)
_NAMED = ("variable", "constant", "enum", "signal")
_DECLARES = (
    rb"(?m)^(?P<indent>[ \t]*+)(?:@.*?|static )??\b(?:class|const|enum|func|signal|var)\b[ \t]*+"
    rb"(?:(?P<name>%s)|\{(?P<values>[^{}]*+))" % NAME
)
_ANOTHER_NAME = re.compile(rb"[A-Z][\w.]*+$|(?:pre)?load\([^()]*+\)$")


def parameters(script: Structured, scope: Scope) -> list[Declaration]:
    listed = scope.node.child_by_field_name("parameters") if scope.parent else None
    if listed is None and scope.kind == "accessor":
        listed = next((c for c in scope.node.named_children if c.type == "parameters"), None)
    declared = []
    for node in listed.named_children if listed else ():
        if (written := node.type) == "variadic_parameter":
            written = (node := node.named_child(0) or node).type
        if written == "identifier":
            declared.append(Declaration(script.text(node), "parameter", node))
        elif not node.is_extra:
            declared.append(_declaration(script, node, node.named_child(0) or node, "parameter"))
    return declared


def untyped_variables(script: Structured, scope: Scope, typed: Container[str]) -> list[Declaration]:
    return [
        Declaration(script.text(name), "variable", name, annotation)
        for node in scope.statements["variable"]
        if (annotation := _annotation(node.child_by_field_name("type"))) not in typed
        and (name := node.child_by_field_name("name"))
    ]


def _annotation(written: Node | None) -> str:
    return "" if not written else "inferred" if written.type == "inferred_type" else "explicit"


def declare(script: Structured, scope: Scope) -> Iterator[Declaration]:
    yield from parameters(script, scope)
    yield from declare_statements(script, scope, _NAMED)
    for child in scope.children:
        if child.kind in ("function", "class"):
            returns = child.node.child_by_field_name("return_type")
            yield Declaration(child.name, child.kind, child.at, type_node=returns, node=child.node)


def declare_statements(
    script: Structured, scope: Scope, kinds: Container[str]
) -> Iterator[Declaration]:
    is_class = scope.kind in ("file", "class")
    for block in scope.blocks:
        yield from _bound_by_header(script, block)
        for node, kind in zip(block.statements, block.kinds, strict=True):
            if kind not in kinds:
                continue
            if name := node.child_by_field_name("name"):
                visible = None if is_class else as_span((node.end_byte, block.node.end_byte))
                yield _declaration(script, node, name, kind, visible)
            elif kind == "enum":
                yield from (Declaration(script.text(m), "constant", m) for m in _enumerators(node))


def _enumerators(enum: Node) -> Iterator[Node]:
    rows = enum.named_children[-1].named_children
    return (row.named_children[0] for row in rows if row.named_child_count)


def enum_values(script: Structured, enum: Node | None) -> tuple[str, ...]:
    return tuple(map(script.text, _enumerators(enum))) if enum else ()


def arity(definition: Node | None) -> Arity:
    """Of a function, a lambda or a signal."""
    listed = definition.child_by_field_name("parameters") if definition else None
    kinds = [each.type for each in listed.named_children if not each.is_extra] if listed else []
    least = kinds.count("identifier") + kinds.count("typed_parameter")
    return _arity(least, None if "variadic_parameter" in kinds else len(kinds))


def _bound_by_header(script: Structured, block: Block) -> Iterator[Declaration]:
    header = block.header
    if block.clause == "for" and (name := header.child_by_field_name("left")):
        declared = _declaration(script, header, name, "loop", span_of(block.node))
        yield declared._replace(value_node=header.child_by_field_name("right"))
    elif block.clause == "arm":
        *patterns, _body = header.named_children
        for node in patterns:
            patterns += node.named_children
            if node.type == "pattern_binding" and (name := node.named_child(0)):
                yield Declaration(script.text(name), "pattern", name, visible=span_of(header))


def _declaration(
    script: Structured, node: Node, name: Node, kind: str, visible: Span | None = None
) -> Declaration:
    written, value = node.child_by_field_name("type"), node.child_by_field_name("value")
    annotation = _annotation(written)
    if kind == "constant" and value and _ANOTHER_NAME.match(script.code, *value.byte_range):
        kind, written = "alias", None  # what it stands for says more than its type
    elif kind == "parameter" and not annotation:
        value = None  # a caller may pass anything
    type_node = written if annotation == "explicit" else None
    described = (annotation, visible, type_node, value, "", node)
    return as_declaration((script.text(name), kind, name, *described))


def seemingly_declared(code: bytes, region: Spanned, owner: Scope) -> Iterator[str]:
    """The members of `owner` in a region that has no sound tree, going by the text alone."""
    for found in re.compile(_DECLARES).finditer(code, region.start_byte, region.end_byte):
        if owner.parent or not found["indent"]:
            names = re.findall(NAME, found["name"] or found["values"])
            yield from (name.decode(errors="replace") for name in names)


def base_of(scope: Scope) -> Node | None:
    """The class name or the path after a class's `extends`."""
    holders = [*scope.statements["class_name"], *([scope.node] if scope.parent else ())]
    clauses = [*scope.statements["extends"], *(n.child_by_field_name("extends") for n in holders)]
    return next((clause.named_child(0) for clause in clauses if clause), None)


def scopes_with_locals(scope: Scope) -> Iterator[Scope]:
    """`scope` and those around it, short of the class."""
    while scope.parent and scope is not scope.holder:
        yield scope
        scope = scope.parent


@lru_cache(maxsize=1 << 14)
def term_of_member(word: str) -> Term:
    """Of a word that no local declares."""
    if word in ("self", "super"):
        return (step("self" if word == "self" else "super"),)
    return (step("name", word),)
