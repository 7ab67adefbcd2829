"""Python's names across files: modules, re-exports, star imports and Ren'Py's store."""

from __future__ import annotations

import builtins
import posixpath
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from sdscan.languages.structure import Reference
from sdscan.model.kinds import language_of
from sdscan.semantic.meaning import Meaning

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

_LONGEST_CHAIN = 16
_NOTHING: tuple[dict[str, str], list[str]] = ({}, [])  # the summary of an unreadable module
# Harmless to import, so these can be asked what `from module import *` brings.
_ASKABLE = frozenset(
    "collections datetime functools glob io itertools json math operator os os.path pathlib "
    "random re secrets shutil socket string subprocess sys tempfile time typing uuid".split()
)
_WELL_KNOWN = frozenset({*sys.stdlib_module_names, *dir(builtins), "numpy", "renpy"})


class Modules:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._found: dict[tuple[str, str], tuple[str | None, str]] = {}

    def resolve(self, reference: Reference) -> Meaning:
        path, name = reference.at.file, reference.name
        if reference.origin == "import":
            return self._imported(path, name, reference.namespace)
        if reference.origin == "defined":
            module = path.rpartition(".")[0].replace("/", ".")
            spellings = (f"{module}.{name}", f"{module.rpartition('.')[2]}.{name}")
            return Meaning(name, "project", spellings, None, "", path)
        if reference.origin == "variable":
            return _variable(name, reference.target)
        if language_of(path) == "renpy":
            return self._in_store(path, name, reference.namespace)
        summary = self._project.summary(path)
        star = self._through_stars(path, name, summary[1] if summary else (), guess=True)
        return star or _external(name)

    def _in_store(self, path: str, name: str, store: str, depth: int = 0) -> Meaning:
        names, stars = self._project.renpy.store(self._project.renpy.game_of(path))
        for prefix in ("renpy.store.", "store."):
            if name.startswith(prefix):
                name, store = name[len(prefix) :], ""
        full = f"{store}.{name}" if store else name
        parts = full.split(".")
        for size in range(len(parts), store.count(".") + bool(store), -1):
            key = ".".join(parts[:size]).rstrip("()[]")
            if key in names:
                origin, target = names[key]
                if target and depth < _LONGEST_CHAIN:
                    return self._imported(origin, target + full[len(key) :], "", depth + 1)
                own = self._project.summary(path)
                origin = path if own and own[0].get(key) == "" else origin
                shadows = key.rpartition(".")[2] in _WELL_KNOWN
                return Meaning(full, "project", () if shadows else (full,), origin, "", origin)
        return self._through_stars(path, name, stars.get(store, ()), guess=False) or _external(name)

    def _imported(self, origin: str, name: str, store: str, depth: int = 0) -> Meaning:
        if language_of(origin) == "renpy" and name.startswith(("store.", "renpy.store.")):
            return self._in_store(origin, name, store, depth)
        path, rest = self.find(origin, name)
        if path is None:
            return _external(name)
        dotted = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        spellings = (name.lstrip("."), f"{dotted}.{rest}".rstrip("."))
        word = rest.partition(".")[0].rstrip("()[]")
        names, stars = self._project.summary(path) or _NOTHING
        further = None
        if depth < _LONGEST_CHAIN and names.get(word):
            further = self._imported(path, names[word] + rest[len(word) :], "", depth + 1)
        elif depth < _LONGEST_CHAIN and word and word not in names:
            further = self._through_stars(path, rest, stars, guess=False, depth=depth + 1)
        if further:
            return further._replace(spellings=spellings + further.spellings, file=path)
        return Meaning(spellings[1], "project", spellings, path, "", path)

    def _through_stars(
        self, origin: str, name: str, stars: Sequence[str], *, guess: bool, depth: int = 0
    ) -> Meaning | None:
        word = name.partition(".")[0].rstrip("()[]")
        unknown = []
        for module in reversed(stars):
            path = self.find(origin, module)[0]
            full = module + name if module.endswith(".") else f"{module}.{name}"
            if path:
                names, further = self._project.summary(path) or _NOTHING
                if word in names:
                    return self._imported(origin, full, "", depth + 1)
                if depth < _LONGEST_CHAIN // 4 and (
                    found := self._through_stars(path, name, further, guess=False, depth=depth + 1)
                ):
                    return found
            elif module not in _ASKABLE:
                unknown.append(full)
            elif word in _exports(module):
                return _external(full)
        only_source = guess and len(unknown) == 1 and not hasattr(builtins, word)
        return _external(unknown[0]) if only_source else None

    def find(self, origin: str, name: str) -> tuple[str | None, str]:
        """The project's module that `name` lies in as seen from `origin`, and the rest of it."""
        key = (origin[: origin.rfind("/") + 1] + language_of(origin), name)
        if key not in self._found:
            parts = name.lstrip(".").split(".")
            modules = (
                (path, ".".join(parts[size:]))
                for folder in self._search_path(origin, name)
                for size in range(len(parts), -name.startswith("."), -1)
                for stem in [posixpath.join(folder, *parts[:size]).rstrip("/")]
                for path in (f"{stem}/__init__.py".lstrip("/"), f"{stem}.py")
                if path in self._project.files and (size or path.endswith("__init__.py"))
            )
            self._found[key] = next(modules, (None, name))
        return self._found[key]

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
            yield from folders[:is_script]
        elif head != "renpy" or language_of(origin) != "renpy":
            yield from folders
            yield from (posixpath.join(folder, "python-packages") for folder in folders)
            yield from self._package_homes.get(head, ())

    def _is_package(self, folder: str) -> bool:
        return posixpath.join(folder, "__init__.py") in self._project.files

    @cached_property
    def _package_homes(self) -> dict[str, list[str]]:
        """The folders that hold a top-level package of each name, as `src/` does."""
        homes: dict[str, list[str]] = {}
        for path in self._project.files_in("python"):
            if path.endswith("/__init__.py"):
                home, package = posixpath.split(posixpath.dirname(path))
                if not self._is_package(home):
                    homes.setdefault(package, []).append(home)
        return homes


def _external(name: str) -> Meaning:
    name = name.removeprefix("builtins.").replace("renpy.exports.", "renpy.")
    return Meaning(name, "external", (name,))


def _variable(name: str, kind: str) -> Meaning:
    """`save_handle.save` may be banned by the variable's name, unless that hides a module."""
    _, dot, rest = name.partition(".")
    plain = name.removeprefix("self.")
    spellings = [plain] if "." in plain and plain.partition(".")[0] not in _WELL_KNOWN else []
    if kind and dot:
        spellings += [f"{kind}.{rest}", f"{kind.rpartition('.')[2]}.{rest}"]
    return Meaning(name, "variable", tuple(spellings), None, kind if "." not in rest else "")


def _exports(module: str) -> Sequence[str]:
    imported = import_module(module)
    return getattr(imported, "__all__", None) or dir(imported)
