"""Ren'Py's logical lines, and the tree that their indentation makes."""

from __future__ import annotations

import re

from sdscan.errors import Unreadable
from sdscan.languages.lexical import USUAL_STRING, Lexicon, string_pattern
from sdscan.languages.python.grammar import FORMATTED
from sdscan.model.limits import INDENT_LEVELS
from sdscan.model.places import Span, as_span

# The usual string with no prefix, which is tried first only because it is quick.
_USUAL_STRING = rb'"(?<![fFtTrR]")' + USUAL_STRING.removeprefix(b'"')
STRING = b"|".join((_USUAL_STRING, FORMATTED, string_pattern(b"\"'`")))
LEXICON = Lexicon(STRING, b"\"'`")
WIDE_SPACES = ("\u3000".encode(), "\xa0".encode())
WIDE_SPACE = b"(?:%s|%s)" % WIDE_SPACES

_WIDE_INDENT = re.compile(rb"(?:%s *+)++" % WIDE_SPACE)
_UNMARKED = rb"[^\"'`()\[\]{}\\\x00-\x1f\x7f]++"
_FLAT = rb'(?:%s|%s(?!"))*+' % (_UNMARKED, _USUAL_STRING)
# A line's indent, and all of it up to a sign that needs a closer look. Flat brackets need none.
_RUN = re.compile(
    rb"(?:(?:(?=\n)|\A)(?: *+\n|[ \t]*+\n)*+)?([ \t]*+)(?:%s|%s|\(%s\)|\[%s\]|\\\n)*+"
    % (_UNMARKED, STRING, _FLAT, _FLAT),
    re.DOTALL,
)
_NEWLINE, _SPACE = b"\n "
_LAST_ASCII = 0x7F
_CLOSING_OF = dict(zip(b"([{", b")]}", strict=True))


class Statement:
    """A logical line of Ren'Py: one statement, which may run over several lines of the file."""

    __slots__ = ("at", "children", "context", "end_byte", "indent", "kind", "name", "parent",
                 "start_byte")  # fmt: skip

    def __init__(self, start: int, end: int, indent: int) -> None:
        self.start_byte = start
        self.end_byte = end
        self.indent = indent  # the width of its indentation
        self.parent: Statement | None = None
        self.children: list[Statement] = []  # the lines of its block
        self.context = "script"  # or screen, atl, style, layers, test, strings
        self.kind = "unknown"  # say, choice, or its keyword: label, jump, `call screen`, ...
        self.name = ""  # the label, screen or variable that it declares or names, in full
        self.at = as_span((start, end))  # where `name` stands

    @property
    def block_end(self) -> int:
        """The offset at which its block ends."""
        last = self
        while last.children:
            last = last.children[-1]
        return last.end_byte


class LineReader:
    """The comments of `code` are blank."""

    def __init__(self, code: bytes) -> None:
        self._code = code
        self.unclosed: list[Span] = []  # brackets
        self.wide_indents: list[Span] = []  # the engine skips them, and they add no depth
        self.has_strays = False  # a control code, a backslash or a bracket that is out of place

    def read(self, within: Span) -> list[Statement]:
        """The top-level lines."""
        code, (position, stop) = self._code, within
        open_lines, minds_brackets = [top := Statement(0, 0, -1)], True
        while (run := _RUN.match(code, position, stop)) and (start := run.end(1)) < stop:
            if (position := run.end()) < stop and code[position] != _NEWLINE:
                if (end := self._line_end(position, stop, minds_brackets)) is None:
                    # Trying each later line in the same way would be quadratic.
                    minds_brackets = False
                    self.unclosed.append(Span(start, stop))
                position = end or self._line_end(position, stop, False) or stop
            end = position
            if code[end - 1] <= _SPACE:
                end = start + len(code[start:position].rstrip())
            line = Statement(start, end, len(run[1].expandtabs()))
            if code[start] > _LAST_ASCII:
                line = self._past_wide_indent(line)
            while line.indent <= open_lines[-1].indent:
                open_lines.pop()
            if len(open_lines) > INDENT_LEVELS + 1:
                raise Unreadable(f"it is indented past the limit of {INDENT_LEVELS} levels")
            line.parent = open_lines[-1] if len(open_lines) > 1 else None
            open_lines[-1].children.append(line)
            open_lines.append(line)
        return top.children

    def _past_wide_indent(self, line: Statement) -> Statement:
        wide = _WIDE_INDENT.match(self._code, line.start_byte, line.end_byte)
        if not wide or wide.end() == line.end_byte:
            return line
        self.wide_indents.append(Span(*wide.span()))
        return Statement(wide.end(), line.end_byte, line.indent)

    def _line_end(self, position: int, stop: int, minds_brackets: bool) -> int | None:
        """`None` if a bracket never closes."""
        code, depth, awaited = self._code, 0, []
        while position < stop and ((sign := code[position]) != _NEWLINE or depth > 0):
            if sign in _CLOSING_OF:
                depth += minds_brackets
                awaited.append(_CLOSING_OF[sign])
            elif sign != _NEWLINE:
                depth -= sign in b")]}"
                self.has_strays |= not awaited or awaited.pop() != sign
            position += len(b"\\.") if sign == ord("\\") else 1
            if not code.startswith(b"\n", position) and (run := _RUN.match(code, position, stop)):
                position = run.end()
        return min(position, stop) if depth <= 0 else None
