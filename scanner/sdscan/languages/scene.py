"""What the project stage needs to know of a Godot resource."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sdscan.languages.resource import Resource

_SCRIPT = re.compile(rb'\n[ \t]*script[ \t]*=[ \t]*(?:(Ext|Sub)Resource\(\s*"?([^")\s]+)|null)')


def summarize(resource: Resource) -> Any:
    """Its UID, autoloads, nodes and built-in scripts."""
    uid = ""
    autoloads: dict[str, str] = {}
    for section in resource.sections("gd_scene", "gd_resource"):
        uid = resource.value(resource.attributes(section).get("uid"))
    for section in resource.sections("autoload"):
        autoloads |= {key: resource.value(at) for key, at in resource.properties(section).items()}
    scripts = {key: script.summary() for key, script in resource.scripts.items()}
    return uid, autoloads, _nodes(resource), scripts


def _nodes(resource: Resource) -> dict[str, tuple[str | None, str]]:
    """The script and the instanced scene of each node that matters, by the node's path.

    A resource is written `uid::path`, a built-in script `#id`, and no script is empty.
    """
    external = {key: name for key, name, _ in resource.externals}
    targets = (resource.attributes(each).get("to") for each in resource.sections("connection"))
    connected = {resource.value(at).rpartition("/")[2].encode() for at in targets}
    nodes: dict[str, tuple[str | None, str]] = {}
    for section in resource.sections("node"):
        heading = resource.code[section.heading[0] : section.heading[1]]
        script = _SCRIPT.search(resource.code, *section.body)
        matters = script or b"instance" in heading or b"parent" not in heading
        if not (matters or b"".join(heading.split(b'"', 2)[1:2]) in connected):
            continue
        values = resource.attributes(section)
        attached = "" if "type" in values else None  # without a type it comes from another scene
        if script:
            key = (script[2] or b"").decode(errors="replace")
            attached = {b"Ext": external.get(key, "?"), b"Sub": f"#{key}"}.get(script[1], "")
        name, parent, instance = (
            resource.value(values.get(k)) for k in ("name", "parent", "instance")
        )
        path = f"{parent}/{name}".removeprefix("./") if parent else "."
        nodes[path] = (
            attached,
            external.get(instance) or resource.value(values.get("instance_placeholder")),
        )
    return nodes
