"""The rule `renpy/test-pitfall`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Report, Rule

if TYPE_CHECKING:
    from sdscan import RenPy, Statement

_PITFALLS = {
    "Start": (
        r"run\b.*\bStart\s*\(\s*[^\s)]",
        "`Start` leaves the main menu's context, which a test in the game is not in; use `Jump`",
    ),
    "label": (
        r"assert\b(?!.*\beval\b)(?:.*\b(?:and|or))?(?:[\s(]|not\b)*label\b",
        "the engine clears the set of reached labels every frame; use `advance until label`",
    ),
    "MainMenu": (
        r"run\b.*\bMainMenu\b",
        '`MainMenu` waits for ever at the main menu; guard it with `if not screen "main_menu"`',
    ),
}


class TestPitfall(Rule["RenPy"]):
    """Ren'Py test cases avoid the forms that stall or fail at random.

    These are `run Start("label")`, `assert label`, and `run MainMenu` outside an `if`.
    """

    id = "renpy/test-pitfall"
    fix = "Rewrite the step as the message says."
    languages = frozenset({"renpy"})

    passing = (
        """
        testcase home:
            run Jump("yard")
            if not screen "main_menu":
                run MainMenu()
        """,
    )
    failing = (
        """
        testcase yard:
            run Start("yard")  # <-
            assert label yard  # <-
            run MainMenu()  # <-
        """,
    )

    def check(self, source: RenPy) -> Iterator[Report]:
        for line in (line for line in source.statements if line.context == "test"):
            for name, (pattern, message) in _PITFALLS.items():
                if re.match(pattern, source.text(line)) and not (
                    name == "MainMenu" and _is_guarded(line)
                ):
                    yield Report(line, message, name)


def _is_guarded(line: Statement) -> bool:
    return line.parent is not None and (
        line.parent.kind in ("if", "elif", "else") or _is_guarded(line.parent)
    )
