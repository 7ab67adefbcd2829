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
        Example({"a.gd": "func f(a):\n\tconst B = 1\n\tfor i in a:\n\t\tvar c = i\n"}, {"max": 1}),
        Example({"a.py": "def f(a):\n    a = b = 1\n    b = 2\n"}, {"max": 1}),
    )
    failing = (
        Example({"a.gd": "func f():  # <-\n\tvar a = 1; var b = 2\n"}, {"max": 1}),
        Example({"a.py": "def f():  # <-\n    a, b = 1, 2\n"}, {"max": 1}),
    )

    def measure(self, source: Script, function: Scope) -> int:
        return len(source.variables(function))
