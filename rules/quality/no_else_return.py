"""The rule `quality/no-else-return`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sdscan import Block, Edit, Report, Rule, Script, Span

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
                    keyword = Span(*branch.header.children[0].byte_range)
                    edits = _without_clause(source, keyword, chain, block)
                    yield Report(keyword, f"`{branch.clause}` after a `return`", edits=edits)


def _without_clause(source: Script, keyword: Span, chain: list[Block], around: Block) -> list[Edit]:
    if around.is_broken or not all(map(source.starts_line, (chain[0].header, keyword))):
        return []
    if source.text(keyword) == "elif":
        return [Edit(keyword, "if")]
    if not chain[-1].statements or _would_collide(source, chain[-1], around):
        return []
    return _unindented(source, keyword, chain[-1])


def _would_collide(source: Script, branch: Block, around: Block) -> bool:
    """In GDScript a variable lives to the end of its block, which would now be the outer one."""
    named = (node.child_by_field_name("name") for node in branch.statements)
    if source.language != "gdscript" or not (names := {source.text(n) for n in named if n}):
        return False
    later = source.text(Span(branch.node.end_byte, around.node.end_byte))
    return not names.isdisjoint(re.findall(r"\w+", later))


def _unindented(source: Script, keyword: Span, branch: Block) -> list[Edit]:
    header = Span(keyword.start_byte, source.code.index(b":", keyword.end_byte) + 1)
    first = branch.statements[0]
    if not source.starts_line(first):
        return [Edit(Span(header.start_byte, first.start_byte), "")]
    outer, inner = (_indent(source, each.start_byte) for each in (keyword, first))
    edits = [source.removal(header)]
    for number in range(source.line_at(header.end_byte - 1) + 1, source.last_line(branch.node) + 1):
        start = source.line_span(number).start_byte
        if source.data.startswith(inner, start) and not source.in_string(start - 1):
            edits.append(Edit(Span(start + len(outer), start + len(inner)), ""))
    return edits if inner.startswith(outer) else []


def _indent(source: Script, offset: int) -> bytes:
    return source.data[source.line_span(source.line_at(offset)).start_byte : offset]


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
