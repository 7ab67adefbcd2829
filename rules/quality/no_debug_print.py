"""The rule `quality/no-debug-print`."""

import re
from collections.abc import Iterator

from sdscan import Report, Rule, Script

_PRINTS = "print prints printt printraw printerr print_debug print_verbose print_rich".split()
_TO_A_FILE = r"file\s*=(?!=|\s*sys\.std(?:out|err)$)"


class NoDebugPrint(Rule):
    """No call of the global `print` family is left behind.

    Such output ships with the game, slows it and buries real errors.
    """

    id = "quality/no-debug-print"
    fix = "Delete the call, or go through the project's logger."
    opt_in = True

    passing = (
        """
        func f():
            log.print("hit")
            push_error("no target")
        """,
        """
        def save(out):
            print(1, file=out)
        """,
    )
    failing = (
        """
        func f():
            prints(1, 2)  # <-
        """,
        """
        def f():
            print(1)  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        is_gdscript = source.language == "gdscript"
        for call in source.calls(*(_PRINTS if is_gdscript else ["print"])):
            # In GDScript the global function wins over any other of its name.
            is_global = is_gdscript or not source.lookup("print", call.at.start_byte)
            to_a_file = any(re.match(_TO_A_FILE, source.text(each)) for each in call.arguments)
            if is_global and not (call.receiver or to_a_file):
                yield Report(call.at, f"`{call.name}` is left in", call.name)
