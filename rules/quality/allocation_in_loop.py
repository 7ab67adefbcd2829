"""The rule `quality/allocation-in-loop`."""

from collections.abc import Iterator

from sdscan import Report, Rule, Script


class AllocationInLoop(Rule):
    """A loop does not call `.new()` in every round.

    Objects are costly to make, and a hot loop that makes them drops frames.
    """

    id = "quality/allocation-in-loop"
    fix = "Make the object once or take it from a pool; if each round needs its own, suppress this."
    languages = frozenset({"gdscript"})

    passing = (
        """
        func f():
            for button in buttons:
                button.connect(func(): Popup.new())
        """,
    )
    failing = (
        """
        func f():
            for i in 3: keep(Bullet.new())  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for call in source.calls("new", where=source.in_loop):
            if call.receiver:
                yield Report(call.at, f"`{call.receiver.lstrip('?')}.new()` inside a loop")
