"""The rule `naming/function-name-snake-case`."""

from collections.abc import Iterator

from sdscan import Script, Spanned

from ._cases import SNAKE, CaseRule


class FunctionNameSnakeCase(CaseRule):
    """Functions are named in snake_case.

    A scene that connects a signal to the function must be changed with it.
    """

    id = "naming/function-name-snake-case"
    noun, case = "function", SNAKE
    passing = ("func _on_hit():\n\tpass\nfunc 攻击():\n\tpass\n",)
    failing = ("func takeHit():  # <-\n\tpass\n",)

    def names(self, source: Script) -> Iterator[Spanned | None]:
        return (function.at for function in source.functions)
