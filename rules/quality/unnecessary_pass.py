"""The rule `quality/unnecessary-pass`."""

import re
from collections.abc import Iterator

from sdscan import Edit, Finding, Project, Report, Rule, Script, Span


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

    def mend(self, project: Project, source: Script, at: Span, finding: Finding) -> list[Edit]:
        blocks = source.scope_at(at.start_byte).blocks
        [block] = (b for b in blocks if any(n.start_byte == at.start_byte for n in b.statements))
        body = [node for node in source.body(block) if node.type != "extends_statement"]
        others = [node for node in body if source.kind_of(node) != "pass"]
        if not others:
            return _removal(source, at) if at.start_byte != body[0].start_byte else []
        # In Python, a string that comes to stand first is a docstring.
        is_docstring = (
            source.language != "gdscript" and source.text(others[0]).lstrip("rRuU")[0] in "'\""
        )
        return [] if is_docstring and body[0].start_byte == at.start_byte else _removal(source, at)


def _removal(source: Script, at: Span) -> list[Edit]:
    line = source.line_span(source.line_at(at.start_byte))
    before = source.code[line.start_byte : at.start_byte]
    if after := re.match(rb"[ \t]*;[ \t]*(?=\S)", source.code[at.end_byte : line.end_byte]):
        return [Edit(Span(at.start_byte, at.end_byte + after.end()), "")]
    if source.code[at.end_byte : line.end_byte].strip():
        return []
    if joined := re.search(rb"[ \t]*;[ \t]*$", before):
        return [Edit(Span(line.start_byte + joined.start(), at.end_byte), "")]
    return [] if before.strip() else [source.removal(at)]
