"""The rule `renpy/duplicate-default`."""

from sdscan import Example, Names

from ._duplicate import Duplicate


class DuplicateDefault(Duplicate):
    """A variable has one `default` in the whole game.

    A second one stops the game at start-up in developer mode, and aborts Ren'Py's own lint. A field
    of `persistent` or `preferences` may have several.
    """

    id = "renpy/duplicate-default"
    fix = "Keep one of them."
    may_repeat = Names(["persistent", "preferences"])
    kinds = ("default",)

    passing = (
        """
        default trust = 0
        default doctor.trust = 1
        screen hud():
            default trust = 2
        """,
    )
    failing = (
        Example({"game/a.rpy": "default hp = 5  # <-\n", "game/b.rpy": "default hp = 4  # <-\n"}),
    )
