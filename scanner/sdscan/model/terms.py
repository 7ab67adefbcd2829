"""Terms: what one file can say about a value, so that the project stage can work out its type.

A term is a start and the steps that follow it. `squad.units[0]`, where the parameter `squad` is
declared a `Squad`, is: name `Squad`, instance, member `units`, index.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from sdscan.tuples import NamedTuple

Start = Literal[
    "name",  # one that no local declares
    "import",  # a dotted name in Python
    "class",  # a class of this file, by its qualified name
    "self",
    "super",
    "literal",  # of the built-in type `text`
    "file",  # what loading the path `text` gives
    "node",  # `$text`
    "operation",  # the operator `text` on the `inner` terms
    "either",  # one of the `inner` terms
    "unknown",
]
Move = Literal[
    "member",
    "call",  # `text` is its first argument, if that is a string
    "index",
    "item",  # what a loop over it gives
    "instance",  # a value of that type, whose type arguments are `inner`
    "unsure",  # a variable began as this, but has no declared type and is assigned again
]


class Step(NamedTuple):
    kind: Start | Move
    text: str = ""
    inner: tuple[Term, ...] = ()


Term = tuple[Step, ...]

UNKNOWN: Term = (Step("unknown"),)


@lru_cache(maxsize=1 << 16)
def step(kind: Start | Move, text: str = "") -> Step:
    """Equal steps are one object, and so are stored once."""
    return Step(kind, text)


def spell(steps: Iterable[Step]) -> str:
    """As they are written after a name, with empty brackets: `.units[].heal()`."""
    return "".join(
        f".{each.text}" if each.kind == "member" else "()" if each.kind == "call" else "[]"
        for each in steps
    )
