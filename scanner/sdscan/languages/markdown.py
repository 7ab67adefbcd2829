"""Markdown: everything outside fenced code is prose."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from sdscan.languages.lexical import blank
from sdscan.languages.source import Source
from sdscan.model.places import Span

_FENCE = re.compile(rb"(?m)^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}+(?!.*`)|~{3,}+)(.*)")
_CODE_OR_COMMENT = re.compile(rb"(?s)(`++)[^\n]*?(?<!`)\1(?!`)|(<!--.*?(?:-->|\Z))")


class Markdown(Source):
    @cached_property
    def prose(self) -> Sequence[Span]:
        edges = [0, *(edge for fenced in self._fenced() for edge in fenced), len(self.data)]
        return [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]

    @cached_property
    def comments(self) -> Sequence[Span]:
        text = blank(self.data, self._fenced())
        return [Span(*found.span(2)) for found in _CODE_OR_COMMENT.finditer(text) if found[2]]

    def _fenced(self) -> Iterator[Span]:
        opening = None
        for fence in _FENCE.finditer(self.data):
            if opening is None:
                opening = fence
            elif fence[1].startswith(opening[1]) and not fence[2].strip():
                yield Span(opening.start(), fence.end())
                opening = None
        if opening:
            yield Span(opening.start(), len(self.data))
