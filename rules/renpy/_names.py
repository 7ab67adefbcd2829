"""Tells when two of Ren'Py's names are the same."""

from typing import NamedTuple


class Name(NamedTuple):
    text: str
    private_to: str = ""  # a file


def name_in(path: str, text: str) -> Name:
    """Ren'Py keeps `__name` to its own file."""
    is_private = any(part.startswith("__") and not part.endswith("__") for part in text.split("."))
    return Name(text, path if is_private else "")
