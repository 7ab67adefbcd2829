"""What every scanned file offers: its text, comments, strings and positions."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, ClassVar, Protocol, TypeVar

from sdscan.languages.lexical import Lexicon, blank, inside_quotes
from sdscan.languages.model import Place, Reference, Scope, Span, Spanned, Unread

_CONFLICT = rb"(?m)^<{7} .*"
_ONLY_ANNOTATIONS = re.compile(rb"[ \t]*(?:\n[ \t]*(?:@.*)?)*")
_LONG_LINE = 2048
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class _Found(Protocol):
    def span(self) -> tuple[int, int]: ...


M = TypeVar("M", bound=_Found, covariant=True)  # noqa: N808


class Searcher(Protocol[M]):
    def finditer(self, text: str, /) -> Iterator[M]: ...


class Source:
    """One file. All offsets index `data`, which is UTF-8 with LF line ends."""

    lexicon: ClassVar[Lexicon | None] = None
    _is_own_file: ClassVar[bool] = True  # not embedded in another

    def __init__(self, path: str, language: str, data: bytes) -> None:
        self.path = path
        self.language = language
        self.data = data
        self._is_ascii = data.isascii()
        self._last_column = (0, 0, 0)

    @cached_property
    def comments(self) -> Sequence[Span]:
        """Comments as the language marks them, in order."""
        return self.lexicon.comments(self.data) if self.lexicon else ()

    @cached_property
    def prose(self) -> Sequence[Span]:
        """All that is written for people, in order: comments, docstrings, Markdown text."""
        return self.comments

    @cached_property
    def code(self) -> bytes:
        """`data` with its comments blanked."""
        return blank(self.data, self.comments) if self.comments else self.data

    @cached_property
    def strings(self) -> Sequence[Span]:
        """What stands between the quotes of each string literal, in order."""
        found = self.lexicon.strings(self.code) if self.lexicon else ()
        return [inside_quotes(self.data, string) for string in found]

    @cached_property
    def embedded(self) -> Sequence[Source]:
        """Scripts that live inside this file."""
        return ()

    @cached_property
    def root(self) -> Scope:
        return Scope("file", "", Span(0, len(self.data)), Span(0, 0))

    @cached_property
    def scopes(self) -> list[Scope]:
        """Every scope in order of position, the file first."""
        scopes = [self.root]
        for scope in scopes:
            scopes += scope.children
        return sorted(scopes, key=lambda scope: scope.start_byte)

    @cached_property
    def unread(self) -> list[Unread]:
        """The regions that could not be read."""
        return self.conflict()

    def conflict(self) -> list[Unread]:
        if not self.lexicon or b"<<<<<<< " not in self.code:
            return []
        markers = (Span(*found.span()) for found in re.finditer(_CONFLICT, self.code))
        cause = "it holds git conflict markers"
        return [Unread(at, self.root, cause) for at in markers if not self.in_string(at[0])][:1]

    def summary(self) -> Any:
        """What other files can see of this one, as plain data."""
        return None

    def imports(self) -> Sequence[Reference]:
        """Each module that is imported, or each path that is loaded or extended."""
        return ()

    def literals(self) -> Sequence[Span]:
        """As `strings`, with those in the interpolated fields of others."""
        return self.strings

    def text_strings(self) -> Sequence[Span]:
        """As `strings`, without the code that is interpolated in them."""
        return self.strings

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

    def text(self, at: Spanned | None = None) -> str:
        data = self.data if at is None else self.data[at.start_byte : at.end_byte]
        return data.decode(errors="replace")

    def in_string(self, offset: int) -> bool:
        index = bisect_right(self.strings, (offset, len(self.data))) - 1
        return index >= 0 and offset < self.strings[index].end_byte

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def line_at(self, offset: int) -> int:
        starts = self.line_starts
        ends_open = offset == len(self.data) and offset and not self.data.endswith(b"\n")
        return len(starts) - 1 if ends_open else bisect_right(starts, offset)

    def last_line(self, at: Spanned) -> int:
        """The line on which the code of `at` ends."""
        start = at.start_byte
        return self.line_at(start + max(len(self.code[start : at.end_byte].rstrip()) - 1, 0))

    def starts_line(self, at: Spanned) -> bool:
        start = at.start_byte
        earliest = max(start - _LONG_LINE, 0)
        return not self.code[
            self.code.rfind(b"\n", earliest, start) + 1 or earliest : start
        ].strip()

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

    def place(self, at: Spanned | None) -> Place:
        """Where `at` is, and which function it is charged to. `None` is the whole file."""
        if at is None:
            return Place(self.path)
        start = at.start_byte
        end, owner = at.end_byte, self._owner(start).qualified
        line, column = self.position(start)
        if (text := self.data[start:end]).isascii() and self._is_own_file and b"\n" not in text:
            return Place(self.path, line, column, line, column + end - start, owner)
        return Place(self.path, line, column, *self.position(end), owner)

    def span_of(self, place: Place) -> Span:
        """The reverse of `place`."""

        def offset(line: int, column: int) -> int:
            start = self.line_starts[line - 1]
            before = self.data[start : start + 4 * column].decode(errors="ignore")[: column - 1]
            return start + len(before.encode())

        return Span(offset(place.line, place.column), offset(place.end_line, place.end_column))

    @cached_property
    def _scope_starts(self) -> list[int]:
        return [scope.start_byte for scope in self.scopes]

    def scope_at(self, offset: int) -> Scope:
        scope = self.scopes[bisect_right(self._scope_starts, offset) - 1]
        while scope.parent and offset >= scope.end_byte:
            scope = scope.parent
        return scope

    def _owner(self, offset: int) -> Scope:
        """As `scope_at`, but a comment right above a function belongs to it and moves with it."""
        if self.code[offset : offset + 1] == b" " and self.starts_line(Span(offset, offset)):
            following = bisect_right(self._scope_starts, offset)
            for scope in self.scopes[following : following + 1]:
                if self.data.find(b"\n\n", offset, scope.start_byte) < 0 and (
                    _ONLY_ANNOTATIONS.fullmatch(self.code, offset, scope.start_byte)
                ):
                    return scope
        return self.scope_at(offset)

    def outline(self) -> dict[str, tuple[str, int, int]]:
        """The kind of each named scope, and the offsets of its name and of its end."""
        outline = {}
        for source in (*self.embedded, self):
            for scope in reversed(source.scopes):  # of two with one name, the first stays
                if scope.name:
                    is_derived = scope.kind == "class" and scope.node.child_by_field_name(
                        "superclasses"
                    )
                    extent = source.in_file(scope.at.start_byte), source.in_file(scope.end_byte)
                    outline[scope.qualified] = ("subclass" if is_derived else scope.kind, *extent)
        return outline

    def in_file(self, offset: int) -> int:
        """An offset in the file, which differs for a script that is embedded in it."""
        return offset


class Asset(Source):
    """An image or a sound. `data` holds only its first bytes."""
