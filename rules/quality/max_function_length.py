"""The rule `quality/max-function-length`."""

from sdscan import Example, Scope, Script, option

from ._limit import FunctionLimit


class MaxFunctionLength(FunctionLimit):
    """A function is short enough to read at once.

    The count runs from the first line of the body to the end of its last statement. Blank lines
    and comments inside it count; the signature does not. Once a function is accepted as too long,
    only more code makes it worse: comments, docstrings and line breaks do not.
    """

    id = "quality/max-function-length"
    fix = "Move a step of it into a function of its own."
    unit = "lines"
    max = option(50, "The most lines in a function's body.")

    passing = (
        Example(
            """
            func f(
                a
            ):
                step()
                step()
            """,
            {"max": 2},
        ),
    )
    failing = (
        Example(
            """
            func f():  # <-
                # why
                step()
                step()
            """,
            {"max": 2},
        ),
        Example(
            """
            def f():  # <-
                step()

                step()
            """,
            {"max": 2},
        ),
    )

    def weigh(self, source: Script, function: Scope) -> int:
        return source.amount_of_code(function)

    def measure(self, source: Script, function: Scope) -> int:
        lines = source.code.count(b"\n", function.start_byte, function.end_byte) + 1
        if lines <= self.max or not (function.blocks and function.blocks[0].statements):
            return 0
        first = function.blocks[0].statements[0].start_byte
        colon = source.code.rfind(b":", 0, function.blocks[0].node.start_byte + 1)
        body = source.data[colon:first].partition(b"\n")[2]
        return source.last_line(function) - source.line_at(first - len(body.lstrip())) + 1
