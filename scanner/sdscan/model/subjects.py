"""Subjects, and the names in them that the project is free to change.

A subject is what the baseline knows a finding by. `~name` and `~[path]` in it are of the
project's own. Debt follows such a word to a new one, once the old one is gone.
"""

import re
from collections.abc import Iterator

from sdscan.tuples import NamedTuple

_MARK = "~"
_RENAMABLE = r"~(\[[^\]]*+\]|\w++)"


class Renaming(NamedTuple):
    old: str
    new: str
    is_path: bool


def own_name(name: str) -> str:
    """For a subject: the name of a parameter, variable, class or autoload of the project."""
    return _MARK + name


def own_path(path: str) -> str:
    """For a subject: the path of a file of the project, or its end."""
    return f"{_MARK}[{path.replace(']', '%5D')}]"


def shape_of(subject: str) -> str:
    """What no renaming changes."""
    return re.sub(_RENAMABLE, _MARK, subject) if _MARK in subject else subject


def unmarked(subject: str) -> str:
    return (
        re.sub(_RENAMABLE, lambda found: _plain(found[1]), subject) if _MARK in subject else subject
    )


def renamings(old: str, new: str) -> Iterator[Renaming]:
    """The words in which two subjects of one shape differ."""
    for before, after in zip(
        re.findall(_RENAMABLE, old), re.findall(_RENAMABLE, new), strict=False
    ):
        if before != after:
            yield Renaming(_plain(before), _plain(after), before.startswith("["))


def _plain(word: str) -> str:
    return word.removeprefix("[").removesuffix("]").replace("%5D", "]")
