"""Finds the project of an open file, and watches it on disk."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from sdscan.config.location import Location, locate
from sdscan.engine.cache_folder import FOLDER
from sdscan.errors import ScanError
from sdscan.files.git import top_level

_OF_TOOLS = frozenset({".git", ".godot", "__pycache__", FOLDER})


def project_of(file: str, folders: Sequence[str]) -> Location | None:
    """None outside the editor's folders: a project's plugins are code, and would be run."""
    start = os.path.realpath(os.path.dirname(file))
    holder = max((each for each in folders if _is_in(start, each)), key=len, default=None)
    if folders and not holder:
        return None
    try:
        found = locate(start)
    except ScanError:  # a broken `pyproject.toml`, which the scan will name
        return Location(holder or start, None)
    return found if found.file or top_level(start) else Location(holder or start, None)


def _is_in(path: str, folder: str) -> bool:
    return os.path.normcase(os.path.join(path, "")).startswith(
        os.path.normcase(os.path.join(folder, ""))
    )


async def watch(root: str, changed: Callable[[], object]) -> None:
    """Until it is cancelled. Where the system cannot watch, the server's own refresh must do."""
    from watchfiles import awatch

    def matters(_: object, path: str) -> bool:
        return _OF_TOOLS.isdisjoint(os.path.relpath(path, root).split(os.sep))

    try:
        async for _ in awatch(root, watch_filter=matters, rust_timeout=500):
            changed()
    except (OSError, RuntimeError):
        return
