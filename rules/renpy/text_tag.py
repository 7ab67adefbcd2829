"""The rule `renpy/text-tag`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import Example, Project, Source, Span, with_suggestion

from .._placeless import Fault
from .._provided import Providing
from ._made import Made, keys_set_in, quoted_words
from ._story import Story

if TYPE_CHECKING:
    from sdscan import RenPy, Shown

_ALONE = frozenset("clear done fast image nw p space vspace w".split())
_TAGS = _ALONE | frozenset(
    """
    a alpha alt art axis b color cps feature font horiz i instance k noalt outlinecolor plain rb rt
    s shader size u vert
    """.split()
)
_OWN_TAGS = ("custom_text_tags", "self_closing_custom_text_tags")
_BRACKET = re.compile(rb"\\.|\[\[|(\[)", re.DOTALL)
_TAG = re.compile(rb"\\.|\{\{|\{([^}]*+)(\})?", re.DOTALL)
_IN_PYTHON = re.compile(rb"\{(/?)(\w+)")
_WITH_A_BRACE = re.compile(rb""" "[^"]*\{[^"]*" | '[^']*\{[^']*' """, re.VERBOSE)
_MESSAGES = {
    "bracket": "this `[` is never closed; write `[[` for a plain one",
    "brace": "this `{{` is never closed; write `{{{{` for a plain one",
    "field": "`[{}]` is no Python expression; write `[[` for a plain bracket",
    "unknown": "there is no text tag `{{{}}}`",
    "closing": "`{{/{}}}` closes a tag that is not open",
}


class Doubt(NamedTuple):
    kind: str
    name: str = ""
    follows_field: bool = False


class Tags(NamedTuple):
    own: list[str]
    left_open: list[str]  # by the strings in its Python, which a field may put before a closing tag
    quoted: list[str]


class TextTag(Providing, Story[Doubt]):
    """The tags and fields of all displayed text are sound.

    An unknown tag, a closing tag with no opening, an unclosed `{` or `[`, and a field that is no
    Python each crash the game when the line is shown. Only if another tag is open does a wrong
    closing tag close that one instead. This checks dialogue, choices, the literal
    text of screens, and translated strings. The game's own tags are known. A tag that is left open
    is fine, since the engine closes it.
    """

    id = "renpy/text-tag"
    fix = "Mend the tag. To show a brace or a bracket, double it."

    keeps_places = True
    passing = (
        """
        init python:
            config.custom_text_tags["wave"] = wave
        label start:
            "{wave}{i}Hello{/i}{/wave}, {{friend} [[sic]{w=0.5}"
        """,
    )
    failing = (
        Example(
            """
            label start:
                "Odd{/i} weather."  # <-
                "{colour=#f00}Red"  # <-
                "You have [coins gold."  # <-
            """,
            messages=("not open", "Did you mean `color`?", "never closed"),
        ),
    )

    def claims_of(self, script: RenPy) -> Iterator[tuple[Doubt, Span]]:
        for shown in script.shown:
            # A string that Python formats first, as with `{0}`, is never shown as it is written.
            if not (shown.original and any(_doubts(script, shown.original))):
                yield from _doubts(script, shown)

    def share(self, source: Source) -> Tags:
        script = cast("RenPy", source)
        own = [*keys_set_in(script, *_OWN_TAGS)]
        own += [name for word in _OWN_TAGS for name in script.strings_beside(word)]
        balance = Counter[str]()
        lines = script.python_text.split(b"\n") if b"{" in script.python_text else ()
        for line in (line for line in lines if b"{" in line):
            for string in _WITH_A_BRACE.findall(line):
                tags = [(slash, name.decode()) for slash, name in _IN_PYTHON.findall(string)]
                balance += Counter(n for s, n in tags if not s) - Counter(n for s, n in tags if s)
        if b"say_menu_text_filter" in script.code:
            own += balance
        return Tags(own, sorted(balance), quoted_words(script) if own else [])

    def judge_of(self, project: Project, game: str) -> Callable[[str, Doubt], Fault | None]:
        shares: list[Tags] = self.shares(project, game)
        own = Made(name for each in shares for name in each.own)
        quoted = {name for each in shares for name in each.quoted if own.has_blank}
        left_open = {name for each in shares for name in each.left_open}

        def fault(_path: str, doubt: Doubt) -> Fault | None:
            kind, name, follows_field = doubt
            is_known = name in own or name in quoted or name in self.provided
            if kind == "unknown" and (is_known or project.renpy.module_may_make(game, name)):
                return None
            if kind == "closing" and follows_field and name in left_open:
                return None
            near = _TAGS if kind == "unknown" else ()
            message = with_suggestion(_MESSAGES[kind].format(name), name, near)
            return Fault(message, f"{kind} {name}".strip())

        return fault


def _doubts(script: RenPy, shown: Shown) -> Iterator[tuple[Doubt, Span]]:
    start, end = shown.at
    text, field_ends, position = bytearray(script.code[start:end]), dict(shown.fields), start
    while shown.has_fields and (found := _BRACKET.search(script.code, position, end)):
        position = found.end()
        if not found[1]:
            continue
        closing = script.code.find(b"]", field_ends.get(position, end), end)
        if closing < 0:
            yield Doubt("bracket"), Span(*found.span())
            return
        field = Span(position, field_ends[position])
        if not (script.is_python(field) or re.search(r"\\|\.\d|=\s*$", script.text(field))):
            yield Doubt("field", script.text(field)), Span(found.start(), closing + 1)
        text[found.start() - start : closing + 1 - start] = b"\0" * (closing + 1 - found.start())
        position = closing + 1
    yield from _in_tags(bytes(text), start, is_continued=shown.speaker == "extend")


def _in_tags(text: bytes, start: int, *, is_continued: bool) -> Iterator[tuple[Doubt, Span]]:
    """`text` has a NUL for each byte of its fields."""
    opened: list[str] = []
    for found in (found for found in _TAG.finditer(text) if found[1] is not None):
        at = Span(start + found.start(), start + found.end())
        name = re.split(r"[=:]", found[1].decode(errors="replace"))[0]
        if not found[2]:
            yield Doubt("brace"), Span(at.start_byte, at.start_byte + 1)
        elif "\0" in name:
            is_continued = True  # any tag may be open from here on
        elif not name.startswith(("/", "#")):
            style = found[1].decode(errors="replace").partition("=")[2]
            opened += [] if name in _ALONE else [name or style]  # `{/loud}` closes `{=loud}`
            if name not in _TAGS and (name or not found[1]):
                yield Doubt("unknown", name), at
        elif name[1:] in opened or (name == "/" and opened):
            opened.remove(name[1:] if name[1:] in opened else opened[-1])
        elif name.startswith("/") and not is_continued:
            yield Doubt("closing", name[1:], b"\0" in text[: found.start()]), at
