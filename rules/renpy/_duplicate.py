"""What the three duplicate rules share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Fact, Project, Report, Rule

from ._names import Name, name_in

if TYPE_CHECKING:
    from sdscan import RenPy, Statement


class Duplicate(Rule["RenPy"]):
    languages = frozenset({"renpy"})
    kinds: tuple[str, ...]

    def collect(self, source: RenPy) -> Iterator[Fact]:
        if source.path.endswith(".rpym"):
            return  # a module is loaded only on request
        for line in source.statements:
            if (
                line.kind in self.kinds
                and line.name
                and line.context == "script"
                and _is_sure(source, line)
            ):
                yield Fact(source.place(line.at), line.name)

    def check_project(self, project: Project) -> Iterator[Report]:
        games = project.renpy.scripts
        # A script outside any game can still clash with itself.
        loose = ([path] for path in games.get(None, ()))
        for scripts in (*(each for game, each in games.items() if game is not None), *loose):
            sites: dict[Name, list[Fact]] = {}
            for fact in project.facts(self, Fact, scripts):
                sites.setdefault(name_in(fact.at.file, fact.name), []).append(fact)
            for facts in (facts for facts in sites.values() if len(facts) > 1):
                for fact in facts:
                    other = next(each for each in facts if each is not fact).at
                    message = (
                        f"`{self.kinds[0]} {fact.name}` also stands at {other.file}:{other.line}"
                    )
                    yield Report(fact.at, message, fact.name)


def _is_sure(source: RenPy, line: Statement) -> bool:
    """`IF` picks a branch while parsing, and a creator-defined statement may drop its block."""
    while parent := line.parent:
        if parent.kind == "unknown" or source.code.startswith((b"IF", b"EL"), parent.start_byte):
            return False
        line = parent
    return True
