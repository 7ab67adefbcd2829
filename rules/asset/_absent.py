"""What both engines' halves of `asset/missing` give."""

from typing import NamedTuple

from sdscan import Place


class Absent(NamedTuple):
    """A path that leads nowhere."""

    at: Place
    written: str
    game: str
    tried: list[str]  # where the file was looked for
