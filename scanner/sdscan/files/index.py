"""What the next commit will hold."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Callable, Collection, Hashable, Sequence
from subprocess import Popen

from sdscan.errors import ScanError
from sdscan.files.git import Git, top_level
from sdscan.files.listing import SPARSE
from sdscan.files.objects import GitObjects
from sdscan.files.work_tree import is_deleted

_Hash = Callable[[bytes], "hashlib._Hash"]
_HASHES: dict[int, _Hash] = {
    40: hashlib.sha1,
    64: hashlib.sha256,
}  # by the length of an object's name
_Question = tuple[str, ...]  # git's arguments
_ENTRIES = ("ls-files", "-z", "--stage")
_ABSENT = ("ls-files", "-zt", "--cached", "--deleted")


def _name_of_empty(kind: bytes, hashed: _Hash) -> str:
    return hashed(b"%s 0\0" % kind).hexdigest()


def _committed(hashed: _Hash) -> _Question:
    """Asks for the paths that a commit would hold."""
    shown = ("--cached", "--ita-invisible-in-index", "--name-only", "--relative", "-z")
    return ("diff-index", *shown, _name_of_empty(b"tree", hashed), "--")


class Index(GitObjects):
    """The files as they are staged."""

    name = "staged"

    def __init__(self, root: str) -> None:
        if not top_level(root):
            raise ScanError(f"--{self.name} needs a git repository, and {root} is not in one")
        super().__init__(root, "")
        self._git = Git(root)
        self._asked: dict[_Question, Popen[bytes]] = {}
        self._ask(_ENTRIES, _committed(hashlib.sha1))

    def _ask(self, *questions: _Question) -> None:
        """Git works on them while Python loads."""
        self._asked |= {question: self._git.start(*question) for question in questions}

    def _answer(self, question: _Question) -> str:
        process = self._asked.pop(question, None) or self._git.start(*question)
        return os.fsdecode(self._git.finish(process))

    def _list(self) -> None:
        rows = self._answer(_ENTRIES)
        if unmerged := re.search(r" [123]\t([^\0]*)", rows):
            self._meet_conflict(unmerged[1])
        self._take(rows)
        for path in self._only_announced():
            del self._blobs[path]

    def _meet_conflict(self, path: str) -> None:
        raise ScanError(f"{path} has an unresolved merge conflict in the index")

    def _only_announced(self) -> set[str]:
        """`git add -N` makes an empty entry, which a commit leaves out."""
        hashed = _HASHES[len(next(iter(self._blobs.values()), "0" * 40))]
        no_content = _name_of_empty(b"blob", hashed)
        empty = {path for path, blob in self._blobs.items() if blob == no_content}
        if not (empty := empty - self._submodule_of.keys()):
            return empty
        return empty.difference(self._answer(_committed(hashed)).split("\0"))

    def __getstate__(self) -> dict[str, object]:
        return super().__getstate__() | {"_asked": {}}

    def close(self) -> None:
        super().close()
        while self._asked:
            process = self._asked.popitem()[1]
            process.kill()
            process.communicate()


class Tracked(Index):
    """The files that the index lists, as they are on disk. A submodule is as it is staged."""

    name = "tracked"
    is_work_tree = True

    def __init__(self, root: str, *, is_wary: bool = False) -> None:
        super().__init__(root)
        self._disk.is_wary = is_wary
        self._ask(_ABSENT)

    def _list(self) -> None:
        super()._list()
        for tag, path in re.findall(r"\0([RS]) ([^\0]*+)", "\0" + self._answer(_ABSENT)):
            if path in self._blobs and is_deleted(os.path.join(self.root, path)):
                del self._blobs[path]
                if tag == "S":
                    self._gaps[path] = SPARSE

    def _meet_conflict(self, path: str) -> None:
        """The file on disk is judged, with its markers or without."""

    def stamps(self, paths: Sequence[str]) -> list[Hashable | None]:
        on_disk = self._disk.stamps(paths)
        if not self._submodule_of:
            return on_disk
        both = zip(paths, super().stamps(paths), on_disk, strict=True)
        return [staged if path in self._submodule_of else saved for path, staged, saved in both]

    def stamp_ahead(self, paths: Collection[str]) -> None:
        self._disk.stamp_ahead(paths)

    def read(self, path: str, most: int | None = None, start: int = 0) -> bytes:
        is_on_disk = path in self.listing.paths and path not in self._submodule_of
        return self._disk.read(path, most, start) if is_on_disk else super().read(path, most, start)
