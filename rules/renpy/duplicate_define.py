"""The rule `renpy/duplicate-define`."""

from ._duplicate import Duplicate


class DuplicateDefine(Duplicate):
    """A name has one `define` in the whole game.

    The one that runs last silently wins, so editing the other changes nothing. `+=`, `|=` and
    indexed defines add to a value and are fine.
    """

    id = "renpy/duplicate-define"
    fix = "Keep one of them."
    kinds = ("define",)

    passing = (
        """
        define PRICES = {}
        define PRICES["herb"] = 1
        define PRICES |= {"tea": 2}
        """,
    )
    failing = (
        """
        define config.name = "A"  # <-
        define config.name = "B"  # <-
        """,
    )
