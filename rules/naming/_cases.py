"""The three letter cases. A letter that has no case, such as a Chinese one, fits all of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sdscan import Report, Rule, Script, Spanned

_WORD_START = r"(?<=[a-z])(?=[A-Z]|\d+D)|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=[A-Z][a-z])"
_LONGEST_ACRONYM = 4


class Case(NamedTuple):
    name: str
    fits: Callable[[str], bool]
    joins: Callable[[list[str]], str]

    def applied_to(self, name: str) -> str:
        bare = name.lstrip("_")
        words = re.split(r"[\W_]+", re.sub(_WORD_START, "_", bare))
        return name.removesuffix(bare) + self.joins(list(filter(None, words)))


def _is_pascal(name: str) -> bool:
    """A short acronym such as `HUD` is one."""
    bare = name.lstrip("_")
    is_shouted = bare.isupper() and sum(map(str.isupper, bare)) > _LONGEST_ACRONYM
    return bare.isalnum() and not bare[0].islower() and not is_shouted


SNAKE = Case("snake_case", lambda name: name == name.lower(), lambda words: "_".join(words).lower())
SCREAMING = Case(
    "SCREAMING_SNAKE_CASE", lambda name: name == name.upper(), lambda words: "_".join(words).upper()
)
PASCAL = Case("PascalCase", _is_pascal, lambda words: "".join(map(str.capitalize, words)))


class GodotStyle(Rule):
    languages = frozenset({"gdscript"})
    opt_in = True


class CaseRule(GodotStyle):
    fix = "Rename it, and its uses."
    noun: str
    case: Case

    def names(self, source: Script) -> Iterable[Spanned | None]:
        raise NotImplementedError

    def check(self, source: Script) -> Iterator[Report]:
        for at in filter(None, self.names(source)):
            if not self.case.fits(name := source.text(at)):
                better = self.case.applied_to(name)
                message = f"the {self.noun} `{name}` is not in {self.case.name}, as `{better}` is"
                yield Report(at, message, name)


def member_names(source: Script, kind: str) -> Iterator[Spanned | None]:
    for owner in source.classes:
        yield from (node.child_by_field_name("name") for node in owner.statements[kind])
