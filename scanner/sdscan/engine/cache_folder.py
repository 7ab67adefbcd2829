"""The files of `.sdscan_cache/`. One that is damaged, or from another build, reads as absent."""

from __future__ import annotations

import os
import sys
import zlib
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from importlib.machinery import PathFinder

from sdscan.config.catalogue import built_in_folder
from sdscan.config.plugin_files import files_below
from sdscan.config.plugin_inputs import PACKAGE
from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically

FOLDER = ".sdscan_cache"
_LIBRARIES = (
    "filetype", "markdown_it", "pathspec", "pygments", "regex", "tree_sitter",
    "tree_sitter_gdscript", "tree_sitter_language_pack", "tree_sitter_python",
)  # fmt: skip
_CHECKSUM_BYTES = 4


class CacheFolder:
    def __init__(self, root: str, variant: str, *, enabled: bool) -> None:
        self._root = root
        self._folder = os.path.join(root, FOLDER)
        self._suffix = f".{variant}" if variant else ""
        self.is_enabled = enabled and not os.path.islink(self._folder)

    def read(self, name: str, key: bytes) -> bytes | None:
        """What was last written under `name`, if it had this `key`."""
        if not self.is_enabled:
            return None
        seal = self._seal(key)
        with suppress(OSError), open(self._location(name), "rb", buffering=0) as file:
            if file.read(len(seal)) == seal:
                checksum, packed = file.read(_CHECKSUM_BYTES), file.read()
                return packed if checksum == _checksum(packed) else None
        return None

    def write(self, name: str, key: bytes, packed: bytes) -> None:
        with suppress(ScanError):
            make_folder(self._root)
            if not os.path.islink(location := self._location(name)):
                content = self._seal(key) + _checksum(packed) + packed
                write_atomically(location, content, durable=False)

    def _location(self, name: str) -> str:
        return os.path.join(self._folder, name + self._suffix)

    def _seal(self, key: bytes) -> bytes:
        return sha256(self._build + key).digest()

    @cached_property
    def _build(self) -> bytes:
        """Changes with any file of sdscan, a library that shapes results, Python, or the root."""
        libraries = (PathFinder.find_spec(name) for name in _LIBRARIES)
        # Installing writes every file anew, so only in a checkout can one change alone.
        is_installed = (rules := built_in_folder()).startswith(PACKAGE)
        paths = [__file__] if is_installed else [*files_below(PACKAGE), *files_below(rules)]
        paths += [spec.origin for spec in libraries if spec and spec.origin]
        stamps = [(s.st_mtime_ns, s.st_ctime_ns, s.st_size) for s in map(os.stat, paths)]
        return sha256(repr((sys.version, self._root, stamps)).encode()).digest()


def make_folder(root: str) -> None:
    """It ignores itself in git."""
    if os.path.islink(folder := os.path.join(root, FOLDER)):
        raise ScanError(f"{folder} is a link")
    if not os.path.lexists(ignore := os.path.join(folder, ".gitignore")):
        write_atomically(ignore, b"*\n", durable=False)


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECKSUM_BYTES)
