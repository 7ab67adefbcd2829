"""The rule `asset/missing`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

from sdscan import (
    Edit,
    Example,
    Finding,
    Project,
    Reference,
    Report,
    Rule,
    Source,
    Span,
    language_of,
)

from .._provided import Providing
from . import _godot, _renpy
from ._absent import Absent

if TYPE_CHECKING:
    from sdscan import Archive, RenPy

_UNSEEN = "loads a path that git ignores or that is not here; list it in `provided`"
_GAME = {"project.godot": "", "art/coin.svg": "<svg/>"}


class MissingAsset(Providing, Rule[Source]):
    """The files that a game loads by a literal path exist.

    In Godot this checks `load`, `preload`, `extends`, `change_scene_to_file`, `ext_resource`,
    autoloads, the main scene, a constant that is loaded, and a node's property that names a scene,
    a resource or a UID. A path in another letter case counts, since it breaks on export, and a
    valid UID rescues a stale path. In Ren'Py it checks images, audio and fonts by the engine's
    look-up rules, also in the index of each `.rpa` archive that git does not ignore. That includes
    text tags, `imagebutton auto`, a `Character`'s images, and a sound that is played by its name.
    Computed paths are never reported. Neither is a `load` of a path that the same script writes,
    or tests for by its file, its folder or its plugin. A path that git ignores is named as
    unjudged. List under `provided` what a mod, a pack or a base game supplies.
    """

    id = "asset/missing"
    fix = "Correct the path, or add the file. If it comes from elsewhere, list it in `provided`."
    languages = frozenset({"gdscript", "resource", "renpy", "archive"})
    judges_alone = frozenset({"gdscript", "resource"})
    uses_types = False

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
        Example(
            _GAME | {"a.gd": 'var coin = preload("res://art/Coin.svg")  # <-\n'},
            fixed={"a.gd": 'var coin = preload("res://art/coin.svg")\n'},
        ),
        """
        image bg = Transform("images/street.png", zoom=2)  # <-
        label start:
            play music "<from 2>theme.ogg"  # <-
        """,
    )

    def collect(self, source: Source) -> Iterable[object]:
        if source.language == "archive":
            return [_renpy.Script([], archived=cast("Archive", source).names)]
        if source.language == "renpy":
            return [_renpy.paths_in(cast("RenPy", source))]
        return _godot.paths_in(source)

    def check_project(self, project: Project) -> Iterator[Report]:
        missing = [each for each in self._missing(project) if not self._is_provided(each)]
        unseen = project.unseen(path for absent in missing for path in absent.tried)
        for at, written, _, tried in missing:
            if not unseen.isdisjoint(tried):
                project.pass_over([at.file], _UNSEEN, in_part=True)
                continue
            other = max(project.in_any_case(tried[0]), default=None) if tried else None
            hint = f"; {other} differs in letter case, which breaks on export" if other else ""
            if other in tried:
                hint = " that Godot imports: a `.gdignore` or a dot folder hides it"
            yield Report(at, f"there is no file `{written}`{hint}", written)

    def mend(self, project: Project, source: Source, at: Span, finding: Finding) -> list[Edit]:
        """A Godot path's letter case."""
        written, start = finding.subject, source.data.find(finding.subject.encode(), *at)
        tail = re.sub(r"^res://|^(?:\.\.?/)+", "", written)
        paths = (
            project.godot.expected_path(source.path, each) for each in (written, f"res://{tail}")
        )
        meant = (path for path in paths if path and source.language != "renpy")
        others = sorted({other for path in meant for other in project.in_any_case(path)})
        if start < 0 or len(others) != 1 or others[0][-len(tail) :].casefold() != tail.casefold():
            return []
        end = start + len(written.encode())
        return [Edit(Span(end - len(tail.encode()), end), others[0][-len(tail) :])]

    def _missing(self, project: Project) -> Iterator[Absent]:
        checked = project.checked_by(self)
        in_godot = [path for path in checked if language_of(path) in ("gdscript", "resource")]
        yield from _godot.missing(project, project.facts(self, Reference, in_godot))
        archives = project.files_in("archive")
        for game, scripts in project.renpy.games().items():
            own = [path for path in archives if path.startswith(game)]
            yield from _renpy.missing(
                project, project.facts(self, _renpy.Script, scripts + own), game
            )

    def _is_provided(self, absent: Absent) -> bool:
        in_game = (path.removeprefix(absent.game) for path in absent.tried)
        return any(path in self.provided for path in (*absent.tried, *in_game))
