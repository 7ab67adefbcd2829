"""The rule `core-purity`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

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
    Source,
    option,
)

from ._dependency_names import stable_name
from ._purity import Effect, Effects, gather

_CORE = {"paths": ["core/"]}
_SHARED = {"paths": ["core/"], "may-use": ["shared/"]}


class _Gathered(NamedTuple):
    effects: list[Effect]
    references: list[Reference]


class CorePurity(Rule[Source]):
    """The logic core never touches the engine.

    Code that only computes can be tested without a scene and replayed from a seed. Files under
    `paths` use no effect, and depend on no project file outside `paths` and `may-use`. When a
    `may-use` file reaches an effect, however indirectly, the core's line is reported with the
    chain. The groups of effects are `nodes` (also by inheritance), `autoloads`, `engine`, `clock`,
    `input`, `files`, `network`, `loading`, `await` and `threads`; in Python and Ren'Py also
    `console` and `system`. Randomness is left to `rng-single-point`.
    """

    id = "core-purity"
    fix = "Have the caller pass the value in, or emit a signal and let the outer layer act."
    languages = SCRIPTS | {"resource"}
    opt_in = True
    uses_graph = True
    paths = option(Paths(), "The files of the core.", required=True, must_match=True)
    may_use = option(Paths(), "Project files outside the core that it may use.", must_match=True)
    allow_effects = option(Names(), "Groups of effects, or single names, that the core may use.")
    effects = option(dict[str, tuple[str, ...]](), "More names for a group, old or new.")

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

    def verify(self) -> None:
        self._effects.verify()

    def collect(self, source: Source) -> Iterator[_Gathered]:
        found = list(gather(source, self._effects))
        yield _Gathered(
            [f for f in found if isinstance(f, Effect)],
            [f for f in found if isinstance(f, Reference)],
        )

    def check_project(self, project: Project) -> Iterator[Report]:
        reach = _Reach(self, project, self._effects)
        for path in project.checked_by(self):
            effects, dependencies = reach.of(path)
            for effect in effects:
                yield Report(effect.at, f"the core uses {effect}", effect.name)
            for reference, target in dependencies:
                if target not in self.may_use and target not in self.paths:
                    message = (
                        f"the core depends on {target}, which is outside `paths` and `may-use`"
                    )
                    yield Report(reference.at, message, stable_name(Dependency(reference, target)))
                elif target not in self.paths and (chain := reach.chain_from(target)):
                    message = f"the core reaches {chain[1]}: {' -> '.join(chain[0])}"
                    yield Report(reference.at, message, stable_name(Dependency(reference, target)))


class _Reach:
    """The effects and dependencies of files, worked out only for those that the core leads to."""

    def __init__(self, rule: CorePurity, project: Project, effects: Effects) -> None:
        self._rule = rule
        self._project = project
        self._effects = effects
        self._known: dict[str, tuple[list[Effect], list[Dependency]]] = {}
        self._chains: dict[str, tuple[list[str], Effect] | None] = {}

    def of(self, path: str) -> tuple[list[Effect], list[Dependency]]:
        if path not in self._known:
            facts = self._project.facts(self._rule, _Gathered, [path])
            effects, rest = self._effects.split(
                self._project,
                [r for f in facts for r in f.references],
                [e for f in facts for e in f.effects],
            )
            plain = set(rest)
            needed = self._project.graph.dependencies([path])[path]
            self._known[path] = effects, [each for each in needed if each.reference in plain]
        return self._known[path]

    def chain_from(self, start: str) -> tuple[list[str], Effect] | None:
        """The shortest way from `start` to an effect, outside the core."""
        if start not in self._chains:
            self._chains[start] = self._search(start)
        return self._chains[start]

    def _search(self, start: str) -> tuple[list[str], Effect] | None:
        ways: list[tuple[str, list[str]]] = [(start, [])]
        seen = {start}
        for path, hops in ways:
            effects, dependencies = self.of(path)
            if effects:
                return [*hops, f"{path}:{effects[0].at.line}"], effects[0]
            for reference, target in dependencies:
                is_clean = target in self._chains and not self._chains[target]
                if not (target in seen or is_clean or target in self._rule.paths):
                    seen.add(target)
                    ways.append((target, [*hops, f"{path}:{reference.at.line}"]))
        self._chains.update(dict.fromkeys(seen))
        return None
