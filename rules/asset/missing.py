"""The rule `asset/missing`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from sdscan import Example, Fact, Project, Reference, Report, Rule, Source, language_of

from . import _godot, _renpy

if TYPE_CHECKING:
    from sdscan import RenPy

_GAME = {"project.godot": "", "art/coin.svg": "<svg/>"}


class MissingAsset(Rule[Source]):
    """The files that a game loads by a literal path exist.

    In Godot this checks `load`, `preload`, `extends`, `ext_resource`, autoloads and the main
    scene. A path that matches only in another letter case counts, since it breaks on export, and a
    valid UID rescues a stale path. In Ren'Py it checks images, audio and fonts by the engine's
    look-up rules, unless the game has an `.rpa` archive. Computed paths, paths that the code tests
    for, and paths that git ignores are never reported.
    """

    id = "asset/missing"
    fix = "Correct the path, or add the file."
    languages = frozenset({"gdscript", "resource", "renpy"})
    judges_alone = frozenset({"gdscript", "resource"})

    passing = (
        Example(
            _GAME
            | {
                "a.gd": """
                var a = preload("art/coin.svg")
                var b = load("res://" + name)
                """
            }
        ),
        Example(
            {
                "game/a.rpy": """
                image coin = "COIN.svg"
                image b = "b_[mood].png"
                """,
                "game/images/coin.svg": "<svg/>",
            }
        ),
    )
    failing = (
        Example(_GAME | {"a.gd": 'var coin = preload("res://art/Coin.svg")  # <-\n'}),
        """
        image bg = Transform("images/street.png", zoom=2)  # <-
        label start:
            play music "<from 2>theme.ogg"  # <-
        """,
    )

    def collect(self, source: Source) -> Iterator[object]:
        if source.language == "renpy":
            return _renpy.paths_in(cast("RenPy", source))
        return _godot.paths_in(source)

    def check_project(self, project: Project) -> Iterator[Report]:
        in_godot = [path for path in project.checked_by(self) if language_of(path) != "renpy"]
        loose = [path for path in in_godot if project.godot.game_of(path) is None]
        project.pass_over(loose, "outside any Godot game")
        missing = list(_godot.missing(project, project.facts(self, Reference, in_godot)))
        for game, scripts in project.renpy.games(without_archives=True).items():
            missing += _renpy.missing(project, project.facts(self, Fact, scripts), game)
        unseen = project.unseen(path for absent in missing for path in absent.tried)
        spelled = {path.casefold(): path for path in project.files} if missing else {}
        for at, written, tried in missing:
            if unseen.isdisjoint(tried):
                other = spelled.get(tried[0].casefold())
                hint = f"; {other} differs in letter case, which breaks on export" if other else ""
                yield Report(at, f"there is no file `{written}`{hint}", written)
