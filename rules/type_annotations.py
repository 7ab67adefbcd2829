"""The rule `type-annotations`."""

from collections.abc import Iterator

from sdscan import Example, Report, Script, option

from ._untyped import untyped
from .annotating._mending import Annotating


class TypeAnnotations(Annotating):
    """Declarations have types.

    Types let the editor and the compiler catch a wrong call before a player does. Parameters and
    returns are checked in every language, variables in GDScript. Constants, loop variables and
    Python's `self` and `cls` need none.

    `sdscan fix` adds `-> void` and `-> None`, and the type of a GDScript variable, where it can
    prove them.
    """

    id = "type-annotations"
    fix = "Add the type."
    opt_in = True
    parameters = option(True, "Check the parameters of functions.", more="stricter")
    returns = option(True, "Check return types.", more="stricter")
    members = option(True, "Check GDScript's member variables.", more="stricter")
    locals = option(True, "Check GDScript's local variables.", more="stricter")
    lambdas = option(
        False, "Check the parameters and returns of GDScript's lambdas too.", more="stricter"
    )
    allow_inferred = option(True, "Count `:=` as a type.")

    passing = (
        """
        const LIMIT = 3
        var hp := 3

        func heal(amount: int, scale := 1.0) -> void:
            pass
        """,
        """
        class Unit:
            def heal(self, *amounts: int) -> None:
                total = sum(amounts)
        """,
        Example(
            """
            func f() -> void:
                var a = 1
            """,
            {"locals": False},
        ),
    )
    failing = (
        """
        func heal(amount) -> void:  # <-
            var before = hp  # <-
        """,
        """
        init python:
            def luck(bonus: int):  # <-
                return bonus
        """,
        Example("var hp := 3  # <-\n", {"allow-inferred": False}, fixed="var hp: int = 3\n"),
        Example("var twice := func(n): return n * 2  # <-\n", {"lambdas": True}),
    )

    def check(self, source: Script) -> Iterator[Report]:
        kinds = {name for name, is_on in self.settings.items() if is_on is True}
        return untyped(source, kinds, inferred=self.allow_inferred)
