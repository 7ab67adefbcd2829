"""The rule `quality/max-public-methods`."""

from sdscan import Example, Scope, Script, option

from ._limit import ClassLimit


class MaxPublicMethods(ClassLimit):
    """A class has a small public surface.

    Each of its own method names without a leading `_` counts once.
    """

    id = "quality/max-public-methods"
    fix = "Split the class, or make the helpers private."
    unit = "public methods"
    max = option(20, "The most public methods of a class.")

    passing = (
        Example(
            """
            func a(): pass
            func _b(): pass
            """,
            {"max": 1},
        ),
    )
    failing = (
        Example(
            """
            func a(): pass  # <-
            static func b(): pass
            """,
            {"max": 1},
        ),
    )

    def measure(self, source: Script, owner: Scope) -> int:
        return len(
            {m.name for m in owner.children if m.kind == "function" and not m.name.startswith("_")}
        )
