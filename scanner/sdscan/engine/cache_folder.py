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
from sdscan.files.git import same_folder_in_other_worktrees
from sdscan.tuples import NamedTuple

FOLDER = ".sdscan_cache"
_LIBRARIES = (
    "filetype", "markdown_it", "pathspec", "pygments", "regex", "tree_sitter",
    "tree_sitter_gdscript", "tree_sitter_language_pack", "tree_sitter_python",
)  # fmt: skip
_LENT = ("rules", "traits", "globs", "baseline", "ledger", "project", "facts", "all", "recent")
_KEY_BYTES, _CHECKSUM_BYTES = 32, 4


class Stored(NamedTuple):
    key: bytes  # from `key_digest`: what it holds for
    packed: bytes


def key_digest(key: str) -> bytes:
    return sha256(key.encode()).digest()


class CacheFolder:
    def __init__(self, root: str, variant: str, *, enabled: bool) -> None:
        self._root = root
        self._folder = os.path.join(root, FOLDER)
        self._suffix = f".{variant}" if variant else ""
        self.is_enabled = enabled and not os.path.islink(self._folder)

    def read(self, name: str) -> Stored | None:
        """What was last written under `name`."""
        if not self.is_enabled:
            return None
        with suppress(OSError), open(self._location(name), "rb", buffering=0) as file:
            if file.read(len(self._seal)) == self._seal:
                key, checksum = file.read(_KEY_BYTES), file.read(_CHECKSUM_BYTES)
                return Stored(key, packed) if checksum == _checksum(packed := file.read()) else None
        return None

    def write(self, name: str, stored: Stored) -> None:
        self._put(name, stored.key + _checksum(stored.packed) + stored.packed)

    def _put(self, name: str, content: bytes) -> None:
        with suppress(ScanError):
            make_folder(self._root)
            if not os.path.islink(location := self._location(name)):
                write_atomically(location, self._seal + content, durable=False)

    def borrow(self) -> bool:
        """If it is empty, fill it from another worktree, or from another view of this one.

        Those hold nearly the same files, and a record is used only if its content is the same.
        """
        if not self.is_enabled or self._last_use():
            return False
        roots = [self._root, *same_folder_in_other_worktrees(self._root)]
        variants = dict.fromkeys((self._suffix.lstrip("."), ""))
        others = [CacheFolder(root, each, enabled=True) for each in variants for root in roots]
        if not (used := list(filter(CacheFolder._last_use, others))):
            return False
        lender = max(used, key=lambda each: (each._suffix == self._suffix, each._last_use()))
        for name in _LENT:
            with suppress(OSError), open(lender._location(name), "rb") as file:
                if file.read(len(lender._seal)) == lender._seal:
                    self._put(name, file.read())
        return bool(self._last_use())

    def _last_use(self) -> int:
        """Zero if this build has never written it."""
        with suppress(OSError), open(self._location("recent"), "rb", buffering=0) as file:
            if self.is_enabled and file.read(len(self._seal)) == self._seal:
                return os.fstat(file.fileno()).st_mtime_ns
        return 0

    def _location(self, name: str) -> str:
        return os.path.join(self._folder, name + self._suffix)

    @cached_property
    def _seal(self) -> bytes:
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
