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

    passing = (Example({"a.gd": "const A = 1\nvar b\nclass Bag:\n\tvar c\n"}, {"max": 1}),)
    failing = (
        Example({"a.gd": "var a  # <-\nstatic var b\n"}, {"max": 1}),
        Example({"a.gd": "class Bag:\n\tvar a  # <-\n\tvar b\n"}, {"max": 1}),
        Example(
            {"a.py": "class Bag:  # <-\n  a = 1\n  def f(self):\n    self.b = 2\n"}, {"max": 1}
        ),
    )

    def measure(self, source: Script, owner: Scope) -> int:
        return len(source.variables(owner))
