"""The rule `core-purity`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property

from sdscan import (
    SCRIPTS,
    Dependency,
    Example,
    Names,
    Paths,
    Project,
    Reference,
    Report,
    Rule,
    ScanError,
    Source,
    holds_python,
    option,
    own_path,
)

from .._dependency_names import dependency_subject
from ._effects import Effects
from ._gathering import Part, gather
from ._reach import Reach, Reached

_HOPS_SHOWN = 3  # at each end of a long way
_CORE = {"paths": ["core/"]}
_SHARED = {"paths": ["core/"], "may-use": ["shared/"]}


class CorePurity(Rule[Source]):
    """The logic core never touches the engine.

    Code that only computes can be tested without a scene and replayed from a seed. Files under
    `paths` use no effect, and depend on no project file outside `paths` and `may-use`; in Ren'Py a
    jump, a call or a screen is a dependency too. The rule follows the core's calls into `may-use`
    files. If the core calls `Util.stamp()` and that reads the clock, the core's line is reported.
    Only what is used counts, so reading a constant of `Util` is fine. Making an object counts as a
    use of its constructor, and of any of its methods whose name the core calls on an untyped value.
    An import that the file never uses counts as a use of all that it names.

    The groups of effects are `nodes` (also by inheritance), `autoloads`, `engine`, `clock`,
    `input`, `files`, `network`, `loading`, `await` and `threads`; in Python and Ren'Py also
    `console` and `system`. Randomness is left to `rng-single-point`. A Godot 3 game is refused.
    """

    id = "core-purity"
    fix = "Have the caller pass the value in, or emit a signal and let the outer layer act."
    languages = SCRIPTS | {"resource"}
    opt_in = True
    uses_graph = True
    paths = option(Paths(), "The files of the core.", required=True, must_match=True)
    may_use = option(Paths(), "Project files outside the core that it may use.", must_match=True)
    allow_effects = option(Names(), "Groups of effects, or single names, that the core may use.")
    effects = option(
        dict[str, tuple[str, ...]](), "More names for a group, old or new.", more="stricter"
    )

    passing = (
        Example(
            {
                "core/tree.gd": """
                func get_parent():
                    return null
                var up = get_parent()
                """
            },
            _CORE,
        ),
        Example(
            {"core/a.gd": "var t = Time.get_ticks_msec()\n"}, _CORE | {"allow-effects": ["clock"]}
        ),
        Example(
            {
                "core/a.py": """
                import os

                name = os.path.basename('a/b')
                """
            },
            _CORE,
        ),
    )
    failing = (
        Example(
            {
                "core/a.gd": """
                extends Sprite2D  # <-
                func f():
                    await $Timer.timeout  # <-
                """
            },
            _CORE,
        ),
        Example(
            {
                "core/board.gd": """
                func save():
                    return Stamp.now()  # <-
                """,
                "shared/stamp.gd": """
                class_name Stamp
                static func now():
                    return Time.get_ticks_msec()
                """,
            },
            _SHARED,
        ),
        Example(
            {
                "core/a.py": """
                from time import time as now

                start = now()  # <-
                """
            },
            _CORE,
        ),
        Example(
            {"core/a.gd": "var id = Steam.user()  # <-\n"},
            _CORE | {"effects": {"steam": ["Steam"]}},
        ),
    )

    @cached_property
    def _effects(self) -> Effects:
        return Effects(self.effects, self.allow_effects)

    def demands(self, texts: Mapping[str, str]) -> list[str]:
        """A name that joins an allowed group leaves the group that forbade it."""
        allowed = (
            names for group, names in self.effects.items() if self.allow_effects.match(group)
        )
        return [f"the same `effects` in its allowed groups, {sorted(sum(allowed, ()))}"]

    def verify(self) -> None:
        self._effects.verify()

    def collect(self, source: Source) -> list[Part]:
        is_core = bool(self.among([source.path]))
        return gather(source, self._effects, is_core=is_core, follows=bool(self.may_use))

    def check_project(self, project: Project) -> Iterator[Report]:
        core = project.checked_by(self)
        for path in (p for p in core if not holds_python(p) and project.godot.is_godot_3(p)):
            raise ScanError(f"{path} is in a Godot 3 game, and this rule knows only Godot 4")
        reach = Reach(project, self._effects, core, lambda path: project.facts(self, Part, [path]))
        for path, dependencies in project.graph.dependencies(core).items():
            outside = {
                each.reference: each for each in dependencies if not self._may_use(each.file)
            }
            for part in project.facts(self, Part, [path]):
                effects, rest = self._effects.split(project, part.references, part.effects)
                yield from (Report(e.at, f"the core uses {e}", e.subject) for e in effects)
                yield from (_crossing(outside[each]) for each in rest if each in outside)
                if self.may_use:
                    crossed = {each.file for each in outside.values()}
                    yield from _reached(
                        reach, [each for each in rest if each not in outside], crossed
                    )

    def _may_use(self, path: str) -> bool:
        return path in self.may_use or path in self.paths


def _reached(reach: Reach, references: list[Reference], crossed: set[str]) -> Iterator[Report]:
    """A file that the core must not use at all has been reported as that."""
    unused = reach.unused_imports(references)
    for reference in references:
        used = (unused[reference],) if reference in unused else reach.used_by(reference)
        if used and (through := used[0].file) not in crossed:
            yield from (_reaching(reference, through, each) for each in reach.behind(used))


def _reaching(reference: Reference, through: str, reached: Reached) -> Report:
    effect, places, way = reached
    hops = [f"{place.file}:{place.line}" for place in way]
    if len(hops) > 2 * _HOPS_SHOWN + 1:
        hops[_HOPS_SHOWN:-_HOPS_SHOWN] = [f"{len(hops) - 2 * _HOPS_SHOWN} more"]
    often = f" in {places} places, the nearest" if places > 1 else ""
    message = f"the core reaches {effect}{often}: {' -> '.join(hops)}"
    return Report(reference.at, message, f"{own_path(through)}: {effect.subject}", places)


def _crossing(dependency: Dependency) -> Report:
    message = f"the core depends on {dependency.file}, which is outside `paths` and `may-use`"
    return Report(dependency.reference.at, message, dependency_subject(dependency))
