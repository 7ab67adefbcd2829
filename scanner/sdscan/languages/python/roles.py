"""How Python uses a name: as a value, a type, a base or a target."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from sdscan.languages.python import declarations
from sdscan.languages.structured import Structured
from sdscan.model.names import Role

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


def role_of(script: Structured, word: Node, end: int) -> Role | None:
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
    return "type" if _names_a_type(script, word, node, parent) else "value"


def _names_a_type(script: Structured, word: Node, node: Node, parent: Node) -> bool:
    """`node` is the widest expression around `word` that could be a type."""
    if parent.type in ("type", "generic_type", "member_type", "dotted_name"):
        return True
    if parent.type == "keyword_argument" and parent.parent:
        parent = parent.parent
    if parent.type == "argument_list" and (call := parent.parent):
        callee = script.text(call.named_children[0]).rpartition(".")[2]
        is_first = parent.named_child(0) == node
        return callee == "cast" if is_first else callee in ("isinstance", "issubclass", "TypeVar")
    before = script.code[max(node.start_byte - 20, word.start_byte - 200, 0) : word.start_byte]
    return bool(_TYPE_ALIAS.search(before))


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
