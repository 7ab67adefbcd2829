"""Ren'Py's logical lines, and the tree that their indentation makes."""

from __future__ import annotations

import re

from sdscan.errors import Unreadable
from sdscan.languages.lexical import Lexicon, string_pattern
from sdscan.languages.python.grammar import FORMATTED
from sdscan.model.limits import INDENT_LEVELS
from sdscan.model.places import Span

STRING = FORMATTED + b"|" + string_pattern(b"\"'`")
LEXICON = Lexicon(STRING, b"\"'`")

_INDENT = re.compile(rb"(?:[ \t]*+\n)*+([ \t]*+)")
_PLAIN_RUN = re.compile(rb"(?:[^\"'`()\[\]{}\\\n]++|\\.?|%s)*+" % STRING, re.DOTALL)


class Statement:
    """A logical line. The reader fills in what it means."""

    __slots__ = ("at", "children", "context", "end_byte", "indent", "kind", "name", "parent",
                 "start_byte")  # fmt: skip

    def __init__(self, start: int, end: int, indent: int) -> None:
        self.start_byte = start
        self.end_byte = end
        self.indent = indent
        self.parent: Statement | None = None
        self.children: list[Statement] = []
        self.context = "script"  # or screen, atl, style, layers, test, strings
        self.kind = "unknown"  # say, choice, or its keyword: label, jump, `call screen`, ...
        self.name = ""  # the label, screen or variable that it declares or names, in full
        self.at = Span(start, end)  # where `name` stands

    @property
    def block_end(self) -> int:
        last = self
        while last.children:
            last = last.children[-1]
        return last.end_byte


def read_lines(code: bytes, within: Span) -> tuple[list[Statement], Span | None]:
    """The top-level lines of `code`, whose comments are blank; and a bracket that never closes."""
    top = Statement(0, 0, -1)
    open_lines, unclosed = [top], None
    position, stop = within
    while (margin := _INDENT.match(code, position, stop)) and (start := margin.end()) < stop:
        position = _line_end(code, start, stop, brackets=not unclosed)
        if position < 0:
            # Read on without minding brackets, since trying each later line would be quadratic.
            unclosed, position = Span(start, stop), _line_end(code, start, stop, brackets=False)
        end = start + len(code[start:position].rstrip())
        line = Statement(start, end, len(margin[1].expandtabs()))
        while line.indent <= open_lines[-1].indent:
            open_lines.pop()
        if len(open_lines) > INDENT_LEVELS + 1:
            raise Unreadable(f"it is indented past the limit of {INDENT_LEVELS} levels")
        line.parent = open_lines[-1] if len(open_lines) > 1 else None
        open_lines[-1].children.append(line)
        open_lines.append(line)
    return top.children, unclosed


def _line_end(code: bytes, position: int, stop: int, *, brackets: bool) -> int:
    depth = 0
    while (run := _PLAIN_RUN.match(code, position, stop)) and (position := run.end()) < stop:
        if (byte := code[position]) != ord("\n"):
            if brackets:
                depth += 1 if byte in b"([{" else -1
        elif depth <= 0:
            return position
        position += 1
    return stop if depth <= 0 else -1
