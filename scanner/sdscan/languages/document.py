"""A file as it was saved, read as UTF-8 with LF line ends, and written back as it was."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable
from itertools import accumulate

from sdscan.errors import ScanError, Unknowable, Unreadable
from sdscan.languages.lazy import cached_property
from sdscan.languages.text import Text
from sdscan.model.kinds import BINARIES
from sdscan.model.limits import MEGABYTE, size_limit
from sdscan.model.places import Edit


class Document(Text):
    """A file's text, which can be edited and written back byte for byte.

    Making one raises `Unreadable` if `content` is not text that `language` allows.
    """

    def __init__(self, content: bytes, language: str) -> None:
        self.content = content  # the bytes as they were saved
        self.bom = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        self.encoding = "utf-8"
        super().__init__(content if language in BINARIES else self._decode(language))

    def _decode(self, language: str) -> bytes:
        if len(self.content) > (limit := size_limit(language)):
            raise Unknowable(f"it is larger than the limit of {limit // MEGABYTE} MB")
        if self.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise Unreadable("it is UTF-16; save it as UTF-8")
        if b"\0" in self.content:
            raise Unreadable("it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8 text")
        unified = unify_line_ends(self.content)
        try:
            if language == "python":
                self.encoding = _declared_encoding(unified)
            return unified.removeprefix(self.bom).decode(self.encoding).encode()
        except (UnicodeError, SyntaxError, LookupError) as error:
            raise Unreadable(_why_not_text(unified, error)) from error

    @cached_property
    def newline(self) -> bytes:
        """What ends its first line, and so any line that an edit adds."""
        found = re.search(rb"\r\n?|\n", self.content)
        return found[0] if found else b"\n"

    def apply(self, edits: Iterable[Edit]) -> bytes:
        """The file's new content. Every byte outside the edits stays as it was saved."""
        parts, done = [], 0
        for at, text in sorted(edits, key=lambda edit: edit.at):
            start, end = self._saved_offset(at.start_byte), self._saved_offset(at.end_byte)
            if not done <= start <= end:
                raise ScanError(f"two edits overlap on line {self.line_at(at.start_byte)}")
            try:
                written = text.encode(self.encoding).replace(b"\n", self.newline)
            except UnicodeError as error:
                raise ScanError(f"an edit cannot be written in {self.encoding}") from error
            parts += [self.content[done:start], written]
            done = end
        return b"".join([*parts, self.content[done:]])

    def _saved_offset(self, offset: int) -> int:
        line = self.line_at(offset) - 1
        before = self.data[self.line_starts[line] : offset]
        return self._saved_line_starts[line] + len(before.decode().encode(self.encoding))

    @cached_property
    def _saved_line_starts(self) -> list[int]:
        lines = self.content.removeprefix(self.bom).splitlines(keepends=True)
        return list(accumulate(map(len, lines), initial=len(self.bom)))


def unify_line_ends(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in content else content


def _declared_encoding(content: bytes) -> str:
    if b"coding" not in content:
        return "utf-8"
    from io import BytesIO
    from tokenize import detect_encoding

    encoding, _ = detect_encoding(BytesIO(content).readline)
    return encoding.removesuffix("-sig")


def _why_not_text(content: bytes, error: Exception) -> str:
    text = content.decode(errors="replace")
    if (first := text.find("\ufffd")) < 0:
        return f"its coding line is wrong ({error})"
    line = text.count("\n", 0, first) + 1
    return f"line {line} is not UTF-8 (GBK or another legacy encoding?); save the file as UTF-8"
