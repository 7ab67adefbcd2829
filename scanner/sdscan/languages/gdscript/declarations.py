"""The names that GDScript declares, and their types as far as the text shows them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING

from sdscan.languages.structure import Block, Declaration, Scope
from sdscan.model.places import Span

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.script import Script

_NEW = re.compile(r"([\w.]+)\.new\([^()]*\)|.*\sas\s+([\w.]+)|([\w.]+)\.new\(.*\)", re.DOTALL)
_LOADED = re.compile(r"""(?:pre)?load\(\s*["']([^"']+)["']\s*,?\s*\)(\.new\([^()]*\))?""")
_DOTTED = re.compile(r"[A-Z][\w.]*")
_GLOBAL = re.compile(r"OS|[A-Z]\w*[a-z]\w*")
_TELLING = ("attribute", "binary_operator", "call", "identifier")
_LONGEST_INFERRED = 300


def parameters(script: Script, scope: Scope) -> list[Declaration]:
    listed = scope.node.child_by_field_name("parameters") if scope.parent else None
    if listed is None and scope.kind == "accessor":
        listed = next((c for c in scope.node.named_children if c.type == "parameters"), None)
    declared = []
    for node in listed.named_children if listed else ():
        if node.type == "variadic_parameter":
            node = node.named_child(0) or node
        if node.type == "identifier":
            declared.append(Declaration(script.text(node), "parameter", node))
        elif not node.is_extra:
            declared.append(_declaration(script, node, node.named_child(0) or node, "parameter"))
    return declared


def untyped_variables(script: Script, scope: Scope, typed: Container[str]) -> list[Declaration]:
    return [
        Declaration(script.text(name), "variable", name, annotation)
        for node in scope.statements["variable"]
        if (annotation := _annotation(node)) not in typed
        and (name := node.child_by_field_name("name"))
    ]


def _annotation(node: Node) -> str:
    written = node.child_by_field_name("type")
    return "" if not written else "inferred" if written.type == "inferred_type" else "explicit"


def declare(script: Script, scope: Scope) -> Iterator[Declaration]:
    yield from parameters(script, scope)
    is_class = scope.kind in ("file", "class")
    for block in scope.blocks:
        yield from _bound_by_header(script, block)
        for node, kind in zip(block.statements, block.kinds, strict=True):
            name = node.child_by_field_name("name") if kind != "expression" else None
            if kind == "enum" and not name:
                members = (row.named_child(0) for row in node.named_children[-1].named_children)
                yield from (Declaration(script.text(m), "constant", m) for m in members if m)
            elif name and kind in ("variable", "constant", "enum", "signal"):
                visible = None if is_class else Span(node.end_byte, block.node.end_byte)
                yield _declaration(script, node, name, kind, visible)
    for child in scope.children:
        if child.kind in ("function", "class"):
            returns = child.node.child_by_field_name("return_type")
            target = script.text(returns) if returns else ""
            yield Declaration(child.name, child.kind, child.at, target=target)


def _bound_by_header(script: Script, block: Block) -> Iterator[Declaration]:
    header = block.header
    if block.clause == "for" and (name := header.child_by_field_name("left")):
        visible = Span(block.node.start_byte, block.node.end_byte)
        declared, items = (
            _declaration(script, header, name, "loop", visible),
            header.child_by_field_name("right"),
        )
        is_over_a_variable = items and items.type == "identifier" and not declared.target
        yield (
            declared._replace(target=f"{script.text(items)}[]") if is_over_a_variable else declared
        )
    elif block.clause == "arm":
        patterns = header.named_children[:-1]
        for node in patterns:
            patterns += node.named_children
            if node.type == "pattern_binding" and (name := node.named_child(0)):
                visible = Span(header.start_byte, header.end_byte)
                yield Declaration(script.text(name), "pattern", name, visible=visible)


def _declaration(
    script: Script, node: Node, name: Node, kind: str, visible: Span | None = None
) -> Declaration:
    annotation = _annotation(node)
    target = script.text(node.child_by_field_name("type")) if annotation == "explicit" else ""
    value = node.child_by_field_name("value")
    may_tell = value and value.type in _TELLING and (kind == "constant" or not target)
    if value and may_tell and value.end_byte - value.start_byte < _LONGEST_INFERRED:
        text = script.text(value)
        loaded = _LOADED.fullmatch(text)
        if loaded and not loaded[2]:
            kind, target = "alias" if kind == "constant" else kind, f'"{loaded[1]}'
        elif kind == "constant" and _DOTTED.fullmatch(text):
            kind, target = "alias", text
        elif not target and _GLOBAL.fullmatch(text):
            target = text  # it holds a singleton or an autoload
        elif not target:
            made = _NEW.fullmatch(text)
            target = f'"{loaded[1]}' if loaded else made[made.lastindex or 0] if made else ""
    if not target and value and value.type == "array":
        target = "Array"
    return Declaration(script.text(name), kind, name, annotation, target, visible)


def base_of(script: Script, scope: Scope) -> Node | None:
    """The class name or the path after a class's `extends`."""
    holders = [*scope.statements["class_name"], *([scope.node] if scope.parent else ())]
    clauses = [*scope.statements["extends"], *(n.child_by_field_name("extends") for n in holders)]
    return next((clause.named_child(0) for clause in clauses if clause), None)
