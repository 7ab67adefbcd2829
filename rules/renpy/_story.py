"""The base of the rules that hold the claims of Ren'Py's scripts against their game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from sdscan import Project, Source, Spanned

from .._placeless import C, Fault, Placeless

if TYPE_CHECKING:
    from sdscan import RenPy


class Story(Placeless[C]):
    languages = frozenset({"renpy"})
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

        def fault(path: str, claim: C) -> Fault | None:
            game = project.renpy.game_of(path)
            return judges(game)(path, claim) if game in games else None

        return fault

    def stands(self, project: Project, source: Source, at: Spanned) -> bool:
        return is_renpys_own(project, cast("RenPy", source), at.start_byte)

    def shares(self, project: Project, game: str) -> list[Any]:
        """What `share` gave for the scripts of a game."""
        by_file = project.shared(self, project.renpy.scripts[game])
        return [each for shares in by_file.values() for each in shares]


def is_renpys_own(project: Project, script: RenPy, offset: int) -> bool:
    """A statement that the game registers gives its own meaning to its line and its block."""
    game, line = project.renpy.game_of(script.path), script.statement_at(offset)
    if (
        line
        and line.context == "script"
        and project.renpy.own_statement(game, script.first_words(line))
    ):
        return False
    return project.renpy.is_script(game, script.unknown_around(offset))
