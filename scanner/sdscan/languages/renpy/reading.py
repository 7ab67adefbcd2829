"""A Ren'Py statement as the engine reads it."""

from sdscan.languages.renpy.lines import Statement
from sdscan.languages.renpy.matching import Part
from sdscan.tuples import NamedTuple


class Reading(NamedTuple):
    """A Ren'Py statement that the engine accepts, split into its parts."""

    line: Statement
    block: str  # the kind that it stands in: script, menu, screen, atl, motions, style or strings
    keyword: str  # such as `show` or `call screen`; empty for dialogue, a choice or a widget
    parts: list[Part]
