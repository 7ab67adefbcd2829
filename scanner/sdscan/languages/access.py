"""Tells whether a use of a name writes to it, calls it or reads it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from sdscan.languages.references import with_members
from sdscan.model.names import Reference
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from sdscan.languages.expr import Expr

_ASSIGNS = re.compile(rb"[\s\\]*+(?:[-+*/%&|^@]|\*\*|//|<<|>>)?=(?!=)")
_TARGETS = ("delete_statement", "pattern_list", "tuple_pattern", "list_pattern")


class Access(NamedTuple):
    """How a name is used."""

    kind: str  # `write`, `call` or `read`; empty for a type or an import
    end_byte: int  # of all that is written to, which several references can share


def access_of(code: bytes, reference: Reference, word: Expr) -> Access:
    """`word` is the expression at which the reference begins."""
    whole = with_members(word)
    if reference.role not in ("value", "write"):
        return Access("call" if reference.role == "call" else "", whole.end_byte)
    while step := whole.followed_by("index") or whole.followed_by("member"):
        whole = step
    around = whole.node.parent if whole.kind == "member" else whole.node
    is_target = around and around.parent and around.parent.type in _TARGETS
    is_written = reference.role == "write" or is_target or _ASSIGNS.match(code, whole.end_byte)
    return Access("write" if is_written else "read", whole.end_byte)
