"""The rule `quality/max-parameters`."""

from sdscan import Scope, Script, option

from ._limit import FunctionLimit


class MaxParameters(FunctionLimit):
    """A function takes few enough parameters to call without looking it up.

    Optional and variadic parameters count. Python's `self` and `cls` do not.
    """

    id = "quality/max-parameters"
    fix = "Group the parameters that travel together into one object."
    metric_adds_up = False
    unit = "parameters"
    max = option(5, "The most parameters of a function.")

    passing = (
        """
        func spawn(a, b := Vector2(1, 2), c := "x, y", d = [1, 2], e = 0):
            pass
        """,
        """
        class Pen:
            def draw(self, a, b, c, *, d, e):
                pass
        """,
    )
    failing = (
        """
        func spawn(a, b, c, d, e, ...rest):  # <-
            pass
        """,
        """
        def draw(a, b, c, d, *args, **options):  # <-
            pass
        """,
    )

    def measure(self, source: Script, function: Scope) -> int:
        listed = function.node.child_by_field_name("parameters")
        if not listed or listed.named_child_count <= self.max:
            return 0
        return sum(parameter.kind == "parameter" for parameter in source.parameters(function))
