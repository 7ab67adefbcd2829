"""UTF-8 text, and the way between its offsets and its lines and columns."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Literal, Protocol, TypeVar

from sdscan.languages.lazy import cached_property
from sdscan.model.bulk import maker
from sdscan.model.places import Place, Position, Span, Spanned, as_span
from sdscan.tuples import NamedTuple

Units = Literal["characters", "utf-16"]  # editors count in the second

_LONG_LINE = 2048
_MOST_BYTES_PER_CHARACTER = 4
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_position = maker(Position)


class _Found(Protocol):
    def span(self) -> tuple[int, int]: ...


M = TypeVar("M", bound=_Found, covariant=True)


class Searcher(Protocol[M]):
    def finditer(self, text: str, /) -> Iterator[M]: ...


class _Count(NamedTuple):
    """How many columns lie before an offset in a line."""

    line: int
    offset: int
    columns: int


class Text:
    """All offsets index `data`, which is UTF-8 with LF line ends."""

    def __init__(self, data: bytes) -> None:
        self.data = data  # the text as UTF-8, with LF line ends and no BOM
        self._is_ascii = data.isascii()
        self._last_count: dict[Units, _Count] = {}

    def text(self, at: Spanned | None = None) -> str:
        """The text of a span or node, or all of it."""
        data = self.data if at is None else self.data[at.start_byte : at.end_byte]
        return data.decode("utf-8", "replace")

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
        """The offset of each line, and of the end."""
        return [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def line_at(self, offset: int) -> int:
        """The number of a line, from 1."""
        if offset == len(self.data) and offset and not self.data.endswith(b"\n"):
            return len(self.line_starts) - 1
        return bisect_right(self.line_starts, offset)

    def line_span(self, line: int) -> Span:
        """With its line end. A line past the last is empty."""
        starts = self.line_starts
        return as_span((starts[line - 1], starts[line])) if line < len(starts) else self._end

    @property
    def _end(self) -> Span:
        return Span(len(self.data), len(self.data))

    def position(self, offset: int, units: Units = "characters") -> Position:
        """The line and column of an offset."""
        line = self.line_at(offset)
        start, columns = self.line_starts[line - 1], 0
        if self._is_ascii:
            return _position((line, offset - start + 1))
        # Count on from the last answer, or many findings on one huge line would be quadratic.
        last = self._last_count.get(units)
        if last and offset - start > _LONG_LINE and last.line == line and last.offset <= offset:
            start, columns = last.offset, last.columns
        passed = self.data[start:offset].decode(errors="replace")
        columns += len(passed) if units == "characters" else len(passed.encode("utf-16-le")) // 2
        self._last_count[units] = _Count(line, offset, columns)
        return Position(line, columns + 1)

    def offset(self, position: Position, units: Units = "characters") -> int:
        """The reverse of `position`. A column past the end of its line is that end."""
        line, columns = self.line_span(position.line), position.column - 1
        end = min(line.end_byte, line.start_byte + columns * _MOST_BYTES_PER_CHARACTER)
        text = self.data[line.start_byte : end].decode(errors="ignore").removesuffix("\n")
        if units == "utf-16":
            text = text.encode("utf-16-le")[: columns * 2].decode("utf-16-le", errors="ignore")
        return line.start_byte + len(text[:columns].encode())

    def span_of(self, place: Place) -> Span:
        """The reverse of `place`."""
        start, end = Position(place.line, place.column), Position(place.end_line, place.end_column)
        return Span(self.offset(start), self.offset(end))
