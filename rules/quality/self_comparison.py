"""The rule `quality/self-comparison`."""

import re
from collections.abc import Iterator

from sdscan import Report, Rule, Script

from ._mirror import FIRST_WORD, mirrors

_COMPARES = re.compile(rb"[=!<>](?:=|(?<=[<>])(?<![-<>].))" + FIRST_WORD)


class SelfComparison(Rule):
    """Nothing is compared with itself.

    The answer is always the same, so one side is a slip. Sides that hold a call are left alone.
    """

    id = "quality/self-comparison"
    fix = "Compare with the value that was meant. To test for NaN, use `is_nan` or `math.isnan`."

    passing = (
        """
        func same(x):
            return origin.x == x or x == x * x or roll() == roll()
        """,
        """
        func same(a):
            return a.b == a.b.c or a + a < a
        """,
    )
    failing = (
        """
        func same(a):
            return a.pos.x == a.pos.x and alive  # <-
        """,
        """
        func same(a):
            return not a[0] + 1 >= a[0] + 1  # <-
        """,
        """
        def inside(a):
            return 0 < a < a  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for comparison in mirrors(source, _COMPARES):
            operand = source.compact(comparison.operands[0])
            subject = source.subject(comparison.operands[0])
            yield Report(comparison.at, f"`{operand}` is compared with itself", subject)
