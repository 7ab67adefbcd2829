"""The rule `quality/self-comparison`."""

import re
from collections.abc import Iterator

from sdscan import Report, Rule, Script

from ._mirror import FIRST_WORD, mirrored

_COMPARES = re.compile(rb"[=!<>](?:=|(?<=[<>])(?<![-<>].))" + FIRST_WORD)


class SelfComparison(Rule):
    """Nothing is compared with itself.

    The answer is always the same, so one side is a slip. Sides that hold a call are left alone.
    """

    id = "quality/self-comparison"
    fix = "Compare with the value that was meant. To test for NaN, use `is_nan` or `math.isnan`."

    passing = (
        "func same(x):\n\treturn origin.x == x or x == x * x or roll() == roll()\n",
        "func same(a):\n\treturn a.b == a.b.c or a + a < a\n",
    )
    failing = (
        "func same(a):\n\treturn a.pos.x == a.pos.x and alive  # <-\n",
        "func same(a):\n\treturn not a[0] + 1 >= a[0] + 1  # <-\n",
        "def inside(a):\n    return 0 < a < a  # <-\n",
    )

    def check(self, source: Script) -> Iterator[Report]:
        for operator, operand in mirrored(source, _COMPARES):
            yield Report(operator, f"`{operand}` is compared with itself", operand)
