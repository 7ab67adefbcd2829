"""The one dependency graph: which project files each file needs, and by which line."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from sdscan.model.names import Dependency, Reference
from sdscan.semantic.index import Index


class Graph:
    """`project.graph`: which files depend on which.

    It follows imports, loaded and extended paths, a resource's parts, global names, labels and
    screens.
    """

    def __init__(self, index: Index, file_behind: Callable[[Reference], str | None]) -> None:
        self._index = index
        self._file_behind = file_behind
        self._known: dict[str, list[Dependency]] = {}

    def dependencies(self, paths: Iterable[str]) -> dict[str, list[Dependency]]:
        """Those of each of `paths`, in order. No file depends on itself."""
        paths = list(paths)
        links = self._index.links(missing := [path for path in paths if path not in self._known])
        for path in missing:
            self._known[path] = self._resolved(links.get(path, []))
        return {path: self._known[path] for path in paths}

    def links(self, paths: Iterable[str]) -> list[Reference]:
        """All in these files that may lead to another, whether or not it does."""
        return [link for links in self._index.links(paths).values() for link in links]

    def _resolved(self, links: list[Reference]) -> list[Dependency]:
        once: dict[object, Dependency] = {}
        for link in links:
            if (file := self._file_behind(link)) and file != link.at.file:
                # `from a import b, c` is one dependency, however it is wrapped.
                once.setdefault(
                    (link.at.scope if link.origin == "module" else link.at, file),
                    Dependency(link, file),
                )
        return list(once.values())
