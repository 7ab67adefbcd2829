"""Finds the file of a Python module."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module

from sdscan.model.kinds import language_of
from sdscan.model.paths import folder_of
from sdscan.semantic.listing import Files
from sdscan.tuples import NamedTuple

# Harmless to import, so these can be asked what `from module import *` brings.
ASKABLE = frozenset(
    "collections datetime functools glob io itertools json math operator os os.path pathlib "
    "random re secrets shutil socket string subprocess sys tempfile time typing uuid".split()
)


class InModule(NamedTuple):
    file: str
    rest: str  # what is left of the dotted name


def exports(module: str) -> Sequence[str]:
    imported = import_module(module)
    return getattr(imported, "__all__", None) or dir(imported)


def module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


class Modules:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._found: dict[tuple[str, str, str], InModule | None] = {}

    def find(self, origin: str, name: str) -> InModule | None:
        """The project's module that a dotted name lies in, as seen from the file `origin`."""
        if (key := (folder_of(origin), language_of(origin), name)) not in self._found:
            self._found[key] = next(self._candidates(origin, name), None)
        return self._found[key]

    def _candidates(self, origin: str, name: str) -> Iterator[InModule]:
        words = name.lstrip(".").split(".")
        for folder in self._search_path(origin, name):
            for size in range(len(words), 0, -1):
                stem = posixpath.join(folder, *words[:size]).rstrip("/")
                for path in (posixpath.join(stem, "__init__.py"), f"{stem}.py"):
                    if path in self._files:
                        yield InModule(path, ".".join(words[size:]))
            if name.startswith(".") and self._is_package(folder):
                yield InModule(posixpath.join(folder, "__init__.py"), ".".join(words))

    def _search_path(self, origin: str, name: str) -> Iterator[str]:
        folders = [posixpath.dirname(origin)]
        while folders[-1]:
            folders.append(posixpath.dirname(folders[-1]))
        head = name.partition(".")[0]
        if dots := len(name) - len(name.lstrip(".")):
            yield from folders[dots - 1 : dots]
        elif head in sys.stdlib_module_names:
            # Only a module beside a script hides the standard library's.
            is_script = language_of(origin) == "python" and not self._is_package(folders[0])
            if is_script:
                yield folders[0]
        elif head != "renpy" or language_of(origin) != "renpy":
            yield from folders
            yield from (posixpath.join(folder, "python-packages") for folder in folders)
            yield from self._package_homes.get(head, ())

    def _is_package(self, folder: str) -> bool:
        return posixpath.join(folder, "__init__.py") in self._files

    @cached_property
    def _package_homes(self) -> dict[str, list[str]]:
        """The folders that hold a top-level package of each name, as `src/` does."""
        homes: dict[str, list[str]] = {}
        for path in self._files.of_kinds("python"):
            if path.endswith("/__init__.py"):
                home, package = posixpath.split(posixpath.dirname(path))
                if not self._is_package(home):
                    homes.setdefault(package, []).append(home)
        return homes
