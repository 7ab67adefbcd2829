"""The project's files: as they are in the work tree, or as they are staged."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha1

from sdscan.errors import ScanError, Unknowable, Unreadable
from sdscan.files.git import Git, is_installed, split_paths, top_level
from sdscan.files.listing import Listing
from sdscan.languages.decoding import decode
from sdscan.model.kinds import language_of
from sdscan.model.limits import bytes_to_read
from sdscan.patterns import normalize_path

_SETTLED_AFTER_NS = 2_000_000_000  # the coarsest clock of any file system


def digest(content: bytes) -> str:
    return sha1(content, usedforsecurity=False).hexdigest()


class Tree:
    """The work tree. Paths are relative to `root`, with `/`, in Unicode NFC."""

    def __init__(self, root: str, listing: Listing | None) -> None:
        self.root = root
        self._prefix = os.path.join(root, "")
        self._listing = listing
        self._spelled: dict[str, str] = {}  # where the file system spells a path another way
        self._settled_before = time.time_ns() - _SETTLED_AFTER_NS

    @cached_property
    def files(self) -> dict[str, str]:
        assert self._listing
        self._listing.complete()
        files = self._listing.files
        for path in [path for path in files if not path.isascii()]:
            normal = normalize_path(os.fsencode(path).decode(errors="backslashreplace"))
            if normal != path and normal not in files:
                files[normal], self._spelled[normal] = files.pop(path), path
        return files

    def on_disk(self, path: str) -> str:
        return self._prefix + self._spelled.get(path, path)

    def signature(self, path: str) -> object:
        """A value that changes whenever the content does, or `None` if only reading can tell."""
        try:
            status = os.lstat(self.on_disk(path))
        except OSError:
            return None
        # The change time cannot be set back, as the modification time can. Windows has none.
        changed = status.st_ctime_ns
        if os.name == "nt" or changed > self._settled_before or not stat.S_ISREG(status.st_mode):
            return None
        return changed, status.st_mtime_ns, status.st_size, status.st_ino

    def size(self, path: str) -> int:
        try:
            return os.stat(self.on_disk(path)).st_size
        except OSError:
            return 0

    def read(self, path: str, most: int | None = None) -> bytes:
        """A file's bytes, or as many as scanning it takes. Raises `Unreadable`."""
        location = self.on_disk(path)
        try:
            status = os.lstat(location)
            if stat.S_ISLNK(status.st_mode):
                if not os.path.realpath(location).startswith(self._prefix):
                    raise Unreadable("it is a link that leads outside the project")
                status = os.stat(location)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file")
            with open(location, "rb") as file:
                return file.read(min(most or bytes_to_read(language_of(path)), status.st_size + 1))
        except OSError as error:
            raise Unknowable(error.strerror) from error

    def text(self, path: str) -> str:
        """A file that the run cannot do without."""
        try:
            return decode(self.read(path), language_of(path)).decode(errors="replace")
        except Unreadable as error:
            raise ScanError(f"cannot read {path}: {error}") from error

    def has(self, path: str) -> bool:
        """Whether a file is there, even one that git ignores."""
        return os.path.lexists(self.on_disk(path))

    def has_exactly(self, path: str) -> bool:
        """As `has`, but a file that was renamed to another letter case is gone on any system."""
        if path in self.files or self.is_elsewhere(path):
            return True
        return self.has(path) and path.casefold() not in self._folded

    @cached_property
    def _folded(self) -> set[str]:
        return {path.casefold() for path in self.files}

    def is_elsewhere(self, path: str) -> bool:
        """Whether `path` lies outside a sparse checkout, or in an absent submodule."""
        return bool(self._elsewhere) and any(p in self._elsewhere for p in (path, *_folders(path)))

    @property
    def is_partial(self) -> bool:
        return bool(self._elsewhere)

    @cached_property
    def _elsewhere(self) -> set[str]:
        return set(self._listing.elsewhere if self._listing and self.files else ())

    def unseen(self, paths: Iterable[str]) -> set[str]:
        """Those of `paths` of which the listing can say nothing: ignored, linked or elsewhere."""
        unseen = set()
        by_repository: dict[str, dict[str, str]] = {}
        for path in paths:
            if self.is_elsewhere(path) or any(f[:-1] in self.files for f in _folders(path)):
                unseen.add(path)
                continue
            location = os.path.normpath(self.on_disk(path))
            if top := top_level(os.path.dirname(location)):
                by_repository.setdefault(top, {})["./" + os.path.relpath(location, top)] = path
        for top, asked in by_repository.items() if is_installed() else ():
            given = os.fsencode("\0".join(asked) + "\0")
            git = Git(top, nested=top != top_level(self.root))
            answer = git.run("check-ignore", "-z", "--stdin", "--no-index", given=given, allow=1)
            unseen.update(asked[name] for name in split_paths(answer) if name in asked)
        return unseen

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        """The files on disk below `folder` that have one of `suffixes`, ignored by git or not."""
        return [
            normalize_path(
                os.path.relpath(os.path.join(parent, name), self.root).replace(os.sep, "/")
            )
            for parent, _, names in os.walk(self.on_disk(folder))
            for name in names
            if name.endswith(suffixes)
        ]

    def close(self) -> None:
        if self._listing:
            self._listing.abandon()

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_listing": None}


def _folders(path: str) -> list[str]:
    return [path[: index + 1] for index, character in enumerate(path) if character == "/"]


def open_tree(root: str, *, tracked: bool = False, staged: bool = False) -> Tree:
    if staged:
        from sdscan.files.index import IndexTree

        if not top_level(root):
            raise ScanError(f"--staged needs a git repository, and {root} is not in one")
        return IndexTree(root, Listing(root, untracked=False, staged=True))
    return Tree(root, Listing(root, untracked=not tracked, use_git=tracked or is_installed()))
