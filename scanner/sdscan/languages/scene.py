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
    external = {}
    for section in resource.sections("ext_resource"):
        values = {key: resource.value(at) for key, at in resource.attributes(section).items()}
        external[values.get("id")] = f"{values.get('uid', '')}::{values.get('path', '')}"
    nodes: dict[str, tuple[str | None, str]] = {}
    has_connections = bool(resource.sections("connection"))
    for section in resource.sections("node"):
        script = _SCRIPT.search(resource.code, *section.body)
        if not (script or has_connections or resource.code.find(b"instance", *section.heading) > 0):
            continue
        values = {key: resource.value(at) for key, at in resource.attributes(section).items()}
        attached = "" if "type" in values else None  # without a type it comes from another scene
        if script:
            key = (script[2] or b"").decode(errors="replace")
            attached = {b"Ext": external.get(key, "?"), b"Sub": f"#{key}"}.get(script[1], "")
        parent = values.get("parent")
        path = "." if parent is None else f"{parent}/{values.get('name')}".removeprefix("./")
        instance = external.get(values.get("instance"), values.get("instance_placeholder", ""))
        nodes[path] = (attached, instance)
    return nodes
