"""Keeps the cost rules to one finding on a line."""

from collections.abc import Iterable, Iterator

from sdscan import Report, Script, Spanned


def first_on_each_line(
    source: Script, found: Iterable[tuple[Spanned, str, str]]
) -> Iterator[Report]:
    """`found` holds where, the message and the subject."""
    last_line = 0
    for at, message, subject in sorted(found, key=lambda each: each[0].start_byte):
        if (line := source.line_at(at.start_byte)) != last_line:
            last_line = line
            yield Report(at, message, subject)
