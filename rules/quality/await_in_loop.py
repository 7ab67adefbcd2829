"""The rule `quality/await-in-loop`."""

from collections.abc import Iterator

from sdscan import CannotJudge, Report, Rule, Script, Span


class AwaitInLoop(Rule):
    """A loop does not wait in every round.

    The waits add up, and the world can change between rounds. A `for` loop's iterable and the
    body of a lambda are outside the loop. In Python, `await asyncio.sleep(...)` paces a loop and
    is fine.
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
        """
        async def play(world):
            while world.step():
                await asyncio.sleep(0)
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
        if source.language == "gdscript" and source.calls("yield", where=source.in_loop):
            raise CannotJudge("waits with Godot 3's `yield`")
        for at, node in source.words("await"):
            if source.kind_of(node) == "await" and source.in_loop(at) and not _paces(source, at):
                yield Report(at, "`await` inside a loop")


def _paces(source: Script, at: Span) -> bool:
    """An asynchronous game loop in Python has to sleep once in each frame."""
    waiting = source.expression_at(at.start_byte) if source.language != "gdscript" else None
    callee = waiting and waiting.operands[0].receiver
    return bool(callee and callee.name == "sleep")
