"""The nodes of a scene."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

from sdscan.languages.godot.sections import Section, Sections
from sdscan.model.summaries import Link, NodeEntry

_LINKING = rb'\n[ \t]*%s[ \t]*=[ \t]*(?:(Ext|Sub)Resource\(\s*"?([^")\s]+)|null)'
_IS_UNIQUE = re.compile(rb"\n[ \t]*unique_name_in_owner[ \t]*=[ \t]*true")
UNDECLARED = Link("?:")  # leads nowhere


def read_nodes(resource: Sections, externals: Mapping[str, Link]) -> dict[str, NodeEntry]:
    """By their path from the root, which is `.`."""
    nodes = {}
    shared: dict[NodeEntry, NodeEntry] = {}  # most entries are alike, and are then stored once
    for path, section in resource.nodes:
        values = resource.attribute_values(section)
        instance = None
        if "instance" in values:
            instance = externals.get(values["instance"], UNDECLARED)
        elif "instance_placeholder" in values:
            instance = UNDECLARED  # code may or may not have put the scene in its place
        script = link_in(resource, section, "script", externals)
        is_unique = bool(resource.search_below(_IS_UNIQUE, section))
        entry = NodeEntry(values.get("type", ""), script, instance, is_unique)
        nodes[path] = shared.setdefault(entry, entry)
    return nodes


def link_in(
    resource: Sections, section: Section, key: str, externals: Mapping[str, Link]
) -> Link | None:
    if not (found := resource.search_below(_property(key), section)):
        return None
    kind, name = found[1], (found[2] or b"").decode(errors="replace")
    return externals.get(name, UNDECLARED) if kind == b"Ext" else Link(built_in=name)


@cache
def _property(key: str) -> re.Pattern[bytes]:
    return re.compile(_LINKING % re.escape(key.encode()))
