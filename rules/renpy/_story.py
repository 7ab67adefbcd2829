"""The base of the rules that hold the claims of Ren'Py's scripts against their game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from sdscan import Project, Source, Spanned

from .._placeless import C, Fault, Placeless, Site

if TYPE_CHECKING:
    from sdscan import RenPy


class Setting(NamedTuple):
    words: str  # from `RenPy.opening_words`
    around: str  # from `RenPy.unknown_around`
    is_expected: bool = False  # the code is ready for the fault
    translation: str = ""  # its id, if the fault is copied from the line that it translates


class Story(Placeless[C]):
    languages = frozenset({"renpy"})
    uses_types = False
    judges_alone = languages

    def claims_of(self, script: RenPy) -> Iterable[tuple[C, Spanned]]:
        raise NotImplementedError

    def judge_of(self, project: Project, game: str) -> Callable[[str, C], Fault | None]:
        raise NotImplementedError

    def claims(self, source: Source) -> Iterable[tuple[C, Spanned]]:
        is_template = source.path.endswith(".rpym") and "/tl/" in source.path  # nothing loads it
        is_script = source.language == "renpy" and not is_template
        return self.claims_of(cast("RenPy", source)) if is_script else ()

    def judge(self, project: Project) -> Callable[[str, C], Fault | None]:
        games = project.renpy.games()
        judges = cache(lambda game: self.judge_of(project, game))

        game_of = cache(project.renpy.game_of)

        def fault(path: str, claim: C) -> Fault | None:
            return judges(game)(path, claim) if (game := game_of(path)) in games else None

        return fault

    def setting(self, source: Source, at: Spanned) -> Setting:
        script = cast("RenPy", source)
        return Setting(script.opening_words(at.start_byte), script.unknown_around(at.start_byte))

    def stands(self, project: Project, site: Site) -> bool:
        """A statement that the game registers gives its own meaning to its line and its block."""
        game, (words, around, is_expected, _) = project.renpy.game_of(site.at.file), site.setting
        if is_expected or (words and project.renpy.own_statement(game, words)):
            return False
        return project.renpy.is_script(game, around)

    def shares(self, project: Project, game: str) -> list[Any]:
        """What `share` gave for the scripts of a game."""
        by_file = project.shared(self, project.renpy.scripts[game])
        return [each for shares in by_file.values() for each in shares]
