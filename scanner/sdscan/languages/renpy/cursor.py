"""The smallest parts of a Ren'Py statement, read one at a time."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from sdscan.languages.lexical import NAME, string_pattern
from sdscan.languages.renpy.lines import STRING
from sdscan.model.places import Span

RESERVED = frozenset({b"as", b"if", b"in", b"return", b"while", b"with"})
RESERVED_IN_IMAGES = RESERVED | {b"at", b"behind", b"onlayer", b"transform", b"zorder"}
_BLANKS = b" \t\n\\"  # a backslash there continues the line
_SPACE = re.compile(rb"(?:\s|\\\n)*+")
_WORD = re.compile(rb"(?![ru]{1,2}[\"'`])" + NAME)
_TEXT = re.compile(rb"[ru]{0,2}(?:%s)" % string_pattern(b"\"'`"), re.DOTALL)
_LITERAL = re.compile(
    rb"(?!`)[rRuUbBfF]{0,2}(?:%s)|(?:\d[\d_]*+\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?" % STRING, re.DOTALL
)
_OPERATORS = re.compile(
    rb"(?:\s*+(?:[-+*/%|^&~@<>]|[<>!=]=|(?:or|and|not|in|is)(?![\w\x80-\xff]))=?)++"
)
_UP_TO_A_MARK = re.compile(rb"(?:[^\"'`()\[\]{},]++|%s)*+(.)" % STRING, re.DOTALL)


class Cursor:
    """Each method takes its part and returns `True`, or else may leave `position` anywhere."""

    def __init__(self, code: bytes, start: int, end: int) -> None:
        self.code = code
        self.position = start
        self.end = end
        self.taken = b""

    def skip_space(self) -> int:
        if self.position < self.end and self.code[self.position] in _BLANKS:
            space = _SPACE.match(self.code, self.position, self.end)
            self.position = space.end() if space else self.position
        return self.position

    def is_at_end(self) -> bool:
        return self.skip_space() >= self.end

    def take(self, pattern: re.Pattern[bytes]) -> bool:
        if found := pattern.match(self.code, self.skip_space(), self.end):
            self.position, self.taken = found.end(), found[0]
        return bool(found)

    def sign(self, written: bytes) -> bool:
        if is_there := self.code.startswith(written, self.skip_space(), self.end):
            self.position += len(written)
        return is_there

    def word(self, but: Container[bytes] = ()) -> bool:
        """Before version 8.4, any character that is not ASCII could be part of one."""
        return self.take(_WORD) and self.taken not in but

    def text(self) -> bool:
        return self.take(_TEXT)

    def brackets(self, openings: bytes = b"([{") -> bool:
        if self.is_at_end() or self.code[self.position] not in openings:
            return False
        for mark, depth in marks(self.code, Span(self.position, self.end)):
            if not depth:
                self.position = mark + 1
                return True
        return False

    def operand(self, but: Container[bytes] = RESERVED) -> bool:
        """A literal, a name or brackets, with the members, calls and indexes after it."""
        if not (self.take(_LITERAL) or self.brackets() or self._python_name(but)):
            return False
        while True:
            end = self.position
            if self.sign(b"."):
                if not self._python_name(()):
                    return False
            elif not self.brackets():
                self.position = end
                return True

    def _python_name(self, but: Container[bytes]) -> bool:
        return self.word(but) and self.taken.decode(errors="replace").isidentifier()

    def value(self, but: Container[bytes] = RESERVED) -> bool:
        """What Ren'Py calls a simple expression: operands that are joined by operators."""
        self.take(_OPERATORS)
        while self.operand(but):
            end = self.position
            if not self.take(_OPERATORS):
                self.position = end
                return True
        return False


def marks(code: bytes, within: Span) -> Iterator[tuple[int, int]]:
    """The offset of each bracket and comma outside strings, and how many are open after it."""
    depth, position = 0, within.start_byte
    while found := _UP_TO_A_MARK.match(code, position, within.end_byte):
        depth += (found[1] in b"([{") - (found[1] in b")]}")
        position = found.end()
        yield found.start(1), depth


def items_in(code: bytes, brackets: Span) -> list[Span]:
    """What the commas of a bracketed list divide, without the spaces around each."""
    cuts = [at for at, depth in marks(code, brackets) if depth == 1 and code[at] == ord(",")]
    items = []
    for before, end in zip(
        [brackets.start_byte, *cuts], [*cuts, brackets.end_byte - 1], strict=True
    ):
        start = end - len(code[before + 1 : end].lstrip(_BLANKS))
        items.append(Span(start, start + len(code[start:end].rstrip(_BLANKS))))
    return items if items[-1].start_byte < items[-1].end_byte else items[:-1]
