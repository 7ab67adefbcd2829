"""Reads suppression comments: ours, and gdstyle's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from sdscan.model.kinds import SCRIPTS
from sdscan.model.places import Span
from sdscan.model.records import WHOLE_FILE, Directive

if TYPE_CHECKING:
    from sdscan.languages.source import Source

_MOST_LINES = 30  # of comments and annotations between a directive and its line of code
# A directive opens its comment, stands two spaces after other text, or follows another tool's, such
# as `# type: ignore`. Anywhere else it is only mentioned.
_OPENS = (
    r"(?:(?m:^)[ \t]*+(?:#\s*[a-z][\w-]*(?:\s*[:=,]\s*[\w/\[\]-]+)*\s++)*?"
    r"|(?<=  )|(?<=[\t\u3000]))"
)
_OURS = (
    _OPENS + r"(?P<all>(?:#++|//++|;++|<!--|/\*++|--|::|\b(?i:rem))\s*sdscan\s*[:：]\s*"
    r"(?i:ignore(?P<file>-file)?)\s*(?:[\[［【](?P<rules>[^\]］】\n]*)[\]］】])?(?P<reason>.*))"
)
_GDSTYLE = (
    _OPENS + r"# gdstyle:ignore(?P<file>-file)?(?![\w-])"
    r"(?:\s*=\s*(?P<rules>[\w/-]+(?:\s*,\s*[\w/-]+)*))?"
)
_NO_CODE = rb"\s*+(?:@(?!.*\b(?:var|func)\b).*+\s*+)?"


def read_directives(source: Source) -> Iterator[Directive]:
    if b"sdscan" not in source.data and b"gdstyle:" not in source.data:
        return
    for comment in source.comments:
        for whole, found in source.matches(re.compile(_OURS), comment):
            at = whole._replace(start_byte=whole.end_byte - len(found["all"].encode()))
            place = source.place(at)
            lines = [WHOLE_FILE] if found["file"] else [place.line]
            if not found["file"] and source.starts_line(at):
                lines += _lines_up_to_code(source, comment)
            if not found["file"] and source.language in SCRIPTS:
                lines += _wrapped_with(source, lines[-1])
            rules = re.findall(r"[^\s,，、]+", found["rules"] or "")
            has_reason = bool(re.search(r"\w", found["reason"]))
            yield Directive(place, tuple(dict.fromkeys(lines)), tuple(rules), True, has_reason)
        for at, found in source.matches(re.compile(_GDSTYLE), comment):
            place = source.place(at)
            line = WHOLE_FILE if found["file"] else place.line + source.starts_line(comment)
            rules = re.findall(r"[\w/-]+", found["rules"] or "")
            yield Directive(place, (line,), tuple(rules), False, True)


def _lines_up_to_code(source: Source, comment: Span) -> Iterator[int]:
    """Annotations and decorators do not count as the code."""
    below = source.line_at(comment.end_byte)
    for start, end in pairwise(source.line_starts[below : below + _MOST_LINES]):
        yield source.position(start).line
        if not re.fullmatch(_NO_CODE, source.code[start:end]):
            return


def _wrapped_with(source: Source, line: int) -> range:
    """The lines of a statement that begins or ends on `line`, over which a formatter spreads it."""
    depth = _brackets_opened(source, line)
    direction, last = 1 if depth > 0 else -1, line
    while depth * direction > 0 and abs(last - line) < _MOST_LINES and last + direction > 0:
        depth += _brackets_opened(source, last := last + direction)
    return range(0) if depth * direction > 0 else range(min(line, last), max(line, last) + 1)


def _brackets_opened(source: Source, line: int) -> int:
    start, end = source.line_span(line)
    brackets = re.compile(rb"[()\[\]{}]").finditer(source.code, start, end)
    return sum(1 if b[0] in b"([{" else -1 for b in brackets if not source.in_string(b.start()))
