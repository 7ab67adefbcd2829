"""Files that are read from git's objects, with no checkout."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property

from sdscan.errors import ScanError, Unknowable, Unreadable
from sdscan.files.disk import Disk
from sdscan.files.git import LINK_MODE, SUBMODULE_MODE, BlobReader, Git, is_top_level, top_level
from sdscan.files.listing import ABSENT_SUBMODULE, LINKED, respell, with_suffix, without_litter
from sdscan.files.protocol import REVISION, Listing
from sdscan.files.work_tree import leads_to_outside_folder
from sdscan.model.kinds import language_of
from sdscan.model.limits import bytes_to_read
from sdscan.model.paths import folders_of

_MOST_LINKS = 16
# A row of `ls-tree` or of `ls-files --stage` gives, after its mode, its object and its path.
_ENTRY = r" (?:blob |commit )?(\w++)[^\t]*+\t([^\0]*+)"
_PLAIN_ROW, _OTHER_ROW = r"\x00100..." + _ENTRY, r"\x00(1[26]0000)" + _ENTRY


class GitObjects:
    """What the index and a revision have in common."""

    name: str
    is_work_tree = False
    is_saved = True

    def __init__(self, root: str, revision: str) -> None:
        self.root = root
        self._revision = revision  # empty for the index
        self._disk = Disk(root)
        self._blobs: dict[str, str] = {}
        self._links: dict[str, str] = {}
        self._submodule_of: dict[str, str] = {}
        self._gaps: dict[str, str] = {}
        self._reader = BlobReader()

    def _list(self) -> None:
        """Pass this repository's rows to `_take`."""
        raise NotImplementedError

    @cached_property
    def listing(self) -> Listing:
        self._list()
        self._blobs = without_litter(self._blobs, ())
        self._disk.spelled = respell(self._blobs)
        for by_path in (self._links, self._submodule_of, self._gaps):
            respell(by_path)
        return Listing(self._blobs, self._gaps)

    def _take(self, rows: str, prefix: str = "") -> None:
        rows = "\0" + rows
        plain = re.findall(_PLAIN_ROW, rows)
        others = re.findall(_OTHER_ROW, rows) if len(plain) < rows.count("\0") - 1 else []
        links = {prefix + path: name for mode, name, path in others if mode == LINK_MODE}
        blobs = {prefix + path: name for name, path in plain}
        blobs.update(links)
        self._blobs = self._blobs | blobs if self._blobs else blobs
        self._links |= links
        if prefix:
            self._submodule_of |= dict.fromkeys(blobs, prefix)
        for path in links:
            if leads_to_outside_folder(self.root, path):
                self._gaps[f"{path}/"] = LINKED
        commits = {path: name for mode, name, path in others if mode == SUBMODULE_MODE}
        for path, commit in commits.items():
            self._take_submodule(f"{prefix}{path}/", commit)

    def _take_submodule(self, prefix: str, commit: str) -> None:
        """At the commit that is recorded for it, whatever is checked out there."""
        folder = os.path.join(self.root, prefix)
        git = Git(folder, nested=True)
        if is_top_level(folder) and git.commit_named(commit):
            self._take(os.fsdecode(git.run("ls-tree", "-rz", commit)), prefix)
        else:
            self._gaps[prefix] = ABSENT_SUBMODULE

    def stamps(self, paths: Sequence[str]) -> list[Hashable | None]:
        return [None if path in self._links else self._blobs[path] for path in paths]

    def stamp_ahead(self, paths: Collection[str]) -> None:
        """An object's name is its stamp, and the listing has it already."""

    def size(self, path: str) -> int:
        return self._disk.size(path)

    def has(self, path: str) -> bool:
        if path.startswith("../"):
            return self._above_root(path) is not None
        return path in self.listing.paths

    def read(self, path: str, most: int | None = None, start: int = 0) -> bytes:
        if path.startswith("../") and (content := self._above_root(path)) is not None:
            return content
        if path not in self.listing.paths:
            raise Unknowable("git does not have it; `git add` it")
        most = most or bytes_to_read(language_of(path))
        for _ in range(_MOST_LINKS):
            submodule = self._submodule_of.get(path, "")
            wanted = slice(0, most) if path in self._links else slice(start, start + most)
            content = self._reader.read(self.root, submodule, self._blobs[path], wanted)
            if path not in self._links:
                return content
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), os.fsdecode(content)))
            if path not in self._blobs:
                raise Unreadable("it is a link that leads outside the project")
        raise Unknowable("it is a loop of links")

    def _above_root(self, path: str) -> bytes | None:
        location = os.path.normpath(os.path.join(self.root, path))
        is_in_repository = top_level(os.path.dirname(location)) == top_level(self.root)
        return Git(self.root).show(self._revision, path) if is_in_repository else None

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """By the `.gitignore` files that git holds, and nothing that is only on this machine."""
        if not (paths := list(paths)):
            return set()
        from sdscan.files.ignoring import ignored_by

        folders = {"", *(folder for path in paths for folder in folders_of(path))}
        return ignored_by(self.root, folders, paths, lambda p: self.read(p) if self.has(p) else b"")

    def ignoring_stamp(self) -> str:
        paths = with_suffix(self.listing.paths, "", (".gitignore",))
        stamps = self.stamps(paths)
        is_known = None not in stamps and is_top_level(self.root)
        return ascii((paths, stamps)) if is_known else ""

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        return sorted(with_suffix(self.listing.paths, folder, suffixes))

    def __getstate__(self) -> dict[str, object]:
        return {"listing": self.listing} | vars(self)

    def close(self) -> None:
        self._reader.close()
        self._disk.close()


class Revision(GitObjects):
    """The files of one commit."""

    name = REVISION

    def __init__(self, root: str, revision: str) -> None:
        if not top_level(root):
            raise ScanError(f"{root} is not in a git repository")
        if not (commit := Git(root).commit_named(revision)):
            raise ScanError(f"git knows no commit `{revision}`")
        super().__init__(root, commit)
        self.commit = commit

    def _list(self) -> None:
        self._take(os.fsdecode(Git(self.root).run("ls-tree", "-rz", self._revision)))
