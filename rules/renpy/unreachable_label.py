"""The rule `renpy/unreachable-label`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Paths, Project, Report, Rule, option

from ._made import ANY, Made
from ._routes import ALWAYS, Route, Routes, routes_in

if TYPE_CHECKING:
    from sdscan import RenPy

# The labels and screens that the engine enters by itself.
_ENTERED = """
    about after_load after_warp before_load before_main_menu bubble choice confirm confirm_quit ctc
    enter_game_menu game_menu help hide_windows history input load main_menu notify nvl nvl_choice
    preferences quit save say skip_indicator splashscreen start yesno_prompt
""".split()
_UNKNOWN = "has a label that a wholly computed jump or call may reach; list it in `entered`"


class UnreachableLabel(Rule["RenPy"]):
    """Every label can be reached from where the engine enters the game.

    An ending that nothing leads to any more is lost without a word. This follows jumps, calls,
    menus, screens and their actions, links in text, and one label's running on into the next. It
    does not look at conditions. A label counts as reached if code that can run has its name in a
    string, or if it fits a computed target such as `"end_" + route`. If a target is wholly
    computed, the labels that are left are named as unjudged.
    """

    id = "renpy/unreachable-label"
    fix = "Lead to it from the story, or delete it."
    languages = frozenset({"renpy"})
    uses_types = False
    opt_in = True
    entered = option(
        Paths(), "More labels, with wildcards, at which play can begin.", more="looser"
    )

    passing = (
        """
        label start:
            "Dawn."
        label yard:
            jump expression "end_" + route
        label end_good:
            return
        """,
    )
    failing = (
        """
        label start:
            return
        label secret:  # <-
            jump finale
        label finale:  # <-
            return
        """,
    )

    def collect(self, source: RenPy) -> Iterator[Routes]:
        yield routes_in(source)

    def check_project(self, project: Project) -> Iterator[Report]:
        for scripts in project.renpy.games().values():
            facts = project.facts(self, Routes, scripts)
            labels = [label for each in facts for label in each.labels]
            names = [label.name for label in labels]
            own = [name for name in names if name in self.entered or name.startswith("_")]
            reached = _reached(facts, [ALWAYS, *_ENTERED, *own], names)
            for at, name, _ in (label for label in labels if label.name not in reached):
                if ANY in reached:
                    project.pass_over([at.file], _UNKNOWN, in_part=True)
                else:
                    yield Report(at, f"nothing leads to the label `{name}`", name)


def _reached(facts: list[Routes], starts: list[str], labels: list[str]) -> set[str]:
    routes: dict[str, list[Route]] = {}
    for route in (route for each in facts for route in each.routes):
        routes.setdefault(route.start, []).append(route)
    reached, pending = set(starts), list(starts)
    for name in pending:
        ends = {end for route in routes.get(name, ()) for end in _ends(route, facts, labels)}
        ends.add(f"{name}_screen")  # which `ShowMenu` tries
        pending += (ends & routes.keys()) - reached
        reached |= ends
    return reached


def _ends(route: Route, facts: list[Routes], labels: list[str]) -> list[str]:
    if not route.is_computed:
        return [route.end]
    patterns = [route.end]
    if variable := route.end.partition("$")[2]:
        given = [value for each in facts for name, value in each.values if name == variable]
        patterns = given or [ANY]
    made = Made(patterns)
    return [*([ANY] if made.has_blank else []), *filter(made.__contains__, labels)]
