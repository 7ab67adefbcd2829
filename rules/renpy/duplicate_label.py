"""The rule `renpy/duplicate-label`."""

from ._duplicate import Duplicate


class DuplicateLabel(Duplicate):
    """A label's name is used once in the whole game.

    Ren'Py refuses to load a game with two, unless `config.allow_duplicate_labels` is set. Named
    menus and `from` clauses declare labels too.
    """

    id = "renpy/duplicate-label"
    fix = "Rename one of them."
    allowed_by = b"allow_duplicate_labels"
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
