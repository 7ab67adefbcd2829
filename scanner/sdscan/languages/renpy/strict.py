"""Reads a script as strictly as Ren'Py does, for its slips and for the parts of its statements.

`reader.py` refuses nothing, since a broken line must not hide the rest of a file from other rules.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator

from sdscan.languages.lexical import NAME, USUAL_STRING
from sdscan.languages.renpy.cursor import RESERVED_IN_IMAGES, items_in
from sdscan.languages.renpy.lines import Statement
from sdscan.languages.renpy.matching import Line, as_part, fitted
from sdscan.languages.renpy.misfits import Misfits
from sdscan.languages.renpy.reading import Reading
from sdscan.languages.renpy.slips import Slip, slip_in, slip_of_line
from sdscan.model.bulk import maker
from sdscan.model.places import Span, as_span, span_of
from sdscan.tuples import NamedTuple

_STRING = rb'(?:%s|"(?:[^"\\\n]++|\\.)*+")' % USUAL_STRING
_PLAIN_STRING = re.compile(_STRING)
_WORD_OR_STRING = re.compile(rb"\w+|%s" % _STRING)
_PLAIN_VALUE = re.compile(
    rb"[^()\[\]{}]*+|[\w.]*+\((?:(?:%s|\w++|\d++\.\d++)(?:, ?|(?=\))))*+\)" % _STRING
)
_UNMATCHED = (-1, -1)
_MAY_ASSIGN = re.compile(rb"(?![(\[{\"'])(?:[^=:(]|==)*+[=:]")
_VALUES = ("AUDIO", "IMAGE_VALUE", "SHOWN_VALUE", "SPEAKER", "VALUE")
_PYTHON = frozenset({*_VALUES, "ARGUMENTS", "CONDITION", "PARAMETERS", "REST", "TRANSLATED"})
_ITEM = re.compile(rb"(\*{0,2})[\s\\]*+(?:(%s)[\s\\]*+=(?!=))?[\s\\]*+" % NAME)
_PARAMETER = re.compile(rb"(?s)\*{0,2}%s|[*/]|%s[\s\\]*=.+" % (NAME, NAME))
_MAY_PRECEDE: dict[str, tuple[str, ...]] = {
    "elif": ("if", "elif", "showif"),
    "else": ("if", "elif", "showif"),
}
_MAY_PRECEDE |= {"ELIF": ("IF", "ELIF"), "ELSE": ("IF", "ELIF")}


class _Glance(NamedTuple):
    pattern: re.Pattern[bytes]
    keyword: str
    kinds: tuple[str, ...]  # of the parts that its groups are


_ATTRIBUTE = rb"(?:(?!(?:%s)\b)(\w++) )?" % b"|".join(sorted(RESERVED_IN_IMAGES))
_SPOKEN = rb'(?:(?!as |in )([A-Za-z]\w*+) (?:(?=")|(?:@ )?%s))?(%s)' % (_ATTRIBUTE * 2, _STRING)
_TRANSLATE = rb"translate ([a-z]\w*+) (\w+_[\da-f]{8}):"
_TRANSLATED = _Glance(re.compile(rb"... (%s)" % _STRING), "", ("TRANSLATED",))
# By a line's block, what the reader has taken it for, and whether it opens a block.
_GLANCES = {
    ("script", "say", False): _Glance(
        re.compile(_SPOKEN), "", ("SPEAKER", "ATTRIBUTE", "ATTRIBUTE", "TEXT")
    ),
    ("script", "translate", True): _Glance(re.compile(_TRANSLATE), "translate", ("NAME", "ID")),
    ("strings", "old", False): _TRANSLATED,
    ("strings", "new", False): _TRANSLATED,
}


_as_reading = maker(Reading)


class Strict:
    def __init__(
        self,
        code: bytes,
        is_python: Callable[[Span], bool],
        assigns: Callable[[Span], bool],
        continued: Container[Statement],
    ) -> None:
        """The blocks of the `continued` lines are the Python of a `_ren.py` file."""
        self._continued = continued
        self._code = code
        self._is_python = is_python
        self._assigns = assigns
        self._misfits = Misfits(code)
        self.readings: list[Reading] = []
        self.by_keyword: dict[str, list[Reading]] = {}
        self.slips: list[Slip] = []
        self.unknown: set[Statement] = set()  # lines that only the game's own code could read

    def read(self, lines: list[Statement], block: str = "script") -> list[Reading]:
        readings = []
        before: str | None = ""  # the keyword of the line above, if that could be read
        for line in lines:
            if reading := self._at_a_glance(line, block) or self._read_line(line, block):
                readings.append(reading)
                allowed = reading.keyword and _MAY_PRECEDE.get(reading.keyword)
                if allowed and before is not None and before not in allowed:
                    self._slip(line, "branch", f"this `{reading.keyword}` follows no `if`")
            before = reading.keyword if reading else None
        return readings

    def _read_line(self, statement: Statement, block: str) -> Reading | None:
        if not (fit := fitted(self._code[statement.start_byte : statement.end_byte], block)):
            line = Line(self._code, statement.start_byte, statement.end_byte, block)
            line.fits()
            self.slips.append(slip_in(statement, line))
            if below := _block_below(statement, line):
                self.read(statement.children, below)
            else:
                self._read_unknown(statement)
            return None
        parts = fit.parts_from(statement.start_byte)
        self._keep(reading := _as_reading((statement, block, fit.keyword, parts)))
        self._check_python(reading)
        self._read_below(reading, fit.opens)
        return reading

    def _at_a_glance(self, line: Statement, block: str) -> Reading | None:
        """Most lines are plain dialogue or translations, which need no matching by form."""
        if not (glance := _GLANCES.get((block, line.kind, bool(line.children)))):
            return None
        if not (found := glance.pattern.fullmatch(self._code, line.start_byte, line.end_byte)):
            return None
        parts = []
        for group, kind in enumerate(glance.kinds, 1):
            if (at := found.span(group)) != _UNMATCHED:
                parts.append(as_part((kind, as_span(at))))
        self._keep(reading := _as_reading((line, block, glance.keyword, parts)))
        if line.children:
            self.read(line.children)
        return reading

    def _keep(self, reading: Reading) -> None:
        self.readings.append(reading)
        if reading.keyword:
            self.by_keyword.setdefault(reading.keyword, []).append(reading)

    def _read_unknown(self, line: Statement) -> None:
        """A statement of the game's own may hold script."""
        self.unknown.add(line)
        if line.context == "script":
            self.read(line.children)

    def _read_below(self, reading: Reading, opens: str) -> None:
        line = reading.line
        if line.children and not opens and not self._passes_over_block(reading):
            message = "this line is indented, but the one above opens no block"
            self.slips.append(Slip(span_of(line.children[0]), "indent", message, line))
            self._read_unknown(line)
        elif opens and not line.children:
            if opens != "label" and line not in self._continued:
                self._slip(line, "block", "this line needs an indented block below it")
        elif opens == "python":
            self._check_python_block(line.children)
        elif not opens:
            self.slips += self._misfits.in_line(reading)
        elif opens != "free":
            below = self.read(line.children, "script" if opens == "label" else opens)
            if len(below) == len(line.children):
                self.slips += self._misfits.in_block(reading, opens, below)

    def _passes_over_block(self, reading: Reading) -> bool:
        """The engine loads these, and drops what is indented below them."""
        is_repeat = reading.block == "atl" and reading.line.kind == "repeat"
        is_bare = reading.keyword in ("scene", "transclude") and not reading.parts
        return is_repeat or is_bare or reading.block in ("strings", "style")

    def _check_python_block(self, lines: list[Statement]) -> None:
        for line in lines:
            if bool(line.children) != self._code.endswith(b":", 0, line.end_byte):
                message = "a line of Python has a block below it only if it ends in a colon"
                self._slip(line, "block", message)
            self._check_python_block(line.children)

    def _check_python(self, reading: Reading) -> None:
        for kind, at in reading.parts:
            if kind not in _PYTHON:
                continue
            if kind in ("CONDITION", "REST") and reading.keyword != "$" and self._is_assignment(at):
                advice = "; to compare, write `==`" if kind == "CONDITION" else ""
                message = f"this is an assignment, and Ren'Py needs a value here{advice}"
                self.slips.append(Slip(at, "python", message, reading.line))
                continue
            if kind in ("ARGUMENTS", "PARAMETERS"):
                faults = list(self._faults_in_list(kind, at))
            elif kind == "TRANSLATED" or (kind == "REST" and reading.keyword == "return"):
                is_plain = _PLAIN_STRING.fullmatch(self._code, *at)
                faults = [] if is_plain or self._is_python(at) else [at]
            else:
                faults = [at] if kind in _VALUES and not self._is_value(at) else []
            for fault in faults[:1]:
                self.slips.append(Slip(fault, "python", "this is not valid Python", reading.line))

    def _is_assignment(self, at: Span) -> bool:
        return bool(_MAY_ASSIGN.match(self._code, *at)) and self._assigns(at)

    def _is_value(self, at: Span) -> bool:
        return bool(_PLAIN_VALUE.fullmatch(self._code, *at)) or self._is_python(at)

    def _faults_in_list(self, kind: str, brackets: Span) -> Iterator[Span]:
        names: set[bytes] = set()
        for at in items_in(self._code, brackets):
            item = _ITEM.match(self._code, *at)
            assert item
            is_bare = not (item[1] or item[2]) and self._code[slice(*at)] != b"/"
            if (is_bare and names - {b"*"} and b"*" not in names) or item[2] in names:
                yield at
            if kind == "PARAMETERS" and not _PARAMETER.fullmatch(self._code, *at):
                yield at
            elif kind == "ARGUMENTS" or item[2]:
                value = Span(item.end(), at.end_byte)
                is_word = _WORD_OR_STRING.fullmatch(self._code, *value)
                if not (is_word or self._is_python(value)):
                    yield at
            names.update(filter(None, [item[2], item[1] if kind == "PARAMETERS" else b""]))

    def _slip(self, line: Statement, kind: str, message: str) -> None:
        self.slips.append(slip_of_line(line, kind, message))


def _block_below(statement: Statement, line: Line) -> str:
    """Of a line with a slip, where its first word leaves no doubt."""
    word = re.compile(rb"\w*").match(line.code, statement.start_byte)
    if (keyword := word[0].decode() if word else "") in ("elif", "else", "if", "while"):
        return line.block
    if line.block == "script":
        return {"label": "script", "menu": "menu"}.get(keyword, "")
    return "script" if line.block == "menu" else ""
