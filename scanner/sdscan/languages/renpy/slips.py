"""Names the slip in a line that fits no form."""

from __future__ import annotations

import re

from sdscan.errors import with_suggestion
from sdscan.languages.lexical import NAME, blank
from sdscan.languages.renpy import forms
from sdscan.languages.renpy.lines import LEXICON, Statement
from sdscan.languages.renpy.matching import Line
from sdscan.model.places import Span, span_of
from sdscan.model.renpy.properties import all_properties
from sdscan.tuples import NamedTuple

PLAIN_FOR_WIDE = {
    "：": ":", "（": "(", "）": ")", "，": ",", "＝": "=", "＄": "$", "［": "[", "］": "]",
    "\u3000": " ", "\xa0": " ", "“": '"', "”": '"', "＂": '"', "‘": "'", "’": "'",
}  # fmt: skip
_WIDE = re.compile(b"|".join(map(str.encode, PLAIN_FOR_WIDE)))
_WIDE_SPACE = "this is a full-width or no-break space; Ren'Py takes only a plain one here"
_LOOKS_LIKE_PYTHON = re.compile(
    rb"%s(?:\.%s|\[[^\]]*\])*\s*(?:[-+*/|]?=(?!=)|\(.*\)$)" % (NAME, NAME)
)
_NOUNS = {
    "ARGUMENTS": "", "END": "", "INDEX": "", "NUMBER": "", "PARAMETERS": "", "STATEMENT": "",
    "CONDITION": "a condition", "TEXT": "text in quotes", "NAME": "a name", "WORD": "a name",
    "IMAGE_PART": "an image's name", "PART": "a name", "ID": "an id",
}  # fmt: skip


class Slip(NamedTuple):
    """Something in a Ren'Py script that the engine refuses."""

    at: Span
    kind: str
    message: str
    line: Statement | None = None  # none if no statement of the game's own could take it


def slip_in(statement: Statement, line: Line) -> Slip:
    start, end = statement.start_byte, statement.end_byte
    written = line.code[start:end]
    bare = blank(written, LEXICON.strings(written), b'"')
    if wide := _WIDE.search(bare):
        return Slip(Span(start + wide.start(), start + wide.end()), *_wide(wide[0]), statement)
    if ":" in line.wanted and line.furthest == end and (statement.children or line.keyword):
        return Slip(Span(end - 1, end), "colon", "a colon is missing here", statement)
    at = Span(min(line.furthest, end - 1), end)
    if line.block in ("script", "menu") and not line.keyword:
        return Slip(Span(start, end), *_in_dialogue(written, bare, line), statement)
    return Slip(at, *_unexpected(line), statement)


def slip_of_line(line: Statement, kind: str, message: str) -> Slip:
    return Slip(span_of(line), kind, message, line)


def wide_space(at: Span, statement: Statement | None, *, is_refused: bool) -> Slip:
    return Slip(at, "wide" if is_refused else "space", _WIDE_SPACE, statement)


def _wide(character: bytes) -> tuple[str, str]:
    plain = PLAIN_FOR_WIDE[wide := character.decode()]
    if plain == " ":
        return "wide", _WIDE_SPACE
    kind = "a curly quote" if plain in "\"'" else "full-width"
    return "wide", f"`{wide}` is {kind}; outside dialogue Ren'Py takes only `{plain}`"


def _in_dialogue(written: bytes, bare: bytes, line: Line) -> tuple[str, str]:
    word = re.match(NAME, written)
    name = word[0].decode(errors="replace") if word else ""
    if _LOOKS_LIKE_PYTHON.match(bare) and line.block == "script":
        return "dollar", "a line of Python needs a `$` before it"
    if name in ("for", "try", "def", "class", "import", "from", "del"):
        return "dollar", f"`{name}` is Python, and needs a `python:` block around it"
    strings = LEXICON.strings(written)
    if any(b"\n" in written[slice(*each)] for each in strings[:1]):
        return "quote", "a quote is missing or extra here, so the string runs on into later lines"
    if len(strings) > 1 and not bare.endswith(b":"):
        return "quote", 'a quote ends this string early; inside it, write `\\"`'
    keywords = {words.partition(" ")[0] for words in forms.BLOCKS["script"]}
    if name and name not in keywords and (not strings or bare.endswith(b":")):
        return "keyword", with_suggestion(f"there is no statement `{name}`", name, keywords)
    return _unexpected(line)


def _unexpected(line: Line) -> tuple[str, str]:
    rest = line.code[line.furthest : line.end]
    word = re.match(NAME, rest)
    found = (word[0] if word else rest.partition(b"\n")[0][:20]).decode(errors="ignore")
    keywords = {each for wanted in line.wanted for each in wanted.split() if each.islower()}
    if word and any(each.endswith("PROPERTY") for each in line.wanted):
        known = keywords | all_properties() | forms.BLOCKS[line.block].keys()
        return "keyword", with_suggestion(f"`{found}` is no keyword or property here", found, known)
    if found:
        return "form", with_suggestion(
            f"`{found}` cannot stand here", found, keywords if word else ()
        )
    nouns = (_NOUNS.get(each, "a value" if each.isupper() else f"`{each}`") for each in line.wanted)
    wanted = " or ".join(list(dict.fromkeys(filter(None, nouns)))[-2:])
    return "form", f"the line ends where Ren'Py needs {wanted or 'more'}"
