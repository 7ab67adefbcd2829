"""The rule `quality/max-returns`."""

from sdscan import Example, Scope, Script, option

from ._limit import FunctionLimit


class MaxReturns(FunctionLimit):
    """A function has few ways out.

    The `return` statements of its lambdas and nested functions are not its own.
    """

    id = "quality/max-returns"
    fix = "Look the result up in a table, or split the function."
    unit = "returns"
    max = option(6, "The most `return` statements in a function.")

    passing = (
        Example(
            """
            func f():
                return func(): return 1
            """,
            {"max": 1},
        ),
    )
    failing = (
        Example(
            """
            func f(a):  # <-
                if a: return(1)
                return 2
            """,
            {"max": 1},
        ),
    )

    def measure(self, source: Script, function: Scope) -> int:
        return len(function.statements["return"])
