"""What a scene, a `.tres` file or `project.godot` holds and refers to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sdscan.errors import Unreadable
from sdscan.languages.godot.damage import damage_of
from sdscan.languages.godot.scene import UNDECLARED, link_in, read_nodes
from sdscan.languages.godot.sections import Section, Sections, unescape
from sdscan.languages.lazy import cached_property
from sdscan.languages.source import Source
from sdscan.languages.structure import Unread
from sdscan.model.names import Reference
from sdscan.model.places import Span
from sdscan.model.summaries import Link, ResourceSummary
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from sdscan.languages.gdscript.script import GDScript

_GODOT_3 = rb"(?m)^config_version\s*=\s*[1-4]\s*$"


class _External(NamedTuple):
    id: str
    link: Link
    at: Span  # its path


class Resource(Sections):
    """A Godot text resource."""

    @cached_property
    def unread(self) -> list[Unread]:
        if not (conflict := self.conflict()) and (damage := damage_of(self)):
            raise Unreadable(damage)
        return conflict

    @cached_property
    def _heading(self) -> dict[str, str]:
        first = self.sections("gd_scene", "gd_resource")[:1]
        return {key: value for each in first for key, value in self.attribute_values(each).items()}

    @cached_property
    def embedded(self) -> Sequence[GDScript]:
        if b"script/source" not in self.data:
            return ()
        from sdscan.languages.gdscript.embedded import EmbeddedScript

        scripts = []
        for section in self.sections("sub_resource", "resource"):
            is_script = self.class_of(section) == "GDScript"
            if is_script and (at := self.properties(section).get("script/source")):
                data, escapes = unescape(self.data[at.start_byte : at.end_byte])
                script = EmbeddedScript(self, at.start_byte, data, escapes)
                script.built_in = self.attribute_values(section).get("id", "")
                scripts.append(script)
        return scripts

    @cached_property
    def _externals(self) -> list[_External]:
        return [
            _External(self.value(found.get("id")), Link(path, self.value(found.get("uid"))), at)
            for found in map(self.attributes, self.sections("ext_resource"))
            if (at := found.get("path"))
            for path in [self.value(at)]
        ]

    def linked(self, section: Section, key: str) -> Link | None:
        """What a property such as `script = ExtResource("1")` names; `None` if it is not set."""
        return link_in(self, section, key, self._links)

    def external(self, key: str) -> Link:
        """What `ExtResource(key)` names."""
        return self._links.get(key, UNDECLARED)

    def class_of(self, section: Section) -> str:
        """The engine's class of a `[resource]` or a `[sub_resource]`."""
        values = self._heading if section.tag == "resource" else self.attribute_values(section)
        return values.get("type", "")

    @cached_property
    def _links(self) -> dict[str, Link]:
        return {each.id: each.link for each in self._externals}

    def imports(self) -> Sequence[Reference]:
        """Each external resource, each autoload and the main scene."""
        return self._imports

    @cached_property
    def _imports(self) -> list[Reference]:
        found = [
            Reference(self.place(at), link.path, "import", "path", uid=link.uid)
            for _, link, at in self._externals
        ]
        found += [
            Reference(self.place(at), self.value(at).lstrip("*"), "import", "path")
            for section in self.sections("autoload", "application")
            for key, at in self.properties(section).items()
            if section.tag == "autoload" or key == "run/main_scene"
        ]
        return found

    def identity(self) -> str:
        return self._heading.get("uid", "")

    def summary(self) -> ResourceSummary:
        autoloads = {
            name: Link.parse(written.removeprefix("*"))
            for section in self.sections("autoload")
            for name, at in self.properties(section).items()
            if (written := self.value(at)).startswith("*")
        }
        nodes = read_nodes(self, self._links)
        scripts = {script.built_in: script.summary() for script in self.embedded}
        kind = "PackedScene" if self.sections("gd_scene") else self._heading.get("type", "")
        is_godot_3 = self.path.endswith(".godot") and re.search(_GODOT_3, self.code)
        return ResourceSummary(kind, autoloads, nodes, scripts, bool(is_godot_3))


class Sidecar(Source):
    """The `.uid` or `.import` file that holds the UID of the file beside it."""

    def identity(self) -> str:
        found = re.search(rb'(?m)^(?:uid=")?(uid://\w+)', self.data)
        return found[1].decode() if found else ""
