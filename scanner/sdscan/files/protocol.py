"""What the engine asks of a project's files, wherever they are kept."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha1
from typing import Protocol

from sdscan.errors import ScanError, Unreadable
from sdscan.languages.document import Document
from sdscan.model.kinds import language_of
from sdscan.model.paths import folders_of
from sdscan.tuples import NamedTuple

REVISION = "revision"  # the name of a commit's files, for which the disk never stands in


class Listing(NamedTuple):
    paths: Collection[str]
    gaps: Mapping[str, str] = {}  # a file or `folder/` whose content is not here, and why


class FileSystem(Protocol):
    """The files at one moment. Paths are relative to `root`, with `/`, in Unicode NFC.

    It can be pickled, for a worker process.
    """

    root: str
    name: str  # tells it from others that stamp the same file differently
    is_work_tree: bool  # whether its saved files are those on disk
    is_saved: bool  # whether all its files are on disk or in git

    @property
    def listing(self) -> Listing: ...

    def stamps(self, paths: Sequence[str]) -> list[Hashable | None]:
        """For each, a value that changes with its content; `None` where only reading can tell."""

    def stamp_ahead(self, paths: Collection[str]) -> None:
        """`stamps` will soon be asked for most of `paths`, and a core is free meanwhile."""

    def size(self, path: str) -> int:
        """About how many bytes a file has, to share out work."""

    def read(self, path: str, most: int | None = None, start: int = 0) -> bytes:
        """A file's bytes, or as many as scanning it takes. Raises `Unreadable`."""

    def has(self, path: str) -> bool:
        """Whether a file can be read here, even one that is not listed."""

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those of `paths` that git ignores, whether or not they exist."""

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        """The files below `folder` that have one of `suffixes`, listed or not."""

    def close(self) -> None:
        """End the processes that it has started."""


def digest(content: bytes) -> str:
    return sha1(content, usedforsecurity=False).hexdigest()


def read_text(files: FileSystem, path: str) -> str:
    """A file that the run cannot do without."""
    return as_text(read_bytes(files, path), path)


def read_bytes(files: FileSystem, path: str) -> bytes:
    with _needing(path):
        return files.read(path)


def as_text(content: bytes, path: str) -> str:
    with _needing(path):
        return Document(content, language_of(path)).text()


@contextmanager
def _needing(path: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise ScanError(f"cannot read {path}: {error}") from error


def gap_at(files: FileSystem, path: str) -> str | None:
    """Why the content of `path` is not here, if it lies in a gap."""
    gaps = files.listing.gaps
    around = (path, *folders_of(path)) if gaps else ()
    return next((gaps[each] for each in around if each in gaps), None)


def unseen(files: FileSystem, paths: Iterable[str]) -> set[str]:
    """Those of `paths` of which the listing can say nothing: ignored, linked or in a gap."""
    listed = files.listing.paths
    hidden = {
        path: gap_at(files, path) or any(f.removesuffix("/") in listed for f in folders_of(path))
        for path in paths
    }
    in_sight = [path for path in hidden if not hidden[path]]
    return hidden.keys() - in_sight | files.ignored(in_sight)
