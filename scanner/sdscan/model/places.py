"""Where things are: as offsets while a source is open, and as lines and columns afterwards."""

from typing import Protocol

from sdscan.model.bulk import maker
from sdscan.tuples import NamedTuple


class Spanned(Protocol):
    """A stretch of a source: a `Span`, a `Scope`, an `Expr` or a tree-sitter node."""

    @property
    def start_byte(self) -> int: ...
    @property
    def end_byte(self) -> int: ...


class Span(NamedTuple):
    """A stretch of a source's `data`. The end is exclusive."""

    start_byte: int
    end_byte: int


class Position(NamedTuple):
    """A point in a file. Both count from 1."""

    line: int
    column: int


class Place(NamedTuple):
    """A position that outlives its source. It counts from 1, in characters; the end is exclusive.

    The default, an empty stretch at line 1, stands for the whole file.
    """

    file: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    scope: str = ""  # the qualified function, label or screen that it is charged to


class Edit(NamedTuple):
    """Replaces a stretch of a source with `text`, whose lines end in LF."""

    at: Span
    text: str


as_span = maker(Span)  # for what a match's `span()` gives
as_place = maker(Place)


def span_of(at: Spanned) -> Span:
    return as_span((at.start_byte, at.end_byte))
