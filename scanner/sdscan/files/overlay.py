"""Text that is not saved: an editor's buffers, or a rule's example."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property

from sdscan.errors import Unknowable
from sdscan.files.listing import with_suffix
from sdscan.files.protocol import FileSystem, Listing
from sdscan.model.kinds import language_of
from sdscan.model.limits import bytes_to_read


class Memory:
    """Files that are nowhere else."""

    name = "memory"
    is_work_tree = is_saved = False

    def __init__(self, root: str, contents: Mapping[str, bytes]) -> None:
        self.root = root
        self._contents = dict(contents)

    @cached_property
    def listing(self) -> Listing:
        return Listing(self._contents)

    def stamps(self, paths: Sequence[str]) -> list[Hashable | None]:
        return [None] * len(paths)

    def stamp_ahead(self, paths: Collection[str]) -> None:
        pass

    def size(self, path: str) -> int:
        return len(self._contents[path])

    def read(self, path: str, most: int | None = None, start: int = 0) -> bytes:
        if path not in self._contents:
            raise Unknowable("there is no such file")
        return self._contents[path][start:][: most or bytes_to_read(language_of(path))]

    def has(self, path: str) -> bool:
        return path in self._contents

    def ignored(self, paths: Iterable[str]) -> set[str]:
        return set()

    def ignoring_stamp(self) -> str:
        return ""

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        return sorted(with_suffix(self._contents, folder, suffixes))

    def close(self) -> None:
        pass


class Overlay:
    """Unsaved text on top of other files."""

    def __init__(self, below: FileSystem, contents: Mapping[str, bytes]) -> None:
        self.root = below.root
        self.name = below.name
        self.is_work_tree = below.is_work_tree
        self.is_saved = below.is_saved and not contents
        self._below = below
        self._above = Memory(below.root, contents)

    @cached_property
    def listing(self) -> Listing:
        """A new file counts unless git would ignore it once it is saved."""
        saved = self._below.listing
        new = [path for path in self._above.listing.paths if path not in saved.paths]
        added = sorted(set(new) - self._below.ignored(new))
        return saved._replace(paths=dict.fromkeys([*saved.paths, *added])) if added else saved

    def _holder(self, path: str) -> FileSystem:
        return self._above if self._above.has(path) else self._below

    def stamps(self, paths: Sequence[str]) -> list[Hashable | None]:
        unsaved = self._above.listing.paths
        saved = iter(self._below.stamps([path for path in paths if path not in unsaved]))
        return [None if path in unsaved else next(saved) for path in paths]

    def stamp_ahead(self, paths: Collection[str]) -> None:
        self._below.stamp_ahead(paths)

    def size(self, path: str) -> int:
        return self._holder(path).size(path)

    def read(self, path: str, most: int | None = None, start: int = 0) -> bytes:
        return self._holder(path).read(path, most, start)

    def has(self, path: str) -> bool:
        return self._holder(path).has(path)

    def ignored(self, paths: Iterable[str]) -> set[str]:
        return self._below.ignored(paths)

    def ignoring_stamp(self) -> str:
        return self._below.ignoring_stamp()

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        layers = (self._below, self._above)
        return sorted({path for files in layers for path in files.with_ignored(folder, suffixes)})

    def close(self) -> None:
        self._below.close()
