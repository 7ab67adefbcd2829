"""The rule `quality/max-inner-classes`."""

from sdscan import Example, Scope, Script, option

from ._limit import ClassLimit


class MaxInnerClasses(ClassLimit):
    """A class declares few classes inside itself.

    In GDScript this counts the classes directly in the file's class; in Python, those directly in
    any class.
    """

    id = "quality/max-inner-classes"
    fix = "Give the larger inner classes files of their own."
    unit = "inner classes"
    max = option(5, "The most inner classes.")

    passing = (
        Example(
            """
            class A:
                class B:
                    pass
            """,
            {"max": 1},
        ),
    )
    failing = (
        Example(
            """
            class A:  # <-
                pass
            class B:
                pass
            """,
            {"max": 1},
        ),
    )

    def measure(self, source: Script, owner: Scope) -> int:
        is_inner_script = source.language == "gdscript" and owner.parent
        return 0 if is_inner_script else len(owner.statements["class"])
