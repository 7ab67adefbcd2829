"""The rule `renpy/unread-flag`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import Fact, Names, Place, Project, Reference, Report, Rule, Script, Span, option

if TYPE_CHECKING:
    from sdscan import RenPy

_READ_BY_THE_ENGINE = Names(
    """
    _* config gui build preferences style audio renpy bubble achievement persistent._* adv
    default_mouse main_menu menu mouse_visible name_only narrator nvl* save_name say
    quick_menu suppress_overlay
    """.split()
)
_SETTER = rb"""\b(?:Set|Toggle|Increment|Cycle)Variable\s*\(\s*["']([\w.\x80-\xff]+)"""


class _Variables(NamedTuple):
    defaults: list[Fact]
    writes: list[Fact]
    words_read: list[str]


class UnreadFlag(Rule):
    """Every story variable that is set is also read.

    A flag that nothing reads is a choice with no consequence, or a misspelling of one that has.
    A variable counts as read when its name stands anywhere in the game's Python, strings there
    included, or in `[interpolation]`, other than as the target of an assignment.
    """

    id = "renpy/unread-flag"
    fix = "Use the variable where the choice should matter, or remove it."
    languages = frozenset({"renpy", "python"})
    uses_types = False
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

    def collect(self, source: Script) -> Iterator[_Variables]:
        lines = cast("RenPy", source).statements if source.language == "renpy" else []
        defaults = [
            Fact(source.place(line.at), line.name)
            for line in lines
            if line.kind == "default" and line.context == "script"
        ]
        writes = list(filter(_sets_a_flag, source.references())) if lines else []
        targets = [source.span_of(write.at) for write in writes]
        targets += [Span(*found.span(1)) for found in re.finditer(_SETTER, source.code) if lines]
        code = source.without([*source.comments, *targets])
        texts = [code[start:end].decode(errors="replace") for start, end in source.code_spans()]
        texts += [line.name for line in lines if line.kind == "say"]
        yield _Variables(
            defaults,
            [Fact(each.at, each.name.removeprefix("store.")) for each in writes if each.at.scope],
            sorted(set(re.findall(r"\w+", " ".join(texts)))),
        )

    def check_project(self, project: Project) -> Iterator[Report]:
        for game, scripts in project.renpy.games().items():
            modules = [p for p in project.files_in("python") if project.renpy.game_of(p) == game]
            facts = project.facts(self, _Variables, [*scripts, *modules])
            read = {word for fact in facts for word in fact.words_read}
            # One finding for each variable: at its `default`, else where it is first set.
            sites: dict[str, Place] = {}
            for site in chain(*(f.defaults for f in facts), *(f.writes for f in facts)):
                sites.setdefault(site.name, site.at)
            for name, at in sites.items():
                is_excused = _READ_BY_THE_ENGINE.match(name) or self.ignore.match(name)
                if name.rpartition(".")[2] not in read and not is_excused:
                    yield Report(at, f"`{name}` is set but never read", name)


def _sets_a_flag(reference: Reference) -> bool:
    is_plain = re.fullmatch(r"(?:store\.|persistent\.)?\w+", reference.name)
    return reference.role == "write" and reference.origin == "global" and bool(is_plain)
