"""The rule `renpy/missing-label`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._missing import Missing

if TYPE_CHECKING:
    from sdscan import RenPy


class MissingLabel(Missing):
    """Every label that is jumped to or called exists.

    Otherwise the game crashes, and only for the player who takes that branch. Statements, screen
    actions and `renpy.jump` and its kin are checked when the name is a literal. A name that is
    tested with `renpy.has_label` is left alone.
    """

    id = "renpy/missing-label"
    fix = "Correct the name, or write the label."
    noun = "label"
    supplied = r"_(?!_).*|(?:load|save|preferences|joystick_preferences|main_menu)_screen"
    declarers = ("label", "menu", "from")
    statements = ("jump", "call")
    callers = {
        "": ("Jump", "Call", "Start", "Replay"),
        "renpy": ("jump", "call", "call_in_new_context", "jump_out_of_context", "call_replay"),
    }
    excusers = ("has_label", "label_overrides")

    passing = (
        """
        label start:
            jump .end
        label .end:
            jump expression "end_" + route
        """,
    )
    failing = (
        """
        label start:
            call expression "porch"  # <-
            jump cellar  # <-
        screen doors():
            key "a" action Jump("attic")  # <-
        """,
    )

    def makes_more(self, source: RenPy) -> bool:
        return b"missing_label_callback" in source.code or b"load_string" in source.code
