"""The rule `renpy/missing-screen`."""

from __future__ import annotations

from ._missing import Missing, Wanted
from ._names import Name

_ENGINE_MENUS = ("load", "save", "preferences", "joystick_preferences")


class MissingScreen(Missing):
    """Every screen that is shown, called or used exists.

    Otherwise the game crashes when the player gets there. Statements, screen actions and
    `renpy.show_screen` and its kin are checked when the name is a literal. A name that is tested
    with `renpy.has_screen` is left alone.
    """

    id = "renpy/missing-screen"
    fix = (
        "Correct the name, or write the screen. If it comes from elsewhere, list it in `provided`."
    )
    noun = "screen"
    supplied = (
        r"_(?!_).*|director(?:_\w+)?|sync_(?:confirm|error|progress|prompt|success)|downloader"
        r"|gallery_navigation|iconbutton|notify|updater"
    )
    declarers = ("screen",)
    statements = ("show screen", "call screen", "use")
    callers = {
        "": ("Show", "ShowMenu", "ShowTransient", "ToggleScreen"),
        "renpy": ("show_screen", "call_screen"),
    }
    links = b"show"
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

    def exists(self, use: Wanted, declared: set[Name], labels: set[Name]) -> bool:
        if use.action != "ShowMenu":
            return super().exists(use, declared, labels)
        # It also takes a label, and tries the name with `_screen`.
        tried = (Name(use.name), Name(f"{use.name}_screen"))
        return use.name in _ENGINE_MENUS or any(n in declared or n in labels for n in tried)
