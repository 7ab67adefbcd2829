"""What the three duplicate rules share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Fact, Names, Project, Report, Rule

from ._names import Name, name_in

if TYPE_CHECKING:
    from sdscan import RenPy, Statement


class Duplicate(Rule["RenPy"]):
    languages = frozenset({"renpy"})
    uses_types = False
    kinds: tuple[str, ...]
    allowed_by = b""  # the setting with which the engine takes two
    may_repeat = Names()
    excused_by = ""  # the setting that lists more such names

    def collect(self, source: RenPy) -> Iterator[Fact]:
        if self.allowed_by and re.search(rb"%s\s*=\s*True" % self.allowed_by, source.code):
            yield Fact(source.place(None), "", "allowed")
        for name in source.strings_beside(self.excused_by) if self.excused_by else ():
            yield Fact(source.place(None), name, "excused")
        if source.path.endswith(".rpym"):
            return  # a module is loaded only on request
        for line in source.statements_of(*self.kinds):
            if (
                line.name
                and not self.may_repeat.match(line.name)
                and line.context == "script"
                and is_sure(source, line)
            ):
                yield Fact(source.place(line.at), line.name)

    def check_project(self, project: Project) -> Iterator[Report]:
        games = project.renpy.scripts
        # A script outside any game can still clash with itself.
        loose = ([path] for path in games.get(None, ()))
        for scripts in (*(each for game, each in games.items() if game is not None), *loose):
            sites: dict[Name, list[Fact]] = {}
            stated = project.facts(self, Fact, scripts)
            excused = {each.name for each in stated if each.kind == "excused"}
            for fact in () if any(each.kind == "allowed" for each in stated) else stated:
                if fact.name not in excused:
                    sites.setdefault(name_in(fact.at.file, fact.name), []).append(fact)
            for facts in (facts for facts in sites.values() if len(facts) > 1):
                for fact in facts:
                    other = next(each for each in facts if each is not fact).at
                    message = (
                        f"`{self.kinds[0]} {fact.name}` also stands at {other.file}:{other.line}"
                    )
                    yield Report(fact.at, message, fact.name)


def is_sure(source: RenPy, line: Statement) -> bool:
    """Whether a declaration takes effect.

    `IF` picks a branch while parsing, and an `if` in an `init` block does at start-up. A
    creator-defined statement may drop its block.
    """
    is_label, is_in_branch = line.kind in ("label", "menu", "from"), False
    while parent := line.parent:
        if parent.kind == "unknown" or source.code.startswith((b"IF", b"EL"), parent.start_byte):
            return False
        is_in_branch = is_in_branch or parent.kind in ("if", "elif", "else")
        if is_in_branch and parent.kind == "init" and not is_label:
            return False
        line = parent
    return True
