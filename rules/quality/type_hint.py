"""The rule `quality/type-hint`."""

from collections.abc import Iterator

from sdscan import Report, Script

from .._untyped import untyped
from ..annotating._mending import Annotating


class TypeHint(Annotating):
    """Parameters, returns and GDScript's member variables have types.

    This is gdstyle's fixed selection. `type-annotations` does the same with a switch for each kind.
    """

    id = "quality/type-hint"
    fix = "Add the type, or let `:=` infer it."
    opt_in = True

    passing = (
        """
        var hp := 3

        func heal(amount: int) -> void:
            var before = hp
        """,
    )
    failing = (
        """
        var hp = 3  # <-

        func heal(amount: int):  # <-
            pass
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        return untyped(source, {"parameters", "returns", "members"})
