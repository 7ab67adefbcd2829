"""The rule `quality/self-comparison`."""

import re
from collections.abc import Iterator

from sdscan import Report, Rule, Script, Span

from ._mirror import FIRST_WORD, REACH, same_expression, suspects, tokens

_COMPARES = re.compile(rb"[=!<>](?:=|(?<=[<>])(?<![-<>].))" + FIRST_WORD)
_REST_OF_LINE = rb".*(?:(?<=\\)\n.*|\n\s*[.+*/].*)*"
_BOUNDARIES = frozenset(
    b""", : ; = == != < <= > >= && || ! and or not if elif else in is as for""".split()
)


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
        for operator in suspects(source.code, _COMPARES):
            if operand := _same_operand(source, operator):
                yield Report(operator, f"`{operand}` is compared with itself", operand)


def _same_operand(source: Script, operator: Span) -> str | None:
    node = source.node_at(*operator)
    if node is None or not node.type.endswith("_operator"):
        return None
    end, last = node.end_byte, operator.end_byte + REACH
    # The GDScript grammar ends `a.b.c == a.b.c` a word early, so operands are read from tokens.
    if source.language == "gdscript" and (rest := re.match(_REST_OF_LINE, source.code[end:last])):
        end += rest.end()
    before = tokens(source.code[max(node.start_byte, operator[0] - REACH) : operator.start_byte])
    after = tokens(source.code[operator.end_byte : min(end, last)])
    return same_expression(_operand(before[::-1], b")]}")[::-1], _operand(after, b"([{"))


def _operand(outwards: list[bytes], opening: bytes) -> list[bytes]:
    depth = 0
    for index, token in enumerate(outwards):
        if token in b"()[]{}":
            depth += 1 if token in opening else -1
        if depth < 0 or (not depth and token in _BOUNDARIES):
            return outwards[:index]
    return outwards
