"""The rule `quality/max-file-length`."""

import re
from collections import Counter
from collections.abc import Iterator

from sdscan import Example, Report, Rule, Script, option

_CALLED_BACKWARDS = rb"\(([\w\x80-\xff]++)"  # a search that begins at the bracket is far faster


class MaxFileLength(Rule):
    """A script is short enough to have one job.

    Every physical line counts. Ren'Py scripts are left out, since a chapter is as long as it is.
    Once a file is accepted as too long, only more code makes it worse.
    """

    id = "quality/max-file-length"
    fix = "Split the file by responsibility."
    languages = frozenset({"gdscript", "python"})
    max = option(1000, "The most lines in a file.")

    passing = (
        Example(
            """
            var a
            var b
            """,
            {"max": 2},
        ),
    )
    failing = (
        Example(
            """
            var a  # <-
            var b
            var c
            """,
            {"max": 2},
        ),
    )

    def limit(self) -> int:
        return self.max

    def check(self, source: Script) -> Iterator[Report]:
        lines = len(source.data.splitlines())
        if lines > self.max:
            message = f"this file has {lines} lines (limit {self.max})"
            yield Report(None, message, metric=lines, weight=_weight(source))


def _weight(source: Script) -> int:
    """Without what it takes to give code a function of its own: a header, a call and a `return`."""
    mentions = Counter(re.findall(_CALLED_BACKWARDS, source.code[::-1]))
    weight = source.amount_of_code(source.root)
    for function in source.functions:
        last = [
            source.text(each) for block in function.blocks[:1] for each in block.statements[-1:]
        ]
        is_called = mentions[function.name.encode()[::-1]] > 1
        hands_back = is_called and any(re.fullmatch(r"return \w+", each) for each in last)
        weight -= 1 + is_called + hands_back
    return max(weight, 0)
