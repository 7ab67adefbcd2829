"""Godot's text resources: scenes, `.tres` files and `project.godot`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sdscan.languages.lexical import Lexicon
from sdscan.languages.source import Source
from sdscan.languages.structure import Reference
from sdscan.model.places import Span

_STRING = rb'"(?:[^"\\]++|\\.)*+"?'
_HEADING = rb"[ \t]*+\[(\w++)((?:[^\"\n]++|%s)*+)" % _STRING
_SECTION = re.compile(
    rb'(?:%s)?((?:[^"\n]++|%s|\n(?![ \t]*\[[a-z_]+[ \]]))*+)\n?' % (_HEADING, _STRING), re.DOTALL
)
_VALUE = rb'(?:\w+\(\s*)?(?:[&^]?"((?:[^"\\]++|\\.)*+)"|([^\s\])]*+))'
_ATTRIBUTE = re.compile(rb"\b(\w++)\s*=\s*" + _VALUE, re.DOTALL)
_PROPERTY = re.compile(rb'(?m)^[ \t]*+([^\s="]++)[ \t]*=[ \t]*%s|%s' % (_VALUE, _STRING), re.DOTALL)
_ESCAPES = {b"n": b"\n", b"t": b"\t", b"r": b" "}


class Section(NamedTuple):
    """`[tag name="value"]` and the `key = value` lines below it."""

    tag: str
    heading: Span
    body: Span


class Resource(Source):
    lexicon = Lexicon(_STRING, b'"', b";")

    @cached_property
    def comments(self) -> Sequence[Span]:
        return super().comments if b";" in self.data else ()

    @cached_property
    def _sections(self) -> list[Section]:
        return [
            Section(found[1].decode(), Span(*found.span(2)), Span(*found.span(3)))
            for found in _SECTION.finditer(self.code)
            if found[1]
        ]

    def sections(self, *tags: str) -> list[Section]:
        return [section for section in self._sections if section.tag in tags]

    def attributes(self, section: Section) -> dict[str, Span]:
        """The values in a heading, without their quotes or a wrapper such as `ExtResource()`."""
        return dict(self._values(_ATTRIBUTE, section.heading))

    def properties(self, section: Section) -> dict[str, Span]:
        return dict(self._values(_PROPERTY, section.body))

    def _values(self, pattern: re.Pattern[bytes], within: Span) -> Iterator[tuple[str, Span]]:
        for found in pattern.finditer(self.code, *within):
            if found.lastindex:
                yield found[1].decode(errors="replace"), Span(*found.span(found.lastindex))

    def value(self, at: Span | None) -> str:
        raw = self.data[at[0] : at[1]] if at else b""
        return (_unescape(raw)[0] if b"\\" in raw else raw).decode(errors="replace")

    @cached_property
    def scripts(self) -> dict[str, Source]:
        """The built-in scripts, by the id of their sub-resource."""
        if b"script/source" not in self.data:
            return {}
        from sdscan.languages.gdscript.embedded import EmbeddedScript

        scripts: dict[str, Source] = {}
        for section in self.sections("sub_resource", "resource"):
            attributes = self.attributes(
                self._sections[0] if section.tag == "resource" else section
            )
            if self.value(attributes.get("type")) == "GDScript" and (
                at := self.properties(section).get("script/source")
            ):
                data, escapes = _unescape(self.data[at[0] : at[1]])
                origin = Origin(self, at.start_byte, escapes)
                scripts[self.value(attributes.get("id"))] = EmbeddedScript(origin, data)
        return scripts

    @cached_property
    def embedded(self) -> Sequence[Source]:
        return list(self.scripts.values())

    @cached_property
    def externals(self) -> list[tuple[str, str, Span]]:
        """The id of each external resource, its `uid::path`, and where the path stands."""
        return [
            (
                self.value(values.get("id")),
                f"{self.value(values.get('uid'))}::{self.value(path)}",
                path,
            )
            for values in map(self.attributes, self.sections("ext_resource"))
            if (path := values.get("path"))
        ]

    def imports(self) -> Sequence[Reference]:
        """Each external resource as `uid::path`, each autoload and the main scene."""
        found = [Reference(self.place(at), name, "import") for _, name, at in self.externals]
        found += [
            Reference(self.place(at), self.value(at).lstrip("*"), "import")
            for section in self.sections("autoload", "application")
            for key, at in self.properties(section).items()
            if section.tag == "autoload" or key == "run/main_scene"
        ]
        return found

    def summary(self) -> Any:
        from sdscan.languages.godot.scene import summarize

        return summarize(self)


class Sidecar(Source):
    """The `.uid` or `.import` file that holds the UID of the file beside it."""

    def summary(self) -> Any:
        found = re.search(rb'(?m)^(?:uid=")?(uid://\w+)', self.data)
        return (found[1].decode(),) if found else None


class Origin(NamedTuple):
    """Where an unescaped string sits in its resource."""

    host: Resource
    start: int
    escapes: list[int]  # offsets in the unescaped text at which a backslash was dropped

    def offset(self, inner: int) -> int:
        return self.start + inner + bisect_right(self.escapes, inner - 1)


def _unescape(raw: bytes) -> tuple[bytes, list[int]]:
    escapes: list[int] = []

    def replace(found: re.Match[bytes]) -> bytes:
        escapes.append(found.start() - len(escapes))
        return _ESCAPES.get(found[1], found[1])

    return (re.sub(rb"(?s)\\(.)", replace, raw) if b"\\" in raw else raw), escapes
