"""The rule `renpy/unread-flag`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from sdscan import Fact, Names, Project, Reference, Report, Rule, Script, Span, option

if TYPE_CHECKING:
    from sdscan import RenPy

_READ_BY_THE_ENGINE = Names(
    """
    _* config gui build preferences style audio renpy bubble achievement persistent._* adv
    default_mouse main_menu menu mouse_visible name_only narrator nvl* save_name say
    quick_menu suppress_overlay
    """.split()
)
_SETTER = rb"""\b(?:Set|Toggle|Increment|Cycle)Variable\(\s*["']([\w.\x80-\xff]+)"""


class UnreadFlag(Rule):
    """Every story variable that is set is also read.

    A flag that nothing reads is a choice with no consequence, or a misspelling of one that has.
    A variable counts as read when its name stands anywhere in the game's Python, strings there
    included, or in `[interpolation]`, other than as the target of an assignment.
    """

    id = "renpy/unread-flag"
    fix = "Use the variable where the choice should matter, or remove it."
    languages = frozenset({"renpy", "python"})
    opt_in = True
    ignore = option(Names(), "Variables that are read in a way that cannot be seen.")

    passing = (
        """
        default trust = 0
        label start:
            $ trust += 1
            "Trust: [trust]"
        """,
    )
    failing = (
        """
        default met = False  # <-
        label start:
            $ met = True
            "We met."
        """,
    )

    def collect(self, source: Script) -> Iterator[Fact]:
        writes: list[Span] = []
        speakers = []
        if source.language == "renpy":
            for line in cast("RenPy", source).statements:
                speakers += [line.name] * (line.kind == "say")
                if line.kind == "default" and line.context == "script":
                    yield Fact(source.place(line.at), line.name, "default")
            for write in filter(_sets_a_flag, source.references()):
                writes.append(source.span_of(write.at))
                if write.at.scope:
                    yield Fact(write.at, write.name.removeprefix("store."), "set")
            writes += [Span(*found.span(1)) for found in re.finditer(_SETTER, source.code)]
        code = source.without([*source.comments, *writes])
        read = b" ".join(code[start:end] for start, end in source.code_spans()).decode(
            errors="replace"
        )
        yield Fact(
            source.place(None),
            " ".join(sorted({*re.findall(r"\w+", " ".join([read, *speakers]))})),
            "read",
        )

    def check_project(self, project: Project) -> Iterator[Report]:
        for scripts in project.renpy.games():
            game = project.renpy.game_of(scripts[0])
            modules = [
                path for path in project.files_in("python") if project.renpy.game_of(path) == game
            ]
            facts = project.facts(self, Fact, [*scripts, *modules])
            read = {word for fact in facts if fact.kind == "read" for word in fact.name.split()}
            # One finding for each variable: at its `default`, else where it is first set.
            sites = {
                f.name: f for kind in ("set", "default") for f in reversed(facts) if f.kind == kind
            }
            for name, fact in sites.items():
                if name.rpartition(".")[2] not in read and not (
                    _READ_BY_THE_ENGINE.match(name) or self.ignore.match(name)
                ):
                    yield Report(fact.at, f"`{name}` is set but never read", name)


def _sets_a_flag(reference: Reference) -> bool:
    is_plain = re.fullmatch(r"(?:store\.|persistent\.)?\w+", reference.name)
    return reference.role == "write" and reference.origin == "global" and bool(is_plain)
