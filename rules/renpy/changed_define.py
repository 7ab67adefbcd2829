"""The rule `renpy/changed-define`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Fact, Names, Project, Reference, Report, Rule, option

if TYPE_CHECKING:
    from sdscan import RenPy

_SETTINGS = Names("_* bubble build config gui persistent preferences style".split())
_CHANGERS = frozenset(
    "add append clear discard extend insert pop remove reverse setdefault sort update".split()
)
_VERBS = ("Cycle", "Increment", "Set", "Toggle")
_BY_NAME = tuple(f"{verb}Variable" for verb in _VERBS)
_BY_OBJECT = (
    *(verb + what for verb in _VERBS for what in ("Dict", "Field")),
    *("AddToSet", "RemoveFromSet", "ToggleSetMembership"),
)


class _Variables(NamedTuple):
    declared: list[Fact]
    changed: list[Fact]


class ChangedDefine(Rule["RenPy"]):
    """What the story changes is declared with `default`, not with `define`.

    Ren'Py takes a `define` to be constant. A change inside its list, dictionary or object is not
    saved, is not rolled back, and is still there in the next new game. This reports assignments,
    methods such as `append`, and screen actions, in labels, screens and functions.
    """

    id = "renpy/changed-define"
    fix = "Declare it with `default`."
    languages = frozenset({"renpy"})
    uses_types = False
    opt_in = True
    ignore = option(Names(), "Variables that are meant to change and not to be saved.")

    passing = (
        """
        define PRICES = {"herb": 1}
        default bag = []
        init python:
            PRICES["tea"] = 2
        label start:
            $ bag.append(PRICES["herb"])
        """,
    )
    failing = (
        """
        define bag = []
        label start:
            $ bag.append("herb")  # <-
        """,
    )

    def collect(self, source: RenPy) -> Iterator[_Variables]:
        declared = [
            Fact(source.place(line.at), line.name, line.kind)
            for line in source.statements_of("define", "default")
            if line.context == "script"
        ]
        yield _Variables(declared, list(_changes(source)))

    def check_project(self, project: Project) -> Iterator[Report]:
        for scripts in project.renpy.games().values():
            facts = project.facts(self, _Variables, scripts)
            declared = [each for fact in facts for each in fact.declared]
            saved = {each.name for each in declared if each.kind == "default"}
            defined = {each.name: each.at.file for each in declared if each.name not in saved}
            for at, changed, _ in (each for fact in facts for each in fact.changed):
                words = (
                    changed.replace("[", ".")
                    .removeprefix("renpy.")
                    .removeprefix("store.")
                    .split(".")
                )
                heads = (".".join(words[:size]) for size in range(1, len(words) + 1))
                name = next((head for head in heads if head in defined), None)
                if name and not (_SETTINGS.match(name) or self.ignore.match(name)):
                    yield Report(at, f"`{name}` is changed in play, but is a `define`", name)


def _changes(source: RenPy) -> Iterator[Fact]:
    for reference in source.references():
        if (
            reference.origin == "global"
            and _is_change(source, reference)
            and _is_in_play(source, reference)
        ):
            yield Fact(reference.at, f"{reference.namespace}.{reference.name}".lstrip("."))
    for call in source.calls(*_BY_NAME, *_BY_OBJECT):
        for first in call.arguments[:1]:
            name = source.literal(first) if call.name in _BY_NAME else source.compact(first)
            is_local = source.lookup((name or "").partition(".")[0], first.start_byte)
            if name and (call.name in _BY_NAME or not is_local):
                yield Fact(source.place(first), name)


def _is_change(source: RenPy, reference: Reference) -> bool:
    is_changer = reference.role == "call" and reference.steps and reference.last_word in _CHANGERS
    return bool(is_changer) or source.access(reference).kind == "write"


def _is_in_play(source: RenPy, reference: Reference) -> bool:
    offset = source.span_of(reference.at).start_byte
    kinds = {scope.kind for scope in source.scope_at(offset).outwards()}
    return bool(kinds & {"function", "screen"}) or not source.runs_at_init(offset)
