"""What the engine asks of a project's files, wherever they are kept."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Protocol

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

    def ignoring_stamp(self) -> str:
        """It changes whenever `ignored` could answer otherwise. It is empty if nothing can tell."""

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        """The files below `folder` that have one of `suffixes`, listed or not."""

    def close(self) -> None:
        """End the processes that it has started."""
