"""The rule `renpy/duplicate-label`."""

from ._duplicate import Duplicate


class DuplicateLabel(Duplicate):
    """A label's name is used once in the whole game.

    Ren'Py refuses to load a game with two. Named menus and `from` clauses declare labels too.
    """

    id = "renpy/duplicate-label"
    fix = "Rename one of them."
    kinds = ("label", "menu", "from")

    passing = (
        """
        label a:
            return
        label .end:
            return
        label b:
            return
        label .end:
            return
        """,
    )
    failing = (
        """
        label pick:  # <-
            menu pick:  # <-
                "Go":
                    return
        """,
    )
