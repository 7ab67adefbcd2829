"""The rule `quality/await-in-loop`."""

from collections.abc import Iterator

from sdscan import Report, Rule, Script

from ._lines import first_on_each_line


class AwaitInLoop(Rule):
    """A loop does not wait in every round.

    The waits add up, and the world can change between rounds. A `for` loop's iterable and the
    body of a lambda are outside the loop.
    """

    id = "quality/await-in-loop"
    fix = (
        "Start the work in the loop and wait once after it; if the pacing is meant, suppress this."
    )

    passing = (
        """
        func f():
            for item in await fetch():
                keep(item)
        """,
    )
    failing = (
        """
        func f():
            while busy:
                await ticked  # <-
        """,
        """
        async def f(jobs):
            for job in jobs:
                await job  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        return first_on_each_line(
            source,
            [
                (at, "`await` inside a loop", "")
                for at, node in source.words("await")
                if source.kind_of(node) == "await" and source.in_loop(at)
            ],
        )
