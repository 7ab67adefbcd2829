"""Matches one line against its form in `forms.py`, and notes its parts."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial

from sdscan.languages.lexical import NAME
from sdscan.languages.renpy import forms
from sdscan.languages.renpy.cursor import RESERVED, RESERVED_IN_IMAGES, Cursor
from sdscan.languages.renpy.expressions import header_end
from sdscan.model.bulk import maker
from sdscan.model.places import Span, as_span
from sdscan.model.renpy import properties
from sdscan.tuples import NamedTuple

_FIRST_WORDS = re.compile(rb"(\$|%s)(?:\s++(%s))?" % (NAME, NAME))
_IMAGE_PART = re.compile(rb"(?![ru][\"'`])[-\w\x80-\xff]++")
_NUMBER = re.compile(rb"[-+]?\d++")
_SIGNS = re.compile(rb"[-+~][-+~ ]*+")
_ID = re.compile(rb"[\w\x80-\xff]++")
_TARGETS = re.compile(rb"[(\s]*+%s(?:[)\s]*+,[(\s]*+(?!in\b)%s)*+[),\s]*+" % (NAME, NAME))
_FORM_TOKEN = re.compile(r"[+|]=|:?\w+|\S")


class Part(NamedTuple):
    """A piece of a Ren'Py statement."""

    # Python is a `VALUE`, `IMAGE_VALUE`, `SHOWN_VALUE`, `CONDITION`, `REST`, `SPEAKER`, `AUDIO`,
    # `TRANSLATED`, `ARGUMENTS` or `PARAMETERS`. Dialogue is `TEXT`, and an image's name is in
    # `IMAGE_PART`s.
    kind: str
    at: Span


as_part = maker(Part)


class Line(Cursor):
    def __init__(
        self, code: bytes, start: int, end: int, block: str, *, is_hasty: bool = False
    ) -> None:
        """With `is_hasty`, `wanted` lacks the optional parts that could follow its end."""
        super().__init__(code, start, end)
        self.last_try = end - 1 if is_hasty else end  # where an optional part may begin
        self.block = block
        self.keyword = ""  # the words that chose its form
        self.parts: list[tuple[str, int, int]] = []  # the kind, the start and the end of each
        self.opens = ""  # the kind of block that must follow
        self.furthest = start
        self.wanted: list[str] = []  # what would have fitted at `furthest`

    def fits(self) -> bool:
        """Whether all the rest of the line is a statement."""
        table, form = forms.BLOCKS[self.block], ""
        if words := _FIRST_WORDS.match(self.code, self.skip_space(), self.end):
            first, second = (word.decode(errors="replace") for word in words.groups(b""))
            if f"{first} {second}" in table:
                form, self.position = f"{first} {second}", words.end()
            elif first in table:
                form, self.position = first, words.end(1)
        self.keyword = form
        return _compiled(table[form])(self) and _END(self)

    def missed(self, what: str, position: int) -> bool:
        if position > self.furthest:
            self.furthest, self.wanted = position, [what]
        elif position == self.furthest:
            self.wanted.append(what)
        return False

    def parts_from(self, start: int) -> list[Part]:
        """Where they are if the line's own text begins at `start`."""
        return [as_part((kind, as_span((start + a, start + b)))) for kind, a, b in self.parts]


@lru_cache(maxsize=1 << 12)
def fitted(text: bytes, block: str) -> Line | None:
    """A third of a game's statements have the text of another."""
    line = Line(text, 0, len(text), block, is_hasty=True)
    return line if line.fits() else None


_Matcher = Callable[[Line], bool]


def _named(test: Callable[[str], bool]) -> _Matcher:
    remembered = lru_cache(maxsize=1 << 12)(lambda word: test(word.decode(errors="replace")))
    return lambda line: line.word() and remembered(line.taken)


def _image_part(line: Line) -> bool:
    return line.take(_IMAGE_PART) and line.taken not in RESERVED_IN_IMAGES


def _up_to(line: Line, end: int) -> bool:
    start, line.position = line.position, end
    return start < end


def _condition(line: Line) -> bool:
    return _up_to(line, header_end(line.code, Span(line.position, line.end)))


def _speaker(line: Line) -> bool:
    """`b"Hi."` is a speaker and her line, and no Python string."""
    line.take(_SIGNS)  # the engine loads it, and fails only when the line is spoken
    start = line.skip_space()
    if line.word(RESERVED) and line.code[line.position : line.position + 1] in (b'"', b"'"):
        return line.taken.decode(errors="replace").isidentifier()
    line.position = start
    return line.operand()


_PARTS: dict[str, _Matcher] = {
    **dict.fromkeys(("AUDIO", "SHOWN_VALUE", "VALUE"), Line.value),
    **dict.fromkeys(("ATTRIBUTE", "IMAGE_PART", "PART"), _image_part),
    **dict.fromkeys(("ARGUMENTS", "PARAMETERS"), partial(Line.brackets, openings=b"(")),
    **dict.fromkeys(("DOCSTRING", "TEXT"), Line.text),
    **dict.fromkeys(("REST", "TRANSLATED"), lambda line: _up_to(line, line.end)),
    **dict.fromkeys(("ANYTHING", "CONDITION"), _condition),
    "END": Line.is_at_end,
    "ID": partial(Line.take, pattern=_ID),
    "IMAGE_VALUE": partial(Line.value, but=RESERVED_IN_IMAGES),
    "INDEX": partial(Line.brackets, openings=b"["),
    "NAME": partial(Line.word, but=RESERVED),
    "NUMBER": partial(Line.take, pattern=_NUMBER),
    "OPERAND": Line.operand,
    "SPEAKER": _speaker,
    "STATEMENT": Line.fits,
    "STYLE_PROPERTY": _named(properties.is_of_styles),
    "TARGETS": partial(Line.take, pattern=_TARGETS),
    "TRANSFORM_PROPERTY": _named(properties.is_of_transforms),
    "WARPER": _named(properties.is_warper),
    "WIDGET_PROPERTY": _named(properties.is_of_widgets),
    "WORD": Line.word,
}


def _part(kind: str) -> _Matcher:
    read, is_noted = _PARTS[kind], kind not in ("END", "STATEMENT")

    def match(line: Line) -> bool:
        start = line.skip_space()
        if not read(line):
            return line.missed(kind, start)
        if is_noted:
            line.parts.append((kind, start, line.position))
        return True

    return match


_END = _part("END")


def _keywords(words: list[str]) -> _Matcher:
    known = frozenset(map(str.encode, words))

    def match(line: Line) -> bool:
        start = line.skip_space()
        return (line.word() and line.taken in known) or line.missed(" ".join(words), start)

    return match


def _sign(written: str, opens: str = "") -> _Matcher:
    def match(line: Line) -> bool:
        start = line.skip_space()
        if not line.sign(written.encode()):
            return line.missed(written, start)
        if opens and not _END(line):
            return False
        line.opens = line.block if opens == "same" else opens or line.opens
        return True

    return match


def _attempt(matcher: _Matcher, line: Line) -> bool:
    position, count = line.position, len(line.parts)
    if matcher(line):
        return True
    line.position = position
    del line.parts[count:]
    return False


def _repeated(matcher: _Matcher, least: int, most: int | None) -> _Matcher:
    def match(line: Line) -> bool:
        count, position = 0, -1
        while (
            count != most
            and position < line.position
            and (count < least or line.position <= line.last_try)
        ):
            position = line.position
            if not _attempt(matcher, line):
                break
            count += 1
        return count >= least

    return match


def _in_turn(matchers: list[_Matcher], line: Line) -> bool:
    for matcher in matchers:  # noqa: SIM110 - `all` would take twice as long, on every line
        if not matcher(line):
            return False
    return True


def _first_of(matchers: list[_Matcher], line: Line) -> bool:
    position, count = line.position, len(line.parts)
    for matcher in matchers:
        if matcher(line):
            return True
        line.position = position
        del line.parts[count:]
    return False


@cache
def _compiled(form: str) -> _Matcher:
    return _alternatives(_FORM_TOKEN.findall(form)[::-1])


def _alternatives(tokens: list[str]) -> _Matcher:
    """Takes tokens from the end of the list, up to a closing bracket. Lone keywords go first."""
    options: list[list[_Matcher]] = [[]]
    keywords = []
    while tokens and (token := tokens.pop()) != ")":
        is_alone = not options[-1] and (not tokens or tokens[-1] in "|)")
        if token == "|":
            options.append([])
        elif is_alone and token.isidentifier() and token.islower():
            keywords.append(token)
        else:
            options[-1].append(_element(token, tokens))
    matchers = [row[0] if len(row) == 1 else partial(_in_turn, row) for row in options if row]
    matchers = [_keywords(keywords), *matchers] if keywords else matchers
    return matchers[0] if len(matchers) == 1 else partial(_first_of, matchers)


def _element(token: str, tokens: list[str]) -> _Matcher:
    if token == "(":
        matcher = _alternatives(tokens)
    elif token.isupper():
        matcher = _compiled(forms.SHARED[token]) if token in forms.SHARED else _part(token)
    elif token.isidentifier():
        matcher = _keywords([token])
    else:
        matcher = _sign(":", token[1:]) if token.startswith(":") else _sign(token)
    bounds = {"?": (0, 1), "*": (0, None), "+": (1, None)}.get(tokens[-1] if tokens else "")
    return _repeated(matcher, *bounds) if bounds and tokens.pop() else matcher
