"""The rule `quality/max-local-variables`."""

from sdscan import Example, Scope, Script, option

from ._limit import FunctionLimit


class MaxLocalVariables(FunctionLimit):
    """A function has few local variables to keep in mind.

    In GDScript each `var` outside a lambda counts; in Python, each name that is assigned.
    Parameters, constants and the names bound by loops and patterns do not.
    """

    id = "quality/max-local-variables"
    fix = "Move a step and its variables into a function of its own."
    unit = "local variables"
    max = option(10, "The most local variables in a function.")

    passing = (
        Example(
            """
            func f(a):
                const B = 1
                for i in a:
                    var c = i
            """,
            {"max": 1},
        ),
        Example(
            """
            def f(a):
                a = b = 1
                b = 2
            """,
            {"max": 1},
        ),
    )
    failing = (
        Example(
            """
            func f():  # <-
                var a = 1; var b = 2
            """,
            {"max": 1},
        ),
        Example(
            """
            def f():  # <-
                a, b = 1, 2
            """,
            {"max": 1},
        ),
    )

    def measure(self, source: Script, function: Scope) -> int:
        return len(source.variables(function))
