"""The annotations of a GDScript member, on its own line or above it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sdscan import Script

if TYPE_CHECKING:
    from tree_sitter import Node

_ONLY_GROUP = {"export_category", "export_group", "export_subgroup"}


def annotations_of(source: Script, member: Node) -> set[str]:
    nodes = [child for child in member.named_children if child.type == "annotations"]
    above = member.prev_named_sibling
    while above and above.type in ("annotation", "annotations"):
        nodes.append(above)
        above = above.prev_named_sibling
    each = (
        a for node in nodes for a in (node.named_children if node.type == "annotations" else [node])
    )
    return {source.text(name) for annotation in each if (name := annotation.named_child(0))}


def is_exported(annotations: set[str]) -> bool:
    return any(name.partition("_")[0] == "export" for name in annotations - _ONLY_GROUP)
