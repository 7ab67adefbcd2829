"""The rule `renpy/missing-screen`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Fact

from ._missing import Missing

if TYPE_CHECKING:
    from sdscan import RenPy

_ENGINE_MENUS = ("load", "save", "preferences", "joystick_preferences")


class MissingScreen(Missing):
    """Every screen that is shown, called or used exists.

    Otherwise the game crashes when the player gets there. Statements, screen actions and
    `renpy.show_screen` and its kin are checked when the name is a literal. A name that is tested
    with `renpy.has_screen` is left alone.
    """

    id = "renpy/missing-screen"
    fix = "Correct the name, or write the screen."
    noun = "screen"
    supplied = (
        r"_(?!_).*|director(?:_\w+)?|sync_(?:confirm|error|progress|prompt|success)|downloader"
        r"|gallery_navigation|iconbutton|notify|updater"
    )
    statements = ("show screen", "call screen", "use")
    callers = {
        "": ("Show", "ShowMenu", "ShowTransient", "ToggleScreen"),
        "renpy": ("show_screen", "call_screen"),
    }
    excusers = ("has_screen", "define_screen")

    passing = (
        """
        screen hud():
            key "m" action ShowMenu("map")
        label map:
            show screen hud
        """,
    )
    failing = (
        """
        label start:
            call screen doors  # <-
        screen hud():
            use bag  # <-
        """,
    )

    def declared(self, source: RenPy) -> Iterator[str]:
        for line in source.statements:
            if line.kind in ("screen", "label") and line.context == "script":
                yield line.name if line.kind == "screen" else f"label {line.name}"

    def exists(self, use: Fact, names: set[str]) -> bool:
        if use.kind != "ShowMenu":
            return super().exists(use, names)
        # It also takes a label, and tries the name with `_screen`.
        tried = (use.name, f"{use.name}_screen")
        return use.name in _ENGINE_MENUS or any({name, f"label {name}"} & names for name in tried)
