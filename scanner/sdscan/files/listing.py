"""What every listing has in common: one spelling for each path, and nothing that tools leave."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Container
from typing import TypeVar

from sdscan.patterns import normalize_path

T = TypeVar("T")

ABSENT_SUBMODULE = "is a submodule that is not checked out"
SPARSE = "is outside the sparse checkout"
LINKED = "is a link to a folder outside the project"

# Each starts with plain text, which is searched for many times faster than a choice is.
_CACHE_FOLDERS = r"/(?:\.godot|\.sdscan_cache)/"
_RENPY_FOLDERS = r"/game/(?:cache|saves)/"
_ENVIRONMENT = r"/pyvenv\.cfg(?=\0)"
_DROPPINGS = r"/\.[_#][^/\0]*+(?=\0)"  # macOS's resource forks, and Emacs's locks
_BACKUPS = (r"~(?=\0)", r"/#[^/\0]*#(?=\0)")


def respell(files: dict[str, T]) -> dict[str, str]:
    """Put each path in its normal form. Returns how the changed ones are really spelled."""
    spelled = {}
    for path in [path for path in files if not path.isascii()]:
        normal = normalize_path(os.fsencode(path).decode(errors="backslashreplace"))
        if normal not in files:
            files[normal], spelled[normal] = files.pop(path), path
    return spelled


def without_litter(files: dict[str, T], untracked: Container[str]) -> dict[str, T]:
    """Less caches, virtual environments and what editors and macOS leave beside a file."""
    names = "\0/" + "\0/".join(files) + "\0"
    litter = _up_to(_CACHE_FOLDERS, names) | {
        folder for folder in _up_to(_RENPY_FOLDERS, names) if _is_in_renpy_game(folder, names)
    }
    # An untracked marker must not hide tracked scripts.
    markers = _up_to(_ENVIRONMENT, names) - {"pyvenv.cfg"}
    litter |= {path.removesuffix("pyvenv.cfg") for path in markers if path not in untracked}
    environments = tuple(path.removesuffix("pyvenv.cfg") for path in markers)
    droppings = {path for pattern in (_DROPPINGS, *_BACKUPS) for path in _up_to(pattern, names)}
    folders = tuple(litter)
    if not (folders or environments or droppings):
        return files
    return {
        path: entry
        for path, entry in files.items()
        if not (path.startswith(folders) or path in droppings)
        and not (path.startswith(environments) and path in untracked)
    }


def _up_to(pattern: str, names: str) -> set[str]:
    """For each match, its path as far as the match goes."""
    return {
        names[names.rfind("\0/", 0, found.start() + 1) : found.end()].removeprefix("\0/")
        for found in re.finditer(pattern, names)
    }


def _is_in_renpy_game(folder: str, names: str) -> bool:
    game = folder.removesuffix("/").rpartition("/")[0]
    return bool(re.search(rf"\0/{re.escape(game)}/[^\0]*\.rpy\0", names))


def with_suffix(paths: Collection[str], folder: str, suffixes: tuple[str, ...]) -> list[str]:
    return [path for path in paths if path.endswith(suffixes) and path.startswith(folder)]
