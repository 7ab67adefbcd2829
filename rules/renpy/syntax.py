"""The rule `renpy/syntax`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Edit, Example, Finding, Place, Project, Report, Rule, Span

from .._provided import Providing

if TYPE_CHECKING:
    from sdscan import RenPy, Slip

_UNKNOWN = "has a statement that the game may register under a computed name; list it in `provided`"
_DOUBTFUL = (
    "has a full-width or no-break space in a statement, which some versions of Ren'Py refuse"
)
_MINDS_CONFLICTS = "config.check_conflicting_properties"


class _Refused(NamedTuple):
    at: Place
    kind: str
    message: str
    words: str  # that its line begins with; empty if no statement of the game's could take it
    around: str
    holders: tuple[str, ...]  # in a screen or in ATL: its own words, and the first of those above
    is_garbling: bool  # what follows it was read with strings and code changed round


class Syntax(Providing, Rule["RenPy"]):
    """Ren'Py can load every script.

    One slip keeps the whole game from starting: a tab, a full-width colon or a curly quote in a
    statement, a missing colon, block or `$`, a wrong indent, a misspelt keyword or property, or a
    quote that ends its string early. It also reports Python that cannot run, such as `=` for `==`
    in a condition.

    A statement that any version from 7 to 8.6 takes is not reported, with two exceptions that old
    versions overlook and today's refuse: a colon with no block, and a property with no value.

    Statements that the game registers are known, and own their blocks; list under `provided` the
    first word of those that a base game registers. The insides of layered images and tests are not
    checked.

    In a screen it reports a child of a widget that can hold none, and the properties that are often
    put on the wrong widget, such as `size` on a `textbutton`. Two that set the same thing, such as
    `xalign` and `xpos`, are reported if the game turns on `config.check_conflicting_properties`, as
    every new project does.

    Ren'Py 8.0 to 8.5 take a full-width space between the parts of a statement, so its file is only
    named as unjudged. In an indent it adds no depth, and is reported if that breaks a block.
    """

    id = "renpy/syntax"
    fix = "Mend the line as the message says."
    languages = frozenset({"renpy"})
    uses_types = False
    judges_alone = languages

    passing = (
        """
        python early:
            renpy.register_statement("drill", parse=lambda words: words.rest(), block=True)
        label start:
            drill morning:
                ten laps
            "他说：“走吧。”"
        """,
    )
    failing = (
        Example(
            """
            label start:
                jmup ending  # <-
                trust += 1  # <-
                e “你好”  # <-
                if trust > 1  # <-
                    "Good."
            """,
            messages=("Did you mean `jump`?", "needs a `$`", "curly quote", "colon is missing"),
        ),
    )

    def collect(self, source: RenPy) -> Iterator[_Refused]:
        return (_refused(source, slip) for slip in source.slips())

    def share(self, source: RenPy) -> bool:
        """Whether it has the engine refuse two properties that set the same thing."""
        defines = (line for line in source.statements_of("define") if line.name == _MINDS_CONFLICTS)
        return any(source.text(line).endswith("True") for line in defines)

    def _minds_conflicts(self, project: Project, game: str) -> bool:
        return bool(project.shared(self, project.renpy.scripts[game]))

    def check_project(self, project: Project) -> Iterator[Report]:
        project.renpy.games()
        garbled = set[str]()
        for slip in project.facts(self, _Refused):
            path, game = slip.at.file, project.renpy.game_of(slip.at.file)
            if game is None or path in garbled or self._is_the_games(project, game, slip):
                continue
            if slip.kind == "conflict" and not self._minds_conflicts(project, game):
                continue
            if slip.kind == "space":
                project.pass_over([path], _DOUBTFUL, in_part=True)
                continue
            if slip.kind == "keyword" and any(
                e.words is None for e in project.renpy.registered(game)
            ):
                project.pass_over([path], _UNKNOWN, in_part=True)
                continue
            yield Report(slip.at, slip.message, slip.kind)
            garbled.update([path] if slip.is_garbling else ())

    def mend(self, project: Project, source: RenPy, at: Span, finding: Finding) -> list[Edit]:
        from ._retyping import without_tabs, without_wide_characters

        if finding.subject == "tab":
            return without_tabs(source)
        return without_wide_characters(source, at) if finding.subject == "wide" else []

    def _is_the_games(self, project: Project, game: str, slip: _Refused) -> bool:
        if not slip.words:
            return False
        games = project.renpy
        own_words = {each.words for each in games.registered(game) if not each.is_statement}
        named = (slip.words.partition(" ")[0], *slip.holders)
        return (
            not games.is_script(game, slip.around)
            or games.own_statement(game, slip.words) is not None
            or any(word in own_words or word in self.provided for word in named)
        )


def _refused(source: RenPy, slip: Slip) -> _Refused:
    place, line = source.place(slip.at), slip.line
    if not line:
        return _Refused(place, slip.kind, slip.message, "", "", (), False)
    holders = re.findall(r"\w+", source.text(line)) if line.context != "script" else []
    above = line
    while above.context != "script" and above.parent:
        above = above.parent
        holders += source.first_words(above).split()[:2]
    is_garbling = source.in_string(source.code.find(b"\n", line.start_byte, line.end_byte))
    words, around = source.first_words(above), source.unknown_around(line.start_byte)
    return _Refused(place, slip.kind, slip.message, words, around, tuple(holders), is_garbling)
