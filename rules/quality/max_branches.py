"""The rule `quality/max-branches`."""

from sdscan import Example, Scope, Script, option

from ._limit import FunctionLimit


class MaxBranches(FunctionLimit):
    """A function makes few decisions.

    Each `if`, `elif` and `match` outside a lambda counts one. `else`, the arms of a `match`, loops
    and ternaries add nothing.
    """

    id = "quality/max-branches"
    fix = "Give a group of related decisions a function of its own."
    unit = "branches"
    max = option(8, "The most branches in a function.")

    passing = (
        Example(
            """
            func f(a):
                if a: go(1 if a else 2)
                else: go(3)
            """,
            {"max": 1},
        ),
    )
    failing = (
        Example(
            """
            func f(a):  # <-
                if a: go()
                elif b: go()
            """,
            {"max": 1},
        ),
    )

    def measure(self, source: Script, function: Scope) -> int:
        own = function.statements
        return len(own["if"]) + len(own["elif"]) + len(own["match"])
