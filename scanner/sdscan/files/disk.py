"""The work tree: the files as they are on disk."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cache, cached_property
from io import DEFAULT_BUFFER_SIZE
from itertools import filterfalse

from sdscan.errors import Unknowable, Unreadable
from sdscan.files.git import Git, is_installed, split_paths, top_level
from sdscan.files.listing import respell, without_litter
from sdscan.files.protocol import Listing
from sdscan.files.stamps import FEWEST_AHEAD, StampsAhead, stamps_of
from sdscan.files.work_tree import WorkTreeLister
from sdscan.model.kinds import language_of
from sdscan.model.limits import bytes_to_read
from sdscan.patterns import normalize_path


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
        self._ahead: StampsAhead | None = None
        self._began = time.time_ns()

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

    def stamps(self, paths: Sequence[str]) -> list[Hashable | None]:
        """Each is taken once, so this stays one moment of the disk for as long as it is used."""
        if self.is_wary and os.name == "nt":
            return [None] * len(paths)
        known = self._stamps
        if self._ahead:
            known |= self._ahead.collect(but=self.spelled)
        new = list(filterfalse(known.__contains__, paths))
        known.update(zip(new, stamps_of(map(self.location, new), self._began), strict=True))
        return list(map(known.__getitem__, paths))

    def stamp_ahead(self, paths: Collection[str]) -> None:
        if len(paths) >= FEWEST_AHEAD and not (self._stamps or self._ahead):
            self._ahead = StampsAhead(self._prefix, list(paths), self._began)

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

    def ignoring_stamp(self) -> str:
        """Git also heeds its own settings here."""
        return ""

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        found = (
            os.path.join(parent, name).removeprefix(self._prefix)
            for parent, _, names in os.walk(os.path.normpath(self.location(folder)))
            for name in names
            if name.endswith(suffixes)
        )
        return sorted(normalize_path(path.replace(os.sep, "/")) for path in found)

    def __getstate__(self) -> dict[str, object]:
        listed = {"listing": self.listing} if self._lister else {}
        return listed | vars(self) | {"_ahead": None}

    def close(self) -> None:
        if self._lister:
            self._lister.abandon()
            self._lister = None
        if self._ahead:
            self._ahead.close()
            self._ahead = None
