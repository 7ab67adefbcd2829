"""The work tree: the files as they are on disk."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property
from io import DEFAULT_BUFFER_SIZE

from sdscan.errors import Unknowable, Unreadable
from sdscan.files.git import Git, is_installed, split_paths, top_level
from sdscan.files.listing import respell, without_litter
from sdscan.files.protocol import Listing
from sdscan.files.work_tree import WorkTreeLister
from sdscan.model.kinds import language_of
from sdscan.model.limits import bytes_to_read
from sdscan.patterns import normalize_path

_SETTLED_AFTER_NS = 2_000_000_000  # the coarsest clock of any file system


class Disk:
    name = ""
    is_work_tree = is_saved = True

    def __init__(self, root: str, *, is_wary: bool = False) -> None:
        """With `is_wary`, a file is read where an edit could have left its times as they were."""
        self.root = root
        self.is_wary = is_wary
        self._stamps: dict[str, Hashable | None] = {}
        self.spelled: dict[str, str] = {}  # where the disk spells a path another way
        self._prefix = os.path.join(root, "")
        self._lister: WorkTreeLister | None = None
        self._settled_before = time.time_ns() - _SETTLED_AFTER_NS

    def start_listing(self) -> Disk:
        """Have git work on the listing meanwhile."""
        self._lister = WorkTreeLister(self.root)
        return self

    @cached_property
    def listing(self) -> Listing:
        lister = self._lister = self._lister or WorkTreeLister(self.root)
        lister.complete()
        self._lister = None
        files = without_litter(lister.files, lister.untracked)
        self.spelled = respell(files)
        respell(lister.gaps)
        return Listing(files, lister.gaps)

    def location(self, path: str) -> str:
        return self._prefix + self.spelled.get(path, path)

    def stamps(self, paths: Sequence[str]) -> dict[str, Hashable | None]:
        """Each is taken once, so this stays one moment of the disk for as long as it is used."""
        known, lstat, settled_before = self._stamps, os.lstat, self._settled_before
        if self.is_wary and os.name == "nt":
            return dict.fromkeys(paths)
        for path in [path for path in paths if path not in known]:
            try:
                status = lstat(self._prefix + self.spelled.get(path, path))
            except OSError:
                known[path] = None
                continue
            # The change time cannot be set back, as the modification time can. Windows has none.
            changed, modified = status.st_ctime_ns, status.st_mtime_ns
            is_settled = changed < settled_before > modified and stat.S_ISREG(status.st_mode)
            known[path] = (
                hash((changed, modified, status.st_size, status.st_ino)) if is_settled else None
            )
        return {path: known[path] for path in paths}

    def size(self, path: str) -> int:
        try:
            return os.stat(self.location(path)).st_size
        except OSError:
            return 0

    def read(self, path: str, most: int | None = None, start: int = 0) -> bytes:
        location = self.location(path)
        try:
            status = os.lstat(location)
            if stat.S_ISLNK(status.st_mode):
                if not os.path.realpath(location).startswith(self._prefix):
                    raise Unreadable("it is a link that leads outside the project")
                status = os.stat(location)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file")
            with open(location, "rb", DEFAULT_BUFFER_SIZE) as file:
                if start:
                    file.seek(min(start, status.st_size))
                return file.read(min(most or bytes_to_read(language_of(path)), status.st_size + 1))
        except OSError as error:
            raise Unknowable(error.strerror) from error

    def has(self, path: str) -> bool:
        return os.path.lexists(self.location(path))

    def ignored(self, paths: Iterable[str]) -> set[str]:
        by_repository: dict[str, dict[str, str]] = {}
        top_of = cache(top_level)
        for path in paths if is_installed() else ():
            location = os.path.normpath(self.location(path))
            if top := top_of(os.path.dirname(location)):
                by_repository.setdefault(top, {})["./" + os.path.relpath(location, top)] = path
        ignored: set[str] = set()
        for top, asked in by_repository.items():
            given = os.fsencode("\0".join(asked) + "\0")
            git = Git(top, nested=top != top_level(self.root))
            answer = git.run("check-ignore", "-z", "--stdin", "--no-index", given=given, allow=1)
            ignored.update(asked[name] for name in split_paths(answer) if name in asked)
        return ignored

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        found = (
            os.path.join(parent, name).removeprefix(self._prefix)
            for parent, _, names in os.walk(os.path.normpath(self.location(folder)))
            for name in names
            if name.endswith(suffixes)
        )
        return sorted(normalize_path(path.replace(os.sep, "/")) for path in found)

    def __getstate__(self) -> dict[str, object]:
        if self._lister:
            return {"listing": self.listing} | vars(self)
        return vars(self)

    def close(self) -> None:
        if self._lister:
            self._lister.abandon()
            self._lister = None
