"""What the rules for missing labels and screens share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Place, Project, Report, Rule, Span, with_suggestion

from .._provided import Providing
from ._names import Name, name_in

if TYPE_CHECKING:
    from sdscan import Expr, RenPy


class Wanted(NamedTuple):
    at: Place
    name: str
    action: str = ""  # such as `Jump`, if it is a screen action that wants it
    around: str = ""  # from `RenPy.unknown_around`
    words: str = ""  # that its statement begins with


class _Script(NamedTuple):
    declared: list[Name]
    labels: list[Name]
    wanted: list[Wanted]
    unknown: list[str]  # the words of the lines that may be statements of the game's own


class Missing(Providing, Rule["RenPy"]):
    languages = frozenset({"renpy"})
    uses_types = False
    noun: str
    supplied: str  # a pattern for the names that the engine defines
    declarers: tuple[str, ...]
    statements: tuple[str, ...]
    callers: Mapping[str, tuple[str, ...]]  # by receiver, the calls whose first argument names one
    links: bytes  # a pattern for the kinds of `{a=kind:name}` that name one
    excusers: tuple[str, ...]  # a name in a string beside one of these may exist at run time

    def exists(self, use: Wanted, declared: set[Name], labels: set[Name]) -> bool:
        return name_in(use.at.file, use.name) in declared

    def collect(self, source: RenPy) -> Iterator[_Script]:
        stated = source.statements_of(*{*self.declarers, "label", "unknown"})
        lines = [line for line in stated if line.context == "script"]
        excused = [Name(name) for word in self.excusers for name in source.strings_beside(word)]
        declared, labels = (
            [name_in(source.path, line.name) for line in lines if line.kind in kinds]
            for kinds in (self.declarers, ("label",))
        )
        unknown = [source.first_words(line) for line in lines if line.kind == "unknown"]
        yield _Script(declared + excused, labels, list(self._wanted(source)), unknown)

    def _wanted(self, source: RenPy) -> Iterator[Wanted]:
        for line in source.statements_of(*self.statements):
            if line.name and line.context in ("script", "screen"):
                around = source.unknown_around(line.start_byte)
                yield Wanted(source.place(line.at), line.name, "", around, source.first_words(line))
        yield from self._by_function(source)
        for found in re.finditer(
            rb"\{a=(?<![{\\]\{a=)(?:%s):([\w\x80-\xff]+)\}" % self.links, source.code
        ):
            yield Wanted(source.place(at := Span(*found.span(1))), source.text(at))
        for receiver, names in self.callers.items():
            for call in source.calls(*names):
                is_engines = not source.lookup(call.name, call.at.start_byte)
                if call.arguments and call.receiver == receiver and is_engines:
                    name = self._literal(source, call.expression.arguments[0])
                    if name and not name.startswith("."):
                        action = "" if receiver else call.name
                        yield Wanted(source.place(call.arguments[0]), name, action)

    def _by_function(self, source: RenPy) -> Iterator[Wanted]:
        """`Function(renpy.jump, "name")`."""
        engines = [f"renpy.{name}" for name in self.callers["renpy"]]
        for call in source.calls("Function"):
            if len(call.arguments) > 1 and source.compact(call.arguments[0]) in engines:
                name = source.literal(call.arguments[1])
                if name and not name.startswith("."):
                    yield Wanted(source.place(call.arguments[1]), name)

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
                if (
                    is_own_action
                    or use.name in self.provided
                    or _is_the_games(project, game, use, facts)
                ):
                    continue
                message = f"there is no {self.noun} `{use.name}`"
                known = (name.text for name in declared)
                yield Report(use.at, with_suggestion(message, use.name, known), use.name)


def _is_the_games(project: Project, game: str, use: Wanted, facts: list[_Script]) -> bool:
    """A statement of the game's own may give the line another meaning, or declare the name."""
    holder = project.renpy.own_statement(game, use.around)
    if (holder and not holder.holds_script) or project.renpy.own_statement(game, use.words):
        return True
    naming = (words for script in facts for words in script.unknown if use.name in words.split())
    return any((own := project.renpy.own_statement(game, each)) and own.is_label for each in naming)
