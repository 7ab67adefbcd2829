"""The syntax of Godot's text resources: `[headings]` with `key = value` lines below."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sdscan.languages.lazy import cached_property
from sdscan.languages.lexical import USUAL_STRING, Lexicon
from sdscan.languages.source import Source
from sdscan.model.places import Span, as_span
from sdscan.tuples import NamedTuple

_STRING = rb'(?:%s|"(?:[^"\\]++|\\.)*+"?)' % USUAL_STRING
# Older scenes spread a heading's list of groups over several lines.
_GROUPS = rb"(?<=groups=\[)(?:[\s,&]++|%s)++(?=\])" % _STRING
_HEADING = rb'[ \t]*+\[(\w++)((?:[^"\n]++|%s|%s)*+)' % (_STRING, _GROUPS)
_SECTION = re.compile(
    rb'(?:%s)?((?:[^"\n]++|%s|\n(?![ \t]*\[[a-z_]+[ \]]))*+)\n?' % (_HEADING, _STRING), re.DOTALL
)
_VALUE = rb'(?:\w+\(\s*)?(?:[&^]?"((?:[^"\\]++|\\.)*+)"|([^\s\])"]*+))'
_ATTRIBUTE = re.compile(rb"\b(\w++)\s*=\s*%s|%s" % (_VALUE, _STRING), re.DOTALL)
_ATTRIBUTE_TEXT = re.compile(_ATTRIBUTE.pattern.decode(), re.DOTALL)
_PROPERTY = re.compile(rb'(?m)^[ \t]*+([^\s="]++)[ \t]*=[ \t]*%s|%s' % (_VALUE, _STRING), re.DOTALL)
_ESCAPE = re.compile(rb"\\(.)", re.DOTALL)
_ESCAPES = {b"n": b"\n", b"t": b"\t", b"r": b" "}


class Section(NamedTuple):
    """`[tag name="value"]` and the `key = value` lines below it."""

    tag: str  # such as `node`
    heading: Span  # what follows the tag on its line
    body: Span  # the lines below it


class Unescaped(NamedTuple):
    data: bytes
    escapes: list[int]  # the offsets in `data` at which a backslash was dropped


class Sections(Source):
    lexicon = Lexicon(_STRING, b'"', b";")

    @cached_property
    def comments(self) -> Sequence[Span]:
        return super().comments if b";" in self.data else ()

    @cached_property
    def _sections(self) -> list[Section]:
        return [
            Section(found[1].decode(), as_span(found.span(2)), as_span(found.span(3)))
            for found in _SECTION.finditer(self.code)
            if found[1]
        ]

    def sections(self, *tags: str) -> list[Section]:
        """Those with one of `tags`, such as `node` or `connection`, in order; else all."""
        return [section for section in self._sections if section.tag in tags or not tags]

    @cached_property
    def nodes(self) -> list[tuple[str, Section]]:
        """Each `[node]` with its path from the root, which is `.`."""
        return [(self.node_path(section), section) for section in self.sections("node")]

    def node_path(self, node: Section) -> str:
        """A node's path from the root, which is `.`."""
        values = self.attribute_values(node)
        return (
            f"{values['parent']}/{values.get('name')}".removeprefix("./")
            if "parent" in values
            else "."
        )

    def attributes(self, section: Section) -> dict[str, Span]:
        """The values in a heading, without their quotes or a wrapper such as `ExtResource()`."""
        return dict(self._values(_ATTRIBUTE, section.heading))

    def attribute_values(self, section: Section) -> dict[str, str]:
        """As `attributes`, as text."""
        if (values := self._headings.get(section.heading)) is None:
            if "\\" in (heading := self.text(section.heading)):
                values = {key: self.value(at) for key, at in self.attributes(section).items()}
            else:
                found = _ATTRIBUTE_TEXT.findall(heading)
                values = {key: quoted or bare for key, quoted, bare in found if key}
            self._headings[section.heading] = values
        return values

    @cached_property
    def _headings(self) -> dict[Span, dict[str, str]]:
        return {}

    def properties(self, section: Section) -> dict[str, Span]:
        """The values below a heading, as `attributes` gives them."""
        return dict(self._values(_PROPERTY, section.body))

    def _values(self, pattern: re.Pattern[bytes], within: Span) -> Iterator[tuple[str, Span]]:
        for found in pattern.finditer(self.code, *within):
            if found.lastindex:
                yield found[1].decode(errors="replace"), as_span(found.span(found.lastindex))

    def search_below(self, pattern: re.Pattern[bytes], section: Section) -> re.Match[bytes] | None:
        """The first match below a heading that does not begin inside a string."""
        counted, quotes = section.body.start_byte, 0
        for found in pattern.finditer(self.code, *section.body):
            quotes += _ESCAPE.sub(b"", self.code[counted : found.start()]).count(b'"')
            if quotes % 2 == 0:
                return found
            counted = found.start()
        return None

    def value(self, at: Span | None) -> str:
        """The text of an attribute or property, with its escapes undone."""
        raw = self.data[at.start_byte : at.end_byte] if at else b""
        return (unescape(raw).data if b"\\" in raw else raw).decode(errors="replace")


def unescape(raw: bytes) -> Unescaped:
    escapes: list[int] = []

    def replace(found: re.Match[bytes]) -> bytes:
        escapes.append(found.start() - len(escapes))
        return _ESCAPES.get(found[1], found[1])

    return Unescaped(_ESCAPE.sub(replace, raw), escapes)
