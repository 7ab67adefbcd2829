"""What the project stage needs to know of a Godot resource."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sdscan.languages.godot.resource import Resource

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
    nodes = {}
    for section in resource.sections("node"):
        heading = resource.code[section.heading[0] : section.heading[1]]
        script = _SCRIPT.search(resource.code, *section.body)
        matters = script or b"instance" in heading or b"parent" not in heading
        if matters or b"".join(heading.split(b'"', 2)[1:2]) in connected:
            values = {key: resource.value(at) for key, at in resource.attributes(section).items()}
            path = f"{values['parent']}/{values.get('name')}" if "parent" in values else "."
            instance = external.get(
                values.get("instance", "?"), values.get("instance_placeholder", "")
            )
            nodes[path.removeprefix("./")] = (_attached(script, values, external), instance)
    return nodes


def _attached(
    script: re.Match[bytes] | None, node: dict[str, str], external: dict[str, str]
) -> str | None:
    if not script:
        return "" if "type" in node else None  # without a type it comes from another scene
    key = (script[2] or b"").decode(errors="replace")
    return {b"Ext": external.get(key, "?"), b"Sub": f"#{key}"}.get(script[1], "")
