"""The nodes of a scene."""

from __future__ import annotations

import re
from collections.abc import Mapping

from sdscan.languages.godot.sections import Sections
from sdscan.model.summaries import Link, NodeEntry

_SCRIPT = re.compile(rb'\n[ \t]*script[ \t]*=[ \t]*(?:(Ext|Sub)Resource\(\s*"?([^")\s]+)|null)')
_IS_UNIQUE = b"\nunique_name_in_owner = true"
_UNDECLARED = Link("?:")  # leads nowhere


def read_nodes(resource: Sections, externals: Mapping[str, Link]) -> dict[str, NodeEntry]:
    """By their path from the root, which is `.`."""
    nodes, code = {}, resource.code
    shared: dict[NodeEntry, NodeEntry] = {}  # most entries are alike, and are then stored once
    for path, section in resource.nodes:
        values = resource.attribute_values(section)
        instance = None
        if "instance" in values:
            instance = externals.get(values["instance"], _UNDECLARED)
        elif "instance_placeholder" in values:
            instance = Link.parse(values["instance_placeholder"])
        script = _attached(_SCRIPT.search(code, *section.body), externals)
        is_unique = code.find(_IS_UNIQUE, *section.body) >= 0
        entry = NodeEntry(values.get("type", ""), script, instance, is_unique)
        nodes[path] = shared.setdefault(entry, entry)
    return nodes


def _attached(script: re.Match[bytes] | None, externals: Mapping[str, Link]) -> Link | None:
    if not script:
        return None
    kind, key = script[1], (script[2] or b"").decode(errors="replace")
    return externals.get(key, _UNDECLARED) if kind == b"Ext" else Link(built_in=key)
