"""The rule `quality/unreachable-code`."""

from collections.abc import Iterator

from sdscan import Block, Report, Rule, Script, Spanned

_EXITS = frozenset({"return", "break", "continue", "raise", "jump"})


class UnreachableCode(Rule):
    """Every statement can run.

    Nothing runs after `return`, `break`, `continue` or `raise` in the same block. In Ren'Py,
    nothing runs after `jump` or `return`, or at the top of a file, until the next label;
    init-time statements and a spare `return` are fine there.
    """

    id = "quality/unreachable-code"
    fix = "Delete the dead code, or move it above the exit."

    passing = (
        '''
        func banner():
            return """
            Welcome
            """
        ''',
        """
        def nothing():
            return
            yield
        """,
        """
        label a:
            call b
            "Back."
        label b:
            return
        define e = Character("E")
        """,
    )
    failing = (
        """
        func stop():
            return
            count = 1  # <-
            count = 2
        """,
        """
        label a:
            jump b
            "Never."  # <-
        label b:
            return
        $ x = 1  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for block in source.blocks:
            if len(block.kinds) > 1 and not _EXITS.isdisjoint(block.kinds[:-1]):
                yield from () if block.is_broken else _dead_runs(source, block)


def _dead_runs(source: Script, block: Block) -> Iterator[Report]:
    dead = reported = False
    for statement, kind in zip(block.statements, block.kinds, strict=True):
        if kind == "label":
            dead = reported = False
        elif dead and not reported and not _only_makes_a_generator(source, block, statement):
            reported = True
            yield Report(statement, "this code can never run")
        dead = dead or kind in _EXITS


def _only_makes_a_generator(source: Script, block: Block, statement: Spanned) -> bool:
    return statement is block.statements[-1] and source.text(statement).split()[:1] == ["yield"]
