"""The bytes of a file, and the way between its offsets and its lines and columns."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Protocol, TypeVar

from sdscan.model.places import Place, Span, Spanned

_LONG_LINE = 2048
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class _Found(Protocol):
    def span(self) -> tuple[int, int]: ...


M = TypeVar("M", bound=_Found, covariant=True)


class Searcher(Protocol[M]):
    def finditer(self, text: str, /) -> Iterator[M]: ...


class Text:
    """All offsets index `data`, which is UTF-8 with LF line ends."""

    def __init__(self, path: str, language: str, data: bytes) -> None:
        self.path = path
        self.language = language
        self.data = data
        self._is_ascii = data.isascii()
        self._last_column = (0, 0, 0)

    def text(self, at: Spanned | None = None) -> str:
        data = self.data if at is None else self.data[at.start_byte : at.end_byte]
        return data.decode(errors="replace")

    def without(self, spans: Iterable[Span]) -> bytes:
        """`data` with all but the line ends of `spans` blanked."""
        copy = bytearray(self.data)
        for start, end in spans:
            copy[start:end] = copy[start:end].translate(_BLANKS)
        return bytes(copy)

    def matches(
        self, pattern: Searcher[M], within: Span | None = None, *, data: bytes | None = None
    ) -> Iterator[tuple[Span, M]]:
        """Search as text, in `within` or everywhere, and in `data` if it is a doctored copy."""
        offset, end = within or (0, len(self.data))
        text = (data or self.data)[offset:end].decode(errors="surrogateescape")
        counted = 0
        for found in pattern.finditer(text):
            start, stop = found.span()
            offset += len(text[counted:start].encode(errors="surrogateescape"))
            counted = start
            if stop > start:
                size = len(text[start:stop].encode(errors="surrogateescape"))
                yield Span(offset, offset + size), found

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def line_at(self, offset: int) -> int:
        starts = self.line_starts
        ends_open = offset == len(self.data) and offset and not self.data.endswith(b"\n")
        return len(starts) - 1 if ends_open else bisect_right(starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line_at(offset)
        start, counted = self.line_starts[line - 1], 0
        if self._is_ascii:
            return line, offset - start + 1
        # Count on from the last answer, or many findings on one huge line would be quadratic.
        last_line, last_offset, last_count = self._last_column
        if offset - start > _LONG_LINE and last_line == line and last_offset <= offset:
            start, counted = last_offset, last_count
        counted += len(self.data[start:offset].decode(errors="replace"))
        self._last_column = (line, offset, counted)
        return line, counted + 1

    def span_of(self, place: Place) -> Span:
        """The reverse of `place`."""

        def offset(line: int, column: int) -> int:
            start = self.line_starts[line - 1]
            before = self.data[start : start + 4 * column].decode(errors="ignore")[: column - 1]
            return start + len(before.encode())

        return Span(offset(place.line, place.column), offset(place.end_line, place.end_column))

    def in_file(self, offset: int) -> int:
        """An offset in the file, which differs for a script that is embedded in it."""
        return offset
