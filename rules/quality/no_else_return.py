"""The rule `quality/no-else-return`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sdscan import Block, Report, Rule, Script

_CATCH_ALL = re.compile(r"(?:case\s+)?_\s*:")


class NoElseReturn(Rule):
    """No `elif` or `else` follows branches that all return.

    The clause adds a level of nesting and no meaning.
    """

    id = "quality/no-else-return"
    fix = "Turn `elif` into `if`; drop `else` and unindent its block."

    passing = (
        """
        func f(n):
            if n == 1:
                go()
            elif n == 2:
                return
            else:
                go()
        """,
    )
    failing = (
        """
        func sign_of(n):
            if n > 0:
                return 1
            else:  # <-
                return -1
        """,
        """
        def f(n):
            if n:
                match n:
                    case _: return 1
            elif m:  # <-
                go()
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for block in source.blocks:
            for chain in block.inner.values():
                for earlier, branch in pairwise(chain):
                    if chain[0].clause != "if" or not _always_returns(source, earlier):
                        break
                    keyword = branch.header.children[0]
                    yield Report(keyword, f"`{branch.clause}` after a `return`")


def _always_returns(source: Script, block: Block) -> bool:
    if "return" in block.kinds:
        return True
    for index, chain in block.inner.items():
        if block.kinds[index] == "match" and chain:
            chain = [arm for arms in chain[0].inner.values() for arm in arms]
            is_complete = any(_CATCH_ALL.match(source.text(arm.header)) for arm in chain)
        else:
            is_complete = block.kinds[index] == "if" and bool(chain) and chain[-1].clause == "else"
        if is_complete and all(_always_returns(source, branch) for branch in chain):
            return True
    return False
