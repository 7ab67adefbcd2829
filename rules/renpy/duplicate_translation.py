"""The rule `renpy/duplicate-translation`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sdscan import Project, Span

from .._placeless import Claims, Fault
from ._story import Story

if TYPE_CHECKING:
    from sdscan import RenPy

_LONGEST_SUBJECT = 60


# Its language, which is empty for the `id` of a line of dialogue; an id, or a string with its
# quotes; and how often its own file has given it before. There are too many for a named tuple.
Given = tuple[str, str, int]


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
        counts: dict[tuple[str, str], int] = {}
        for language, key, at in _keys(script) if not script.path.endswith(".rpym") else ():
            counts[language, key] = earlier = counts.get((language, key), -1) + 1
            yield (language, key, earlier), at

    def judge_of(self, project: Project, game: str) -> Callable[[str, Given], Fault | None]:
        homes: dict[tuple[str, str], list[str]] = {}
        for path, claims, _ in project.facts(self, Claims, project.renpy.scripts[game]):
            for language, key, _ in claims:
                homes.setdefault((language, key), []).append(path)

        def fault(path: str, given: Given) -> Fault | None:
            language, key, _ = given
            if len(paths := homes[language, key]) == 1:
                return None
            other = next((each for each in paths if each != path), "this file")
            what = f"the {language} translation of" if language else "a line with the id"
            return Fault(f"{other} also has {what} `{key}`", key[:_LONGEST_SUBJECT])

        return fault


def _keys(script: RenPy) -> Iterator[tuple[str, str, Span]]:
    language = ""
    for each in script.readings:
        if each.block == "strings":
            if each.line.kind == "old":
                yield language, _key_of(script.text(at := each.parts[0].at)), at
            continue
        if each.keyword == "translate":
            language = script.text(each.parts[0].at)
        elif each.block == "script" and not each.line.parent:
            language = ""
        for part in each.parts if each.keyword == "translate" or not language else ():
            if part.kind == "ID":
                yield language, script.text(part.at), part.at


def _key_of(literal: str) -> str:
    """The same for either kind of quotes."""
    written = literal.lstrip("u")[1:-1].replace('\\"', '"').replace("\\'", "'")
    return f'"{written}"'
