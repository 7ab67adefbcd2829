"""The rule `renpy/duplicate-define`."""

from sdscan import Names

from ._duplicate import Duplicate


class DuplicateDefine(Duplicate):
    """A name has one `define` in the whole game.

    The one that runs last silently wins, so editing the other changes nothing. `+=`, `|=` and
    indexed defines add to a value and are fine. So is `gui.about`, which a new project used to
    define twice, and any name in `config.lint_ignore_redefine`.
    """

    id = "renpy/duplicate-define"
    fix = "Keep one of them."
    kinds = ("define",)
    may_repeat = Names(["gui.about"])
    excused_by = "lint_ignore_redefine"

    passing = (
        """
        define PRICES = {}
        define PRICES["herb"] = 1
        define PRICES |= {"tea": 2}
        """,
        """
        define gui.about = ""
        define gui.about = "By us."
        define config.lint_ignore_redefine += ["gui.size"]
        define gui.size = 1
        define gui.size = 2
        """,
    )
    failing = (
        """
        define config.name = "A"  # <-
        define config.name = "B"  # <-
        """,
    )
