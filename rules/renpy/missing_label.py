"""The rule `renpy/missing-label`."""

from __future__ import annotations

from ._missing import Missing


class MissingLabel(Missing):
    """Every label that is jumped to or called exists.

    Otherwise the game crashes, and only for the player who takes that branch. Statements, screen
    actions, `{a=jump:name}`, and `renpy.jump` and its kin are checked when the name is a literal.
    A name that is tested with `renpy.has_label` is left alone. List under `provided` the labels
    that a base game or an archive supplies, or that the game makes as it runs.
    """

    id = "renpy/missing-label"
    fix = "Correct the name, or write the label. If it comes from elsewhere, list it in `provided`."
    noun = "label"
    supplied = r"_(?!_).*|(?:load|save|preferences|joystick_preferences|main_menu)_screen"
    declarers = ("label", "menu", "from")
    statements = ("jump", "call")
    callers = {
        "": ("Jump", "Call", "Start", "Replay"),
        "renpy": ("jump", "call", "call_in_new_context", "jump_out_of_context", "call_replay"),
    }
    links = b"call|jump"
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
