"""The rule `quality/unnecessary-pass`."""

from collections.abc import Iterator

from sdscan import Report, Rule, Script


class UnnecessaryPass(Rule):
    """`pass` stands only in a block that would otherwise be empty.

    Beside other statements it is a leftover. Comments and docstrings are not statements.
    """

    id = "quality/unnecessary-pass"
    fix = "Delete the `pass`."

    passing = (
        """
        func later():
            # not yet
            pass
        """,
        '''
        def later():
            """Not yet."""
            pass
        ''',
    )
    failing = (
        """
        func jump():
            leap()
            pass  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for block in source.blocks:
            if "pass" in block.kinds and not block.is_broken:
                others = [node for node in source.body(block) if node.type != "extends_statement"]
                for node in others if len(others) > 1 else ():
                    if source.kind_of(node) == "pass":
                        yield Report(node, "this `pass` does nothing")
