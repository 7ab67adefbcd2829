"""The rule `quality/empty-function`."""

from __future__ import annotations

from collections.abc import Iterator

from sdscan import Report, Rule, Scope, Script


class EmptyFunction(Rule):
    """No function's body is only `pass`.

    Such a function is unfinished or dead. Abstract methods and overloads are fine, and so is a
    Python function whose docstring explains it.
    """

    id = "quality/empty-function"
    fix = "Write the body, or delete the function."
    opt_in = True

    passing = (
        """
        @abstract func area() -> float

        func one(): return 1
        """,
        """
        class Shape:
            @abc.abstractmethod
            def area(self):
                pass
        """,
    )
    failing = (
        """
        func _ready():  # <-
            pass
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for function in source.functions:
            is_empty = function.blocks and function.blocks[0].kinds == ["pass"]
            if is_empty and not _is_declaration(source, function):
                yield Report(function.at, f"`{function.name}` is empty")


def _is_declaration(source: Script, function: Scope) -> bool:
    return any("abstract" in name or "overload" in name for name in source.decorators(function))
