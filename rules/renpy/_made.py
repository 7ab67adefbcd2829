"""Names that a game makes as it runs, as patterns in which `*` is any text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sdscan import Expr, RenPy

ANY = "*"
_HOLE = r"\{[^{}]*\}|%(?:\(\w+\))?[-\d.]*[sdrif]"
_QUOTED = re.compile(rb"""["']([\w\x80-\xff][-\w\x80-\xff ]{0,60})["']""")
_DEEPEST = 16
_ASSIGNS = re.compile(rb"[\s\\]*+=(?!=)")


def pattern_of(script: RenPy, value: Expr, depth: int = 0) -> str:
    """What the text shows of a string, or of a tuple of words."""
    if (literal := script.string_value(value)) is not None:
        return literal
    if depth < _DEEPEST and (value.kind == "tuple" or (value.kind, value.name) == ("binary", "+")):
        parts = (pattern_of(script, each, depth + 1) for each in value.operands)
        return re.sub(r"\*[* ]*\*", ANY, (" " if value.kind == "tuple" else "").join(parts))
    if (value.kind, value.name) == ("binary", "%"):
        value = value.operands[0]
    elif value.kind == "call" and value.receiver and value.receiver.name == "format":
        value = value.receiver.receiver or value
    if (value.kind, value.name) != ("literal", "str"):
        return ANY
    return re.sub(_HOLE, ANY, script.text(value).lstrip("fFrRuU").strip("\"'"))


def keys_set_in(script: RenPy, *holders: str) -> Iterator[str]:
    """The patterns of the keys that are put into a dictionary, which may also be called first."""
    for holder in holders:
        for at, _ in script.words(holder):
            if word := script.expression_at(at.start_byte):
                yield from _keys_put_into(script, word.followed_by("call") or word)


def _keys_put_into(script: RenPy, dictionary: Expr) -> Iterator[str]:
    index, method = dictionary.followed_by("index"), dictionary.followed_by("member")
    if index and _ASSIGNS.match(script.code, index.end_byte):
        yield from (pattern_of(script, key) for key in index.arguments[:1])
    given = call.arguments if method and (call := method.followed_by("call")) else []
    if method and method.name == "setdefault":
        yield from (pattern_of(script, key) for key in given[:1])
    for each in given if method and method.name == "update" else ():
        if each.kind == "dictionary":
            yield from (
                pattern_of(script, key) for row in each.operands for key in row.operands[:1]
            )
        else:
            yield each.name if each.kind == "keyword" else ANY


@lru_cache(maxsize=1)
def quoted_words(script: RenPy) -> list[str]:
    """What a computed name may come from: short strings, and the game's own statements."""
    found = {word.decode(errors="replace") for word in set(_QUOTED.findall(script.python_text))}
    own = (line for line in script.statements_of("unknown") if line.context == "script")
    return sorted(found.union(*(script.first_words(line).split()[1:] for line in own)))


class Made:
    def __init__(self, patterns: Iterable[str]) -> None:
        distinct = set(patterns)
        self.has_blank = any(not each.strip("* ") for each in distinct if each)
        shapes = (re.escape(each).replace(r"\*", ".*") for each in distinct if each.strip("* "))
        self._shapes = re.compile("|".join(shapes) or "(?!)")

    def __contains__(self, name: str) -> bool:
        """By a pattern that shows some of its text."""
        return bool(self._shapes.fullmatch(name))
