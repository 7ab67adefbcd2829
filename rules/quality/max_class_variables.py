"""The rule `quality/max-class-variables`."""

from sdscan import Example, Scope, Script, option

from ._limit import ClassLimit


class MaxClassVariables(ClassLimit):
    """A class holds little state.

    Its own member variables count, static ones too, and constants do not. In Python these are the
    names that its body assigns and those that its methods set on `self`.
    """

    id = "quality/max-class-variables"
    fix = "Move variables that belong together into a class of their own."
    unit = "member variables"
    max = option(15, "The most member variables of a class.")

    passing = (
        Example(
            """
            const A = 1
            var b
            class Bag:
                var c
            """,
            {"max": 1},
        ),
    )
    failing = (
        Example(
            """
            var a  # <-
            static var b
            """,
            {"max": 1},
        ),
        Example(
            """
            class Bag:
                var a  # <-
                var b
            """,
            {"max": 1},
        ),
        Example(
            """
            class Bag:  # <-
                a = 1
                def f(self):
                    self.b = 2
            """,
            {"max": 1},
        ),
    )

    def measure(self, source: Script, owner: Scope) -> int:
        return len(source.variables(owner))
