"""What the rules for missing labels and screens share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Place, Project, Report, Rule

from .._provided import Providing
from ._names import Name, name_in

if TYPE_CHECKING:
    from sdscan import Expr, RenPy


class Wanted(NamedTuple):
    at: Place
    name: str
    action: str = ""  # such as `Jump`, if it is a screen action that wants it


class _Script(NamedTuple):
    declared: list[Name]
    labels: list[Name]
    wanted: list[Wanted]


class Missing(Providing, Rule["RenPy"]):
    languages = frozenset({"renpy"})
    noun: str
    supplied: str  # a pattern for the names that the engine defines
    declarers: tuple[str, ...]
    statements: tuple[str, ...]
    callers: Mapping[str, tuple[str, ...]]  # by receiver, the calls whose first argument names one
    excusers: tuple[str, ...]  # a name in a string beside one of these may exist at run time

    def exists(self, use: Wanted, declared: set[Name], labels: set[Name]) -> bool:
        return name_in(use.at.file, use.name) in declared

    def collect(self, source: RenPy) -> Iterator[_Script]:
        lines = [line for line in source.statements if line.context == "script"]
        excused = [Name(name) for word in self.excusers for name in source.strings_beside(word)]
        declared, labels = (
            [name_in(source.path, line.name) for line in lines if line.kind in kinds]
            for kinds in (self.declarers, ("label",))
        )
        yield _Script(declared + excused, labels, list(self._wanted(source)))

    def _wanted(self, source: RenPy) -> Iterator[Wanted]:
        for line in source.statements:
            if line.kind in self.statements and line.name and line.context in ("script", "screen"):
                yield Wanted(source.place(line.at), line.name)
        for receiver, names in self.callers.items():
            for call in source.calls(*names):
                is_engines = not source.lookup(call.name, call.at.start_byte)
                if call.arguments and call.receiver == receiver and is_engines:
                    name = self._literal(source, call.expression.arguments[0])
                    if name and not name.startswith("."):
                        action = "" if receiver else call.name
                        yield Wanted(source.place(call.arguments[0]), name, action)

    def _literal(self, source: RenPy, argument: Expr) -> str | None:
        is_named = argument.kind == "keyword" and argument.name.startswith(self.noun)
        return source.string_value(argument.operands[0] if is_named else argument)

    def check_project(self, project: Project) -> Iterator[Report]:
        for game, scripts in project.renpy.games().items():
            facts = project.facts(self, _Script, scripts)
            declared = {name for script in facts for name in script.declared}
            labels = {name for script in facts for name in script.labels}
            for use in (use for script in facts for use in script.wanted):
                if self.exists(use, declared, labels) or re.fullmatch(self.supplied, use.name):
                    continue
                is_own_action = use.action and use.action in project.renpy.store(game).names
                if not (is_own_action or use.name in self.provided):
                    yield Report(use.at, f"there is no {self.noun} `{use.name}`", use.name)
