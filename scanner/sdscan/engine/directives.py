"""Reads suppression comments: ours, and gdstyle's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from sdscan.languages.model import Span

if TYPE_CHECKING:
    from sdscan.languages.source import Source

WHOLE_FILE = 1 << 40
_OURS = (
    r"(?<![`'\"#/;])(?:#++|//++|;++|<!--|/\*++|--|::|\b(?i:rem))\s*sdscan\s*[:：]\s*(?i:ignore(-file)?)\s*"
    r"(?:[\[［【]([^\]］】\n]*)[\]］】])?(.*)"
)
_GDSTYLE = r"# gdstyle:ignore(-file)?(?:\s*=\s*([\w/-]+(?:\s*,\s*[\w/-]+)*))?"
_NEXT_CODE = rb"(?:\s*+@(?!.*\b(?:var|func)\b).*+)*+\s*+"  # past annotations and decorators


class Directive(NamedTuple):
    at: tuple[Any, ...]  # a `Place`
    first_line: int
    last_line: int
    rules: tuple[str, ...]  # for gdstyle's, empty means every quality rule
    ours: bool
    has_reason: bool


def read_directives(source: Source) -> Iterator[Directive]:
    if b"sdscan" not in source.data and b"gdstyle:" not in source.data:
        return
    for comment in source.comments:
        text = source.text(comment)
        if found := re.search(_OURS, text):
            rules = tuple(re.findall(r"[^\s,，、]+", (found[2] or "")))
            reason = re.search(r"\w", found[3])
            yield _directive(source, comment, found, rules, ours=True)._replace(
                has_reason=bool(reason)
            )
        if found := re.search(_GDSTYLE, text):
            rules = tuple(re.findall(r"[\w/-]+", found[2] or ""))
            yield _directive(source, comment, found, rules, ours=False)


def _directive(
    source: Source, comment: Span, found: re.Match[str], rules: tuple[str, ...], *, ours: bool
) -> Directive:
    start = comment.start_byte + len(found.string[: found.start()].encode())
    at = source.place(Span(start, comment.end_byte))
    first = last = at.line
    if found[1]:
        first, last = 0, WHOLE_FILE
    elif source.starts_line(comment) and not ours:
        first = last = at.line + 1
    elif source.starts_line(comment) and start == comment.start_byte:
        following = re.compile(_NEXT_CODE).match(source.code, comment.end_byte)
        last = source.position(following.end())[0] if following else last
    return Directive(tuple(at), first, last, rules, ours, has_reason=True)
