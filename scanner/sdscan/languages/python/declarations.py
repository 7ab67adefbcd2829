"""The names that Python binds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan.languages.structure import Declaration, Scope
from sdscan.model.places import Span

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.structured import Structured

UNPACKING = frozenset(
    "as_pattern_target expression_list list list_pattern list_splat list_splat_pattern "
    "parenthesized_expression pattern_list tuple tuple_pattern".split()
)
_SEPARATORS = ("keyword_separator", "positional_separator", "line_continuation")


def decorators(script: Structured, scope: Scope) -> list[str]:
    wrapper = scope.node.parent
    if not wrapper or wrapper.type != "decorated_definition":
        return []
    return [script.text(node)[1:].strip() for node in wrapper.named_children[:-1]]


def parameters(script: Structured, scope: Scope) -> list[Declaration]:
    listed = None
    if scope.kind in ("function", "lambda"):
        listed = scope.node.child_by_field_name("parameters")
    declared = []
    for node in listed.named_children if listed else ():
        if node.type not in _SEPARATORS:
            name = node
            while name.type != "identifier" and name.named_child_count:
                name = name.named_children[0]
            declared.append(_typed(script, node, name, "parameter"))
    if declared and _is_receiver(script, scope, declared[0]):
        declared[0] = declared[0]._replace(kind="receiver")
    return declared


def _is_receiver(script: Structured, scope: Scope, first: Declaration) -> bool:
    if first.name in ("self", "cls"):
        return True
    in_class = scope.kind == "function" and scope.parent and scope.parent.kind == "class"
    is_starred = script.code[first.at.start_byte - 1] == ord("*")
    return bool(in_class) and not is_starred and "staticmethod" not in decorators(script, scope)


def _typed(script: Structured, node: Node, name: Node, kind: str) -> Declaration:
    written, value = node.child_by_field_name("type"), None
    if node.type == "assignment" and node.child_by_field_name("left") == name:
        value = node.child_by_field_name("right")
    return Declaration(
        script.text(name), kind, name, "explicit" if written else "", None, written, value
    )


def targets(node: Node | None) -> Iterator[Node]:
    """The names, attributes and subscripts that an assignment to `node` sets."""
    pending = [node] if node else []
    for target in pending:
        if target.type in UNPACKING:
            pending += target.named_children
        else:
            yield target


def assigned(scope: Scope) -> Iterator[tuple[Node, Node]]:
    """Each assignment among a scope's own statements, with each of its targets."""
    for statement in scope.statements["expression"]:
        node = statement.named_child(0) if statement.named_child_count else None
        while node and node.type in ("assignment", "augmented_assignment"):
            yield from ((node, target) for target in targets(node.child_by_field_name("left")))
            node = node.child_by_field_name("right")


def imported(script: Structured, statement: Node) -> Iterator[tuple[Declaration, str]]:
    """Each name that an import binds, with the full name of what is imported."""
    origin = statement.child_by_field_name("module_name")
    module = "".join(script.text(origin).split()) if origin else ""
    prefix = module if module.endswith(".") or not module else f"{module}."
    for node in statement.named_children[1 if origin else 0 :]:
        if node.is_extra:
            continue
        name = script.text(node.child_by_field_name("name") or node)
        if alias := node.child_by_field_name("alias"):
            bound, target = script.text(alias), prefix + name
        else:
            bound = name.partition(".")[0]
            target = module if bound == "*" else prefix + bound
        yield Declaration(bound, "import", node, module=target), (prefix + name).removesuffix(".*")


def declare(script: Structured, scope: Scope) -> Iterator[Declaration]:
    yield from parameters(script, scope)
    for kind in ("global", "nonlocal"):
        for statement in scope.statements[kind]:
            yield from (Declaration(script.text(n), kind, n) for n in statement.named_children)
    for statement in scope.statements["import"]:
        yield from (declaration for declaration, _ in imported(script, statement))
    for assignment, target in assigned(scope):
        if target.type == "identifier":
            yield _typed(script, assignment, target, "variable")
    for block in scope.blocks:
        if block.clause in ("for", "with", "except", "arm"):
            for name in _bound_by_header(block.clause, block.header):
                yield _loop_variable(script, block.header, name)
    for child in scope.children:
        if child.kind in ("function", "class"):
            returns = child.node.child_by_field_name("return_type")
            yield Declaration(child.name, child.kind, child.at, type_node=returns)


def _loop_variable(script: Structured, header: Node, name: Node) -> Declaration:
    is_whole_item = header.child_by_field_name("left") == name
    items = header.child_by_field_name("right") if is_whole_item else None
    return Declaration(script.text(name), "loop", name, value_node=items)


def set_on_self(script: Structured, owner: Scope) -> Iterator[tuple[Scope, Declaration]]:
    """Each assignment to `self.name` in a class's methods."""
    for method in owner.children:
        for assignment, target in assigned(method):
            name = target.child_by_field_name("attribute")
            if name and script.text(target.child_by_field_name("object")) == "self":
                declared = _typed(script, assignment, target, "variable")
                yield method, declared._replace(name=script.text(name), at=name)


def _bound_by_header(clause: str, header: Node) -> Iterator[Node]:
    if clause == "for":
        yield from (t for t in targets(header.child_by_field_name("left")) if not t.child_count)
        return
    pending = header.named_children[:-1]
    for node in pending:
        if node.type == "as_pattern_target":
            yield from (target for target in targets(node) if not target.child_count)
        elif node.type == "identifier" and is_capture(node):
            yield node
        else:
            pending += node.named_children


def is_capture(word: Node) -> bool:
    """Whether `word` is a name that a `case` pattern binds."""
    parent = word.parent
    if not parent or not (outer := parent.parent):
        return False
    if parent.type == "dotted_name":
        return parent.named_child_count == 1 and outer.type != "class_pattern"
    return parent.type == "splat_pattern" or (parent.type, outer.type) == (
        "as_pattern",
        "case_pattern",
    )


def bound_in_expressions(script: Structured) -> Iterator[Declaration]:
    """Comprehension variables and the targets of `:=`."""
    for _, node in script.words("for"):
        if node.type == "for_in_clause" and (whole := node.parent):
            visible = Span(whole.start_byte, whole.end_byte)
            for name in targets(node.child_by_field_name("left")):
                yield _loop_variable(script, node, name)._replace(visible=visible)
    for operator in re.finditer(rb":=", script.code):
        found = script.node_at(*operator.span())
        if found and found.type == "named_expression" and (name := found.named_children[0]):
            yield Declaration(script.text(name), "loop", name)
