"""The rule `renpy/undefined-name`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, cast

from sdscan import Example, Project, Source, Span, Spanned, is_given_by_renpy, with_suggestion

from .._placeless import Fault, Site
from .._provided import Providing
from ._bindings import Bound, Needed, bound_by, copied_into, needed_by
from ._made import Made
from ._story import Setting, Story

if TYPE_CHECKING:
    from sdscan import RenPy

# What the engine gives to its own screens, and to a transform.
_PASSED = """
    child dialogue items message new_widget no_action old_widget prompt u what who yes_action
    ctc_kind ctc_last ctc_pause ctc_timedpause error_fn errors full ignore_action reload_action
    rollback_action short traceback_exception traceback_fn
"""
_CONSTANTS = ("False", "None", "True")
_UNKNOWN = "has a name that may come from an `import *` that cannot be read; list it in `provided`"


class UndefinedName(Providing, Story[Needed]):
    """Every speaker and every variable is defined.

    A misspelt name crashes the game when the player reaches it. This checks speakers and the names
    in Python, conditions, clauses, screens and `[interpolation]`, in translations too. A name is
    defined if anything in the game binds it, whether or not that has run yet; `x += 1` binds
    nothing.

    A name that a translation has copied from its original is reported at the original alone. The
    translation of a line that has since changed is never shown, unless an `id` ties the two.

    Code may make names as it runs. After `setattr(store, "met_" + who, True)`, no name that begins
    with `met_` is reported. If code computes the whole name, a name is reported only if it stands
    in no string. A Python module of the game defines the names that it sets in `store`, and may
    define any that it has as a string.
    """

    id = "renpy/undefined-name"
    fix = "Correct the name, or define it. If it comes from elsewhere, list it in `provided`."

    passing = (
        """
        default trust = 0
        label greet(who):
            with moveinleft
            "Hello, [who]. Trust is [trust]."
        """,
    )
    failing = (
        Example(
            """
            define mi = Character("Mira")
            default trust = 0
            label start:
                mii "Hello."  # <-
                -mi "Hello."  # <-
                $ turst += 1  # <-
            """,
            messages=("speaker `mii`", "speaker `-mi`", "Did you mean `trust`?"),
        ),
    )

    def claims_of(self, script: RenPy) -> Iterator[tuple[Needed, Span]]:
        return needed_by(script)

    def share(self, source: Source) -> Bound:
        return bound_by(cast("RenPy", source))

    def judge_of(self, project: Project, game: str) -> Callable[[str, Needed], Fault | None]:
        return _Names(self, project, game).fault

    def setting(self, source: Source, at: Spanned) -> Setting:
        tried = (block.node for block in cast("RenPy", source).blocks if block.clause == "try")
        is_tried = any(each.start_byte <= at.start_byte < each.end_byte for each in tried)
        translation = copied_into(cast("RenPy", source), at)
        return super().setting(source, at)._replace(is_expected=is_tried, translation=translation)

    def stands(self, project: Project, site: Site) -> bool:
        """A translation's id comes from its original, which thus has the same fault or is gone."""
        if translation := site.setting.translation:
            shares = self.shares(project, project.renpy.game_of(site.at.file) or "")
            return any(translation in each.ids for each in shares)
        return super().stands(project, site)


class _Names:
    def __init__(self, rule: UndefinedName, project: Project, game: str) -> None:
        self._rule = rule
        self._project = project
        self._game = game
        self._shares: list[Bound] = rule.shares(project, game)
        self._bound = {name for each in self._shares for name in each.names}

    @cached_property
    def _made(self) -> Made:
        return Made(name for name in self._bound if "*" in name)

    @cached_property
    def _passed(self) -> set[str]:
        return {*_PASSED.split(), *(name for each in self._shares for name in each.passed)}

    def fault(self, path: str, needed: Needed) -> Fault | None:
        name, place = needed
        store = "character" if place == "speaker" else place
        if name in self._bound or f"{store}.{name}" in self._bound or self._may_exist(path, needed):
            return None
        if self._project.renpy.imports_unread_names(self._game):
            self._project.pass_over([path], _UNKNOWN, in_part=True)
            return None
        noun = "speaker" if place == "speaker" else "name"
        message = f"nothing defines the {noun} `{name}`"
        return Fault(with_suggestion(message, name, [*self._bound, *_CONSTANTS]), name)

    def _may_exist(self, path: str, needed: Needed) -> bool:
        name, place = needed
        if name in self._rule.provided or name in self._made:
            return True
        if is_given_by_renpy(place.partition(".")[0]) and place != "open":
            return True  # the engine has filled that store
        if place == "open" and name in self._passed:
            return True
        if self._made.has_blank and any(name in each.quoted for each in self._shares):
            return True
        games = self._project.renpy
        return games.imports_name(self._game, name) or games.module_may_make(self._game, name)
