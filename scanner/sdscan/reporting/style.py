"""How a result is to be shown."""

from collections.abc import Callable

from sdscan.model.findings import Finding
from sdscan.tuples import NamedTuple


def _no_line(_: Finding) -> str:
    return ""


class Style(NamedTuple):
    colour: bool = False
    show_known: bool = False
    verbose: bool = False
    line_of: Callable[[Finding], str] = _no_line  # its line of source
