"""What other files can see of a file."""

from __future__ import annotations

from typing import NamedTuple


class Region(NamedTuple):
    """A named scope, from its name to its end."""

    kind: str
    start: int
    end: int


Outline = dict[str, Region]  # by qualified name
