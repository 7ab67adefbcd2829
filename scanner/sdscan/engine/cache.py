"""Remembers what the file stage found. Whatever is wrong with it only costs time."""

from __future__ import annotations

import marshal
import os
import sys
import zlib
from collections.abc import Container, Mapping
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import PathFinder
from typing import Any, NamedTuple

from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically
from sdscan.findings import Finding
from sdscan.setup.plugins import PACKAGE, built_in_folder, files_below

FOLDER = ".sdscan_cache"
_LIBRARIES = (
    "filetype", "pygments", "regex", "tree_sitter", "tree_sitter_gdscript", "tree_sitter_python",
)  # fmt: skip
_RULE = Finding._fields.index("rule")


class Record(NamedTuple):
    """One file. It is stored as a plain tuple."""

    signature: object
    digest: str
    done: int  # a bit for each task that has run on this content
    findings: list[tuple[Any, ...]]
    facts: dict[str, bytes]  # by task, and left packed until the project stage asks
    directives: list[tuple[Any, ...]]


class Cache:
    """Records by path. A task is a rule, or a step of the engine; each is invalidated alone."""

    def __init__(self, root: str, task_keys: Mapping[str, str], *, enabled: bool) -> None:
        self._folder = os.path.join(root, FOLDER)
        self._path = os.path.join(self._folder, "files")
        self._enabled = enabled and not os.path.islink(self._folder)
        self._tool = _tool_signature(root) if enabled else b""
        self._keys: dict[str, str] = {}  # in the order of their bits
        self.records: dict[str, tuple[Any, ...]] = {}
        if self._enabled:
            self._load()
        outdated = {task for task, key in task_keys.items() if self._keys.get(task, key) != key}
        self.unproven = [task for task, key in task_keys.items() if self._keys.get(task) != key]
        self._keys.update(task_keys)
        self.bits = {task: 1 << index for index, task in enumerate(self._keys)}
        self.changed = bool(self.unproven)
        if outdated:
            self._forget(outdated)

    def _load(self) -> None:
        with suppress(OSError), open(self._path, "rb") as file:
            checksum = file.read(4)
            if file.read(len(self._tool)) == self._tool:
                packed = file.read()
                if checksum == zlib.crc32(packed).to_bytes(4):
                    self._keys, self.records = marshal.loads(packed)

    def _forget(self, tasks: set[str]) -> None:
        kept = ~sum(self.bits[task] for task in tasks)
        for path, (signature, digest, done, findings, facts, directives) in self.records.items():
            findings = [finding for finding in findings if finding[_RULE] not in tasks]
            facts = {task: packed for task, packed in facts.items() if task not in tasks}
            self.records[path] = (signature, digest, done & kept, findings, facts, directives)

    def save(self, existing: Container[str]) -> None:
        if not (self._enabled and self.changed) or os.path.islink(self._path):
            return
        records = {path: record for path, record in self.records.items() if path in existing}
        packed = marshal.dumps((self._keys, records))
        with suppress(ScanError):
            if not os.path.lexists(ignore := os.path.join(self._folder, ".gitignore")):
                write_atomically(ignore, b"*\n", durable=False)
            content = zlib.crc32(packed).to_bytes(4) + self._tool + packed
            write_atomically(self._path, content, durable=False)
        self.changed = False


def _tool_signature(root: str) -> bytes:
    """Changes with any file of sdscan, any library that shapes results, Python, or the project."""
    libraries = (PathFinder.find_spec(name) for name in _LIBRARIES)
    paths = [*files_below(PACKAGE), *files_below(built_in_folder())]
    paths += [spec.origin for spec in libraries if spec and spec.origin]
    stamps = [(s.st_mtime_ns, s.st_ctime_ns, s.st_size) for s in map(os.stat, paths)]
    return sha256(repr((sys.version, root, stamps)).encode()).digest()
