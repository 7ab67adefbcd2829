"""Notes what plugins read besides their own files. It changes the process, so only workers do."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from hashlib import file_digest, sha256
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
)
from types import CodeType

from sdscan.model.records import Input

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_EVENTS = frozenset({"open", "os.listdir", "os.scandir"})


def is_current(noted: Input) -> bool:
    return _digest(noted.location) == noted.digest


class Inputs:
    """Every helper module and data file, whenever and from wherever a plugin opens it."""

    def __init__(self) -> None:
        self.seen: tuple[Input, ...] = ()
        self._locations: set[str] = set()
        self._own_code: tuple[str, ...] = ()
        self._libraries: tuple[str, ...] = ()
        self._covered: tuple[str, ...] = ()

    def watch(self, own_rules: str, covered: tuple[str, ...]) -> None:
        """`covered` are the files and folders that the plugins' digest stands for."""
        self._own_code = (PACKAGE + os.sep, own_rules + os.sep)
        libraries = (os.path.dirname(os.__file__), *_installed_folders())
        self._libraries = (*self._own_code, *(folder + os.sep for folder in libraries))
        self._covered = (*self._libraries, *(location + os.sep for location in covered))
        sys.path_hooks.insert(0, self._finder)
        sys.path_importer_cache.clear()
        sys.addaudithook(self._audit)

    def _finder(self, folder: str) -> FileFinder:
        if (os.path.abspath(folder) + os.sep).startswith(self._libraries):
            raise ImportError("installed code is left to Python")
        if not os.path.isdir(folder or "."):
            raise ImportError("only folders are searched")
        extensions = (ExtensionFileLoader, EXTENSION_SUFFIXES)
        return FileFinder(folder, extensions, (_SourceOnlyLoader, [".py"]))

    def _audit(self, event: str, arguments: tuple[object, ...]) -> None:
        if event not in _EVENTS:
            return
        caller = sys._getframe(1).f_code.co_filename
        if event == "open":
            target, _, flags = arguments
            is_read = isinstance(flags, int) and not flags & (os.O_WRONLY | os.O_RDWR)
        else:
            [target], is_read = arguments, "importlib" not in caller
        is_path = isinstance(target, str | bytes | os.PathLike)
        if is_read and is_path and not caller.startswith(self._own_code):
            self._note(os.path.abspath(os.fsdecode(target)))  # type: ignore[arg-type]

    def _note(self, location: str) -> None:
        if location not in self._locations and not (location + os.sep).startswith(self._covered):
            self._locations.add(location)
            self.seen += (Input(location, _digest(location)),)


def _installed_folders() -> list[str]:
    return [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]


def installed_stamps() -> list[int]:
    """Changes when a package, which a plugin may use, is installed or removed."""
    return [os.stat(folder).st_mtime_ns for folder in _installed_folders() if os.path.isdir(folder)]


def _digest(location: str) -> str:
    with suppress(OSError):
        if os.path.isdir(location):
            return sha256(ascii(sorted(os.listdir(location))).encode()).hexdigest()
        if os.path.isfile(location):
            with open(location, "rb") as file:
                return file_digest(file, sha256).hexdigest()
    return ""


class _SourceOnlyLoader(SourceFileLoader):
    """Bytecode is trusted by size and time, so it can hide an edit. It also litters the project."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
