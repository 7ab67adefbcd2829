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
        "label a:\n    return\nlabel .end:\n    return\nlabel b:\n    return\nlabel .end:\n    return\n",
    )
    failing = ('label pick:  # <-\n    menu pick:  # <-\n        "Go":\n            return\n',)
