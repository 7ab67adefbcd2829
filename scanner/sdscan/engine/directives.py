"""Reads suppression comments: ours, and gdstyle's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from sdscan.model.places import Span
from sdscan.model.records import WHOLE_FILE, Directive

if TYPE_CHECKING:
    from sdscan.languages.source import Source

_MOST_LINES = 30  # of comments and annotations between a directive and its line of code
_OURS = (
    r"(?<![`'\"#/;])(?:#++|//++|;++|<!--|/\*++|--|::|\b(?i:rem))\s*sdscan\s*[:：]\s*(?i:ignore(-file)?)\s*"
    r"(?:[\[［【]([^\]］】\n]*)[\]］】])?(.*)"
)
_GDSTYLE = r"# gdstyle:ignore(-file)?(?:\s*=\s*([\w/-]+(?:\s*,\s*[\w/-]+)*))?"
_NO_CODE = rb"\s*+(?:@(?!.*\b(?:var|func)\b).*+\s*+)?"


def read_directives(source: Source) -> Iterator[Directive]:
    if b"sdscan" not in source.data and b"gdstyle:" not in source.data:
        return
    for comment in source.comments:
        for at, found in source.matches(re.compile(_OURS), comment):
            place = source.place(at)
            lines = [WHOLE_FILE] if found[1] else [place.line]
            if not found[1] and source.starts_line(at):
                lines += _lines_up_to_code(source, comment)
            rules = re.findall(r"[^\s,，、]+", found[2] or "")
            has_reason = bool(re.search(r"\w", found[3]))
            yield Directive(place, tuple(lines), tuple(rules), True, has_reason)
        for at, found in source.matches(re.compile(_GDSTYLE), comment):
            place = source.place(at)
            line = WHOLE_FILE if found[1] else place.line + source.starts_line(comment)
            rules = re.findall(r"[\w/-]+", found[2] or "")
            yield Directive(place, (line,), tuple(rules), False, True)


def _lines_up_to_code(source: Source, comment: Span) -> Iterator[int]:
    """Annotations and decorators do not count as the code."""
    below = source.line_at(comment.end_byte)
    for start, end in pairwise(source.line_starts[below : below + _MOST_LINES]):
        yield source.position(start).line
        if not re.fullmatch(_NO_CODE, source.code[start:end]):
            return
