"""The rule `renpy/arguments`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import Example, Project, Source, Spanned

from .._placeless import Fault
from ._signatures import Given, Signature, given_in, signature_of
from ._story import Story

if TYPE_CHECKING:
    from sdscan import Reading, RenPy

_STATEMENTS = {"call": "label", "jump": "label"} | dict.fromkeys(
    ("call screen", "show screen", "use"), "screen"
)
# The engine takes these for itself.
_OF_SHOWING = (
    "_layer",
    "_mode",
    "_tag",
    "_transient",
    "_widget_properties",
    "_with_none",
    "_zorder",
)
# With what each enters, and the keywords that it takes for itself.
_CALLS = {
    "Call": ("label", ("from_current",)),
    "Jump": ("label", ()),
    "Show": ("screen", ("transition", *_OF_SHOWING)),
    "renpy.call": ("label", ("from_current",)),
    "renpy.call_screen": ("screen", _OF_SHOWING),
    "renpy.jump": ("label", ()),
    "renpy.show_screen": ("screen", _OF_SHOWING),
}
_PLAIN = frozenset(
    "$ call hide pass pause play queue say scene show stop voice window with".split()
)
_MAY_NOT_RETURN = rb"\b(?:call\s+screen|while|renpy\.|MainMenu|Quit|ui\.)"
_TAKES_ANY = Signature(takes_more=True, takes_any_keyword=True)


class Entry(NamedTuple):
    kind: str
    name: str
    given: Given
    is_run_into: bool = False


class Arguments(Story[Entry]):
    """A label or a screen is given the arguments that it takes.

    Otherwise the game crashes when the player gets there. This checks `call`, `jump`,
    `call screen`, `show screen` and `use`, and `Call`, `Jump`, `Show` and their kin in `renpy` when
    the name is a literal. It also reports a label that needs arguments, if the lines above run on
    into it. A screen with no list of parameters takes anything.
    """

    id = "renpy/arguments"
    fix = "Make the call and the parameters agree. Above a label that is run into, add a `return`."

    keeps_places = True
    passing = (
        """
        label start:
            call greet("Mira", mood="glad")
            return
        label greet(who, mood=None):
            return
        """,
    )
    failing = (
        Example(
            """
            screen ask(question):
                text question
            label start:
                call screen ask("Sure?", ok=True)  # <-
                return
            label greet:
                "Hi."
            label leave(who):  # <-
                return
            """,
            messages=("has no parameter `ok`", "run on into"),
        ),
    )

    def claims_of(self, script: RenPy) -> Iterator[tuple[Entry, Spanned]]:
        for reading in script.readings_of(*_STATEMENTS, "label"):
            line = reading.line
            if (
                reading.keyword in _STATEMENTS
                and line.name
                and (given := given_in(_items(script, reading)))
            ):
                is_shown = reading.keyword.endswith(" screen")
                given = given.without(_OF_SHOWING) if is_shown else given
                yield Entry(_STATEMENTS[reading.keyword], line.name, given), line.at
            elif (
                reading.keyword == "label"
                and _items(script, reading)
                and _is_run_into(script, reading)
            ):
                yield Entry("label", line.name, Given(), is_run_into=True), line.at
        yield from _by_python(script)

    def share(self, source: Source) -> list[tuple[str, str, Signature]]:
        script = cast("RenPy", source)
        return [
            (each.keyword, each.line.name, _signature(script, each))
            for each in script.readings_of("label", "screen")
            if each.block == "script"
        ]

    def judge_of(self, project: Project, game: str) -> Callable[[str, Entry], Fault | None]:
        signatures: dict[tuple[str, str], list[Signature]] = {}
        for kind, name, signature in (
            each for found in self.shares(project, game) for each in found
        ):
            signatures.setdefault((kind, name), []).append(signature)

        def fault(_path: str, entry: Entry) -> Fault | None:
            misfits = [each.misfit(entry.given) for each in signatures.get(entry[:2], ())]
            if not misfits or not all(misfits):
                return None
            how = ", but the lines above run on into it" if entry.is_run_into else ""
            return Fault(f"the {entry.kind} `{entry.name}` {misfits[0]}{how}", entry.name)

        return fault


def _items(script: RenPy, reading: Reading) -> list[str]:
    lists = (at for kind, at in reading.parts if kind in ("ARGUMENTS", "PARAMETERS"))
    return [script.text(item) for at in lists for item in script.items_in(at)]


def _signature(script: RenPy, reading: Reading) -> Signature:
    is_listed = reading.keyword == "label" or any(kind == "PARAMETERS" for kind, _ in reading.parts)
    return signature_of(_items(script, reading)) if is_listed else _TAKES_ANY


def _is_run_into(script: RenPy, label: Reading) -> bool:
    """Only if nothing since the last label may have left for good."""
    if not (above := script.lines_before(label.line)):
        return False
    is_plain = above[-1].kind in _PLAIN - {"call"}
    return is_plain and not re.search(
        _MAY_NOT_RETURN, script.code[above[0].start_byte : above[-1].end_byte]
    )


def _by_python(script: RenPy) -> Iterator[tuple[Entry, Spanned]]:
    for call in script.calls(*{name.rpartition(".")[2] for name in _CALLS}):
        kind, own = _CALLS.get(f"{call.receiver}.{call.name}".lstrip("."), ("", ()))
        name = script.literal(call.arguments[0]) if kind and call.arguments else None
        if name and (given := given_in(list(map(script.text, call.arguments[1:])))):
            given = given._replace(positional=max(given.positional - (call.name == "Show"), 0))
            yield Entry(kind, name, given.without(own)), call.arguments[0]
