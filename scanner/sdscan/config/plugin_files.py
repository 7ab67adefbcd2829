"""Finds the files of a project's plugins, without running any."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from sdscan.errors import ScanError, Unreadable
from sdscan.files.protocol import FileSystem
from sdscan.model.kinds import language_of

_GAME_FILES = ("gdscript", "renpy", "resource", "asset", "uid")


def files_below(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.is_dir(follow_symlinks=False):
            yield entry.path
        elif not entry.name.startswith((".", "__pycache__")):
            yield from files_below(entry.path)


def saved_plugin(root: str, path: str) -> dict[str, bytes]:
    """A plugin's own files on disk. What else it opens is noted as it runs."""
    location = os.path.normpath(os.path.join(root, path))
    if not os.path.exists(location):
        raise ScanError(f"the plugin path {location} does not exist")
    contents = {}
    for file in files_below(location) if os.path.isdir(location) else [location]:
        if os.path.isfile(file):
            with open(file, "rb") as opened:
                contents[os.path.relpath(file, root).replace(os.sep, "/")] = opened.read()
    return contents


def committed_plugin(files: FileSystem, path: str) -> dict[str, bytes]:
    """A plugin as git holds it, with the helpers and data that may lie beside a single file."""
    listed = files.listing.paths
    if path not in listed:
        wanted = [file for file in listed if file.startswith(f"{path}/")]
    elif folder := posixpath.dirname(path):
        wanted = [file for file in listed if file.startswith(f"{folder}/") and _may_help(file)]
    else:
        beside = (file for file in listed if "/" not in file or file.endswith(".py"))
        wanted = list(filter(_may_help, beside))
    contents = {}
    for file in wanted:
        try:
            contents[file] = files.read(file)
        except Unreadable as error:
            if file == path or path not in listed:
                raise ScanError(f"cannot read the plugin {file}: {error}") from error
    return contents


def _may_help(path: str) -> bool:
    return language_of(path) not in _GAME_FILES


def digest_of(plugins: Sequence[Mapping[str, bytes]]) -> str:
    named = [(name, sha256(data).digest()) for each in plugins for name, data in each.items()]
    return sha256(ascii(named).encode()).hexdigest()
