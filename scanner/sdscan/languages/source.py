"""What every scanned file offers: its comments, strings and scopes."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import ClassVar

from sdscan.languages.document import Document
from sdscan.languages.lazy import cached_property
from sdscan.languages.lexical import Lexicon, blank, inside_quotes
from sdscan.languages.structure import Scope, Unread
from sdscan.languages.text import Text
from sdscan.model.names import Reference
from sdscan.model.places import Edit, Place, Span, Spanned, as_place, span_of
from sdscan.model.summaries import Outline, Region, Summary

_CONFLICT = rb"(?m)^<{7} .*"
_WIDEST_MARGIN = 1024
_LF = ord("\n")


class Source(Text):
    """One file. Of an image or a sound, `data` holds only the first bytes."""

    lexicon: ClassVar[Lexicon | None] = None  # how its language writes strings and comments
    _is_own_file: ClassVar[bool] = True  # not embedded in another

    def __init__(
        self, path: str, language: str, data: bytes, document: Document | None = None
    ) -> None:
        super().__init__(data)
        self.path = path  # from the project's root, with `/`
        self.language = language  # one of `FILES`
        self.document = document  # the file as it was saved; a built-in script has none

    def close(self) -> None:
        """The engine calls this when all rules are done. Cycles would take longer to collect."""
        vars(self).clear()

    def in_file(self, offset: int) -> int:
        """An offset in the file, which differs for a script that is embedded in it."""
        return offset

    def holds(self, in_file: Span) -> bool:
        """Whether a stretch of the file lies in this source."""
        return self.in_file(0) <= in_file.start_byte and in_file.end_byte <= self.in_file(
            len(self.data)
        )

    def from_file(self, in_file: Span) -> Span:
        """The reverse of `in_file`."""
        offsets = range(len(self.data) + 1)
        return Span(*(bisect_left(offsets, each, key=self.in_file) for each in in_file))

    def edit_in_file(self, edit: Edit) -> Edit:
        """The edit of the file that makes an edit of this source."""
        return Edit(span_of(edit.at), edit.text)

    def removal(self, at: Spanned) -> Edit:
        """Takes something out with the space before it, or with its line if it stands alone."""
        start, end = at.start_byte, at.end_byte
        line = self.line_span(self.line_at(start))
        before, after = self.data[line.start_byte : start], self.data[end : line.end_byte]
        if before.strip():
            return Edit(Span(line.start_byte + len(before.rstrip()), end), "")
        return Edit(Span(start, line.end_byte - len(after.lstrip())) if after.strip() else line, "")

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
        """The scope of the whole file."""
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
        """For the engine: the first git conflict marker, as an unread region."""
        if not self.lexicon or b"<<<<<<< " not in self.code:
            return []
        markers = (Span(*found.span()) for found in re.finditer(_CONFLICT, self.code))
        cause = "it holds git conflict markers"
        return [
            Unread(at, self.root, cause) for at in markers if not self.in_string(at.start_byte)
        ][:1]

    def summary(self) -> Summary | None:
        """What other files can see of this one."""
        return None

    def untyped_summary(self) -> Summary | None:
        """As `summary`, without the types of values."""
        return self.summary()

    def identity(self) -> str:
        """Its name in the whole game: a script's `class_name`, or a UID."""
        return ""

    def imports(self) -> Sequence[Reference]:
        """Each module that is imported, or each path that is loaded or extended."""
        return ()

    def transfers(self) -> Sequence[Reference]:
        """Each label that Ren'Py's statements jump to or call, and each screen that they use."""
        return ()

    def links(self) -> Sequence[Reference]:
        """All that can make it depend on another file: `imports`, and names that it lacks."""
        return self.imports()

    def literals(self) -> Sequence[Span]:
        """As `strings`, with those in the interpolated fields of others."""
        return self.strings

    def text_strings(self) -> Sequence[Span]:
        """As `strings`, without the code that is interpolated in them."""
        return self.strings

    def in_string(self, offset: int) -> bool:
        """Whether an offset is between the quotes of a string."""
        index = bisect_right(self.strings, (offset, len(self.data))) - 1
        return index >= 0 and offset < self.strings[index].end_byte

    def last_line(self, at: Spanned) -> int:
        """The line on which the code of `at` ends."""
        start = at.start_byte
        return self.line_at(start + max(len(self.code[start : at.end_byte].rstrip()) - 1, 0))

    def starts_line(self, at: Spanned) -> bool:
        """Whether no code stands before `at` on its line."""
        return not self._code_before(at.start_byte).strip()

    def _code_before(self, offset: int) -> bytes:
        return self.code[max(offset - _WIDEST_MARGIN, 0) : offset].rpartition(b"\n")[2]

    def place(self, at: Spanned | None) -> Place:
        """Where `at` is, and which function it is charged to. `None` is the whole file."""
        if at is None:
            return Place(self.path)
        start = at.start_byte
        end, owner = at.end_byte, self._owner(start).qualified
        line, column = self.position(start)
        if (text := self.data[start:end]).isascii() and self._is_own_file and _LF not in text:
            return as_place((self.path, line, column, line, column + end - start, owner))
        return as_place((self.path, line, column, *self.position(end), owner))

    @cached_property
    def _scope_starts(self) -> list[int]:
        return [scope.start_byte for scope in self.scopes]

    def scope_at(self, offset: int) -> Scope:
        """The innermost scope around an offset."""
        scope = self.scopes[bisect_right(self._scope_starts, offset) - 1]
        while scope.parent and offset >= scope.end_byte:
            scope = scope.parent
        return scope

    def scope_from(self, offset: int) -> tuple[Scope, int]:
        """As `scope_at`, with the offset up to which that answer holds."""
        scope, following = self.scope_at(offset), bisect_right(self._scope_starts, offset)
        return scope, min([scope.end_byte, *self._scope_starts[following : following + 1]])

    def _owner(self, offset: int) -> Scope:
        """As `scope_at`, but a comment right above a function belongs to it and moves with it."""
        if self.code.startswith(b" ", offset):
            following = bisect_right(self._scope_starts, offset)
            if following < len(self.scopes) and offset >= self._lead_starts[following]:
                return self.scopes[following]
            if (before := self._code_before(offset)).strip():  # it trails a line of code
                offset -= len(before) - len(before.rstrip()) + 1
        return self.scope_at(offset)

    @cached_property
    def _lead_starts(self) -> list[int]:
        """For each scope, where the unbroken comments and annotations above it begin."""
        leads = []
        for scope in self.scopes:
            line = self.line_at(scope.start_byte)
            while scope.name and line > 1 and self._only_leads(line - 1):
                line -= 1
            leads.append(self.line_span(line).start_byte if scope.name else scope.start_byte)
        return leads

    def _only_leads(self, number: int) -> bool:
        line = slice(*self.line_span(number))
        code = self.code[line].strip()
        return bool(self.data[line].strip()) and (
            not code or (code.startswith(b"@") and b"var " not in code)
        )

    def outline(self) -> Outline:
        """The kind of each named scope, and the offsets of its name and of its end."""
        return {
            scope.qualified: Region(
                scope.kind,
                source.in_file(scope.at.start_byte),
                source.in_file(scope.end_byte),
            )
            for source in (*self.embedded, self)
            for scope in reversed(source.scopes)  # of two with one name, the first stays
            if scope.name
        }
