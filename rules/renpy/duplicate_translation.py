"""The rule `renpy/duplicate-translation`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Project, Span

from .._placeless import Claims, Fault
from ._story import Story

if TYPE_CHECKING:
    from sdscan import RenPy

_LONGEST_SUBJECT = 60


class Given(NamedTuple):
    language: str  # empty for the `id` of a line of dialogue
    key: str  # an id, or a string with its quotes
    earlier: int  # how often its own file has given it before


class DuplicateTranslation(Story[Given]):
    """A string or a line of dialogue has one translation in each language.

    A second `old` string, or a second line with one `id`, stops the game at start-up. Of two
    `translate` blocks with one id, the later silently wins.
    """

    id = "renpy/duplicate-translation"
    fix = "Keep one of them. To tell two equal strings apart, put a tag such as `{#door}` in one."
    judges_alone = frozenset()

    passing = (
        """
        translate french strings:
            old "Go"
            new "Va"
        translate german strings:
            old "Go"
            new "Geh"
        """,
    )
    failing = (
        """
        translate french strings:
            old "Go"  # <-
            new "Va"
            old 'Go'  # <-
            new "Allez"
        """,
        """
        label start:
            "One." id same  # <-
            "Two." id same  # <-
        """,
    )

    def claims_of(self, script: RenPy) -> Iterator[tuple[Given, Span]]:
        counts = Counter[tuple[str, str]]()
        for language, key, at in _keys(script) if not script.path.endswith(".rpym") else ():
            yield Given(language, key, counts[language, key]), at
            counts[language, key] += 1

    def judge_of(self, project: Project, game: str) -> Callable[[str, Given], Fault | None]:
        homes: dict[tuple[str, str], list[str]] = {}
        for path, claims, _ in project.facts(self, Claims, project.renpy.scripts[game]):
            for language, key, _ in claims:
                homes.setdefault((language, key), []).append(path)

        def fault(path: str, given: Given) -> Fault | None:
            if len(paths := homes[given.language, given.key]) == 1:
                return None
            other, key = next((each for each in paths if each != path), "this file"), given.key
            what = (
                f"the {given.language} translation of" if given.language else "a line with the id"
            )
            return Fault(f"{other} also has {what} `{key}`", key[:_LONGEST_SUBJECT])

        return fault


def _keys(script: RenPy) -> Iterator[tuple[str, str, Span]]:
    language = ""
    for line, block, keyword, parts in script.readings:
        if keyword == "translate":
            language = script.text(parts[0].at)
        elif block == "script" and not line.parent:
            language = ""
        for kind, at in parts:
            if kind == "ID" and (keyword == "translate" or not language):
                yield language, script.text(at), at
            elif kind == "TRANSLATED" and line.kind == "old":
                written = re.sub(r"""\\(["'])""", r"\1", script.text(at).lstrip("u")[1:-1])
                yield language, f'"{written}"', at
