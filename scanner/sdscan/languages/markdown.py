"""Markdown: everything outside fenced code is prose."""

import re
from collections.abc import Sequence

from sdscan.languages.lazy import cached_property
from sdscan.languages.lexical import blank
from sdscan.languages.source import Source
from sdscan.model.places import Span

_CODE_OR_COMMENT = re.compile(rb"(?s)(`++)[^\n]*?(?<!`)\1(?!`)|(<!--.*?(?:-->|\Z))")


class Markdown(Source):
    @cached_property
    def prose(self) -> Sequence[Span]:
        starts = [0, *(fenced.end_byte for fenced in self._fenced)]
        ends = [*(fenced.start_byte for fenced in self._fenced), len(self.data)]
        return list(map(Span, starts, ends))

    @cached_property
    def comments(self) -> Sequence[Span]:
        text = blank(self.data, self._fenced)
        return [Span(*found.span(2)) for found in _CODE_OR_COMMENT.finditer(text) if found[2]]

    @cached_property
    def _fenced(self) -> list[Span]:
        if b"```" not in self.data and b"~~~" not in self.data:
            return []
        from markdown_it import MarkdownIt

        # People indent fences freely, and put them in `<details>` with no blank line above.
        blocks = MarkdownIt("commonmark").disable(["inline", "code", "html_block"])
        lines = (t.map for t in blocks.parse(self.text()) if t.type == "fence" and t.map)
        return [Span(self.line_starts[first], self.line_starts[end]) for first, end in lines]
