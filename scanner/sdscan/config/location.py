"""Finds a project's root and its configuration file."""

from __future__ import annotations

import os

from sdscan.errors import ScanError
from sdscan.files.disk import Disk
from sdscan.files.git import top_level, upwards
from sdscan.files.protocol import FileSystem
from sdscan.patterns import normalize_path
from sdscan.tuples import NamedTuple

FILE_NAME = "sdscan.toml"
PYPROJECT = "pyproject.toml"


class Location(NamedTuple):
    root: str
    file: str | None  # the configuration's name, in `root`


def locate(start: str, given: str | None = None) -> Location:
    if given:
        path = os.path.join(start, given)
        path = os.path.join(path, FILE_NAME) if os.path.isdir(path) else path
        if not os.path.isfile(path):
            raise ScanError(f"there is no configuration file {given}")
        return Location(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    start = os.path.realpath(start)
    for folder in upwards(start):
        if os.path.lexists(os.path.join(folder, FILE_NAME)):
            return Location(folder, FILE_NAME)
        if configures_us(Disk(folder)):
            return Location(folder, PYPROJECT)
        if os.path.isdir(os.path.join(folder, ".git")):
            break  # a configuration above a repository may not even cover it
    return Location(top_level(start) or start, None)


def configures_us(folder: FileSystem) -> bool:
    if not folder.has(PYPROJECT):
        return False
    # Git starts only once the root is known, so these load late.
    from sdscan.config.toml import parse_toml
    from sdscan.files.reading import read_text

    text = read_text(folder, PYPROJECT)
    return "sdscan" in text and "sdscan" in parse_toml(text, PYPROJECT).get("tool", ())


def path_in_project(root: str, given: str) -> str:
    """A path from the command line, as the project names it. The root is the empty string."""
    absolute = os.path.abspath(given)
    folder, name = (absolute, "") if os.path.isdir(absolute) else os.path.split(absolute)
    absolute = os.path.normpath(os.path.join(os.path.realpath(folder), name))
    if not os.path.normcase(absolute + os.sep).startswith(os.path.normcase(os.path.join(root, ""))):
        raise ScanError(f"{given} is outside the project, whose root is {root}")
    return normalize_path(absolute[len(root) :].replace(os.sep, "/").strip("/"))
