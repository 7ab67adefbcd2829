"""What the rules for missing labels and screens share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from sdscan import Fact, Project, Report, Rule

from ._duplicate import is_private

if TYPE_CHECKING:
    from sdscan import RenPy

_EXISTS = "exists"


class Missing(Rule):
    languages = frozenset({"renpy"})
    noun: str
    supplied: str  # a pattern for the names that the engine defines
    statements: tuple[str, ...]
    callers: Mapping[str, tuple[str, ...]]  # by receiver, the calls whose first argument names one
    excusers: tuple[str, ...]  # a name in a string beside one of these may exist at run time

    def declared(self, source: RenPy) -> Iterator[str]:
        raise NotImplementedError

    def exists(self, use: Fact, names: set[str]) -> bool:
        return _scoped(use.at.file, use.name) in names

    def collect(self, source: RenPy) -> Iterator[Fact]:
        excused = (name for word in self.excusers for name in source.strings_beside(word))
        declared = (_scoped(source.path, name) for name in self.declared(source))
        yield Fact(source.place(None), "\n".join([*declared, *excused]), _EXISTS)
        for line in source.statements:
            if line.kind in self.statements and line.name and line.context in ("script", "screen"):
                yield Fact(source.place(line.at), line.name)
        for receiver, names in self.callers.items():
            for call in source.calls(*names):
                first = call.arguments[0] if call.arguments else None
                if first and source.text(first).startswith(self.noun):  # passed by keyword
                    first = first.child_by_field_name("value")
                name = source.literal(first) if first else None
                is_engines = call.receiver == receiver and not source.lookup(call.name, call.at[0])
                if name and is_engines and not name.startswith("."):
                    yield Fact(source.place(call.arguments[0]), name, "" if receiver else call.name)

    def check_project(self, project: Project) -> Iterator[Report]:
        for scripts in project.renpy.games(without_archives=True):
            facts = project.facts(self, Fact, scripts)
            names = {name for f in facts if f.kind == _EXISTS for name in f.name.split("\n")}
            store = project.renpy.store(project.renpy.game_of(scripts[0]))[0]
            if "*" in names:
                project.pass_over(scripts)
                continue
            for use in facts:
                if use.kind == _EXISTS or use.kind in store:  # the game has its own `Jump`
                    continue
                if not (self.exists(use, names) or re.fullmatch(self.supplied, use.name)):
                    yield Report(use.at, f"there is no {self.noun} `{use.name}`", use.name)


def _scoped(path: str, name: str) -> str:
    return f"{path} {name}" if is_private(name) else name
