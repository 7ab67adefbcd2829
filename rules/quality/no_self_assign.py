"""The rule `quality/no-self-assign`."""

import re
from collections.abc import Iterator
from functools import partial

from sdscan import Report, Rule, Script, Span

from ._mirror import FIRST_WORD, mirrors

_ASSIGNS = re.compile(rb"=(?<![-+*/%&|^<>=!:]=)" + FIRST_WORD)
_LAYOUT = b" \t\n\\()="


class NoSelfAssign(Rule):
    """Nothing is assigned to itself.

    `speed = speed` does nothing, and was usually meant to be `self.speed = speed`. Assigning a
    property that has a setter in the same class is allowed, since that runs the setter, and so is
    copying an outer name into a Python class.
    """

    id = "quality/no-self-assign"
    fix = "Assign the value that was meant, or delete the statement."

    passing = (
        """
        func snapshot(hp):
            crew[0].hp = hp
            return {hp = hp}
        """,
        """
        var hp:
            set(value):
                redraw()

        func refresh():
            hp = hp
        """,
        """
        func f(a):
            a = a or b
            a = a if b else 0
        """,
        """
        def swap(a, b):
            a, b = b, a
        """,
        """
        class Tools:
            open = open
            made = make(size=size)
        """,
    )
    failing = (
        """
        func heal(hp):
            hp = hp  # <-
            cells[0].a.b = cells[0].a.b  # <-
        """,
        """
        var hp: set = store

        func heal(hp):
            hp = hp  # <-
        """,
        """
        def heal(self):
            self.hp = (self.hp)  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for assignment in mirrors(source, _ASSIGNS, partial(_has_even_sides, source)):
            if assignment.node.child_by_field_name("type"):
                continue
            target = source.compact(assignment.operands[0])
            if assignment.operands[0].kind != "tuple" and not _has_purpose(
                source, assignment.at, target
            ):
                subject = source.subject(assignment.operands[0])
                yield Report(assignment.at, f"`{target}` is assigned to itself", subject)


def _has_even_sides(source: Script, offset: int) -> bool:
    """Most suspects are updates such as `x = x + 1`, which their length gives away."""
    node = source.node_at(offset, offset + 1)
    if not node or node.type != "assignment":
        return False
    left, right = source.code[node.start_byte : offset], source.code[offset : node.end_byte]
    return len(left.translate(None, _LAYOUT)) == len(right.translate(None, _LAYOUT))


def _has_purpose(source: Script, at: Span, target: str) -> bool:
    scopes = source.scope_at(at.start_byte).outwards()
    owner = next((scope for scope in scopes if scope in source.classes), None)
    if owner is None:
        return False
    if target.startswith("self."):
        return source.has_setter(owner, target.removeprefix("self."))
    if source.language != "gdscript":
        return scopes[0] is owner and target.isidentifier()
    declared = source.lookup(target, at.start_byte)
    return bool(declared and declared.scope is owner and source.has_setter(owner, target))
