"""The rule `naming/signal-name-snake-case`."""

from collections.abc import Iterator

from sdscan import Script, Spanned

from ._cases import SNAKE, CaseRule, member_names


class SignalNameSnakeCase(CaseRule):
    """Signals are named in snake_case.

    A scene that connects the signal must be changed with it.
    """

    id = "naming/signal-name-snake-case"
    noun, case = "signal", SNAKE
    passing = ("signal door_opened\n",)
    failing = ("signal doorOpened(by)  # <-\n",)

    def names(self, source: Script) -> Iterator[Spanned | None]:
        return member_names(source, "signal")
