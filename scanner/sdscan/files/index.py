"""The files as they are staged: what a commit would hold."""

from __future__ import annotations

import os
import posixpath
from functools import cached_property
from subprocess import Popen

from sdscan.errors import ScanError, Unknowable, Unreadable
from sdscan.files.disk import Tree
from sdscan.files.git import Git
from sdscan.files.listing import is_symlink
from sdscan.model.kinds import language_of
from sdscan.model.limits import bytes_to_read

_MOST_LINKS = 16
_CHUNK = 1 << 20


class IndexTree(Tree):
    @cached_property
    def files(self) -> dict[str, str]:
        files = super().files
        if unmerged := [path for path, row in files.items() if row.split(" ", 3)[2] != "0"]:
            raise ScanError(f"{unmerged[0]} has an unresolved merge conflict in the index")
        return files

    def signature(self, path: str) -> object:
        row = self.files[path]
        return None if is_symlink(row) else row.split(" ", 2)[1]

    def has(self, path: str) -> bool:
        return path in self.files

    def read(self, path: str, most: int | None = None) -> bytes:
        most = most or bytes_to_read(language_of(path))
        if path not in self.files:
            raise Unknowable("it is not staged; `git add` it")
        for _ in range(_MOST_LINKS):
            if path not in self.files:
                raise Unreadable("it is a link that leads outside the project")
            content = self._blob(self.files[path], most)
            if not is_symlink(self.files[path]):
                return content
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), os.fsdecode(content)))
        raise Unknowable("it is a loop of links")

    @cached_property
    def _readers(self) -> dict[tuple[int, str], Popen[bytes]]:
        """One `git cat-file` for each process of ours and each repository."""
        return {}

    def _blob(self, row: str, most: int) -> bytes:
        _, blob, _, repository = row.split(" ", 3)
        key = (os.getpid(), repository)
        if key not in self._readers:
            git = Git(os.path.join(self.root, repository), nested=bool(repository))
            self._readers[key] = git.start("cat-file", "--batch")
        reader = self._readers[key]
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{blob}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if len(header) != 3:
            raise Unknowable("git does not have its content")
        content = reader.stdout.read(min(int(header[2]), most))
        left = int(header[2]) + 1 - len(content)
        while left and (skipped := reader.stdout.read(min(left, _CHUNK))):
            left -= len(skipped)
        return content

    def close(self) -> None:
        super().close()
        for reader in self._readers.values():
            reader.communicate()
        self._readers.clear()

    def __getstate__(self) -> dict[str, object]:
        return {**super().__getstate__(), "_readers": {}}
