"""Remembers what the file stage found. Whatever is wrong with it only costs time."""

from __future__ import annotations

import marshal
import os
import sys
import zlib
from collections.abc import Container, Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha1, sha256
from importlib.machinery import PathFinder
from typing import Any, NamedTuple

from sdscan.config.plugins import PACKAGE, built_in_folder, files_below
from sdscan.config.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically
from sdscan.model.findings import Finding

FOLDER = ".sdscan_cache"
_LIBRARIES = (
    "filetype", "pygments", "regex", "tree_sitter", "tree_sitter_gdscript", "tree_sitter_python",
)  # fmt: skip
_MOST_RECENT = 0.1  # of all records
_RULE = Finding._fields.index("rule")


class Record(NamedTuple):
    """One file. It is stored as a plain tuple."""

    signature: object
    digest: str
    done: int  # a bit for each task that has run on this content
    findings: list[tuple[Any, ...]]
    facts: dict[str, bytes]  # by task, the id of what it gathered
    directives: list[tuple[Any, ...]]


_FACTS = Record._fields.index("facts")


class Cache:
    """Records by path. A task is a rule, or a step of the engine; each is invalidated alone.

    So that a run after an edit reads and writes little, there are three files: `all` records, the
    `recent` changes to them, and the bulky `facts`, which are read only if they are asked for.
    """

    def __init__(self, workspace: Workspace, *, enabled: bool = True) -> None:
        self._folder = os.path.join(workspace.root, FOLDER)
        # The index and the work tree know a file by different signatures.
        self._suffix = ".staged" if workspace.staged else ""
        self._enabled = enabled and not os.path.islink(self._folder)
        self._tool = _tool_signature(workspace.root) if enabled else b""
        self._edition = b""  # names one writing of `all`
        self._keys: dict[str, str] = {}  # by task, in the order of their bits
        self.records: dict[str, tuple[Any, ...]] = {}
        if stored := self._read("all", self._tool):
            self._edition, self._keys, self.records = stored
        self._recent: dict[str, tuple[Any, ...]] = {}
        self._recent_facts: dict[bytes, bytes] = {}
        if stored := self._read("recent", self._edition):
            self._recent, self._recent_facts = stored
        self.records |= self._recent
        self.bits: dict[str, int] = {}
        self._changed = self._has_new_keys = False

    def adopt(self, task_keys: Mapping[str, str]) -> list[str]:
        """Give each task its bit. Returns those that are new or changed, and so have no results."""
        changed = [task for task, key in task_keys.items() if self._keys.get(task) != key]
        outdated = self._keys.keys() & changed
        self._keys |= task_keys
        self.bits = {task: 1 << index for index, task in enumerate(self._keys)}
        self._changed = self._has_new_keys = bool(changed)
        if outdated:
            self._forget(outdated)
        return changed

    def _forget(self, tasks: set[str]) -> None:
        kept = ~sum(self.bits[task] for task in tasks)
        for path, (signature, digest, done, findings, facts, directives) in self.records.items():
            findings = [finding for finding in findings if finding[_RULE] not in tasks]
            facts = {task: packed for task, packed in facts.items() if task not in tasks}
            self.records[path] = (signature, digest, done & kept, findings, facts, directives)

    def put(self, path: str, record: tuple[Any, ...]) -> None:
        self.records[path] = self._recent[path] = record
        self._changed = True

    def put_facts(self, packed: bytes) -> bytes:
        self._recent_facts[name := sha1(packed, usedforsecurity=False).digest()[:12]] = packed
        return name

    def get_facts(self, name: bytes) -> bytes | None:
        return self._recent_facts.get(name) or self._older_facts.get(name)

    @cached_property
    def _older_facts(self) -> dict[bytes, bytes]:
        return self._read("facts", self._tool) or {}

    def save(self, existing: Container[str]) -> None:
        if not (self._enabled and self._changed):
            return
        with suppress(ScanError):
            if self._has_new_keys or len(self._recent) > len(self.records) * _MOST_RECENT:
                self._write_all({p: record for p, record in self.records.items() if p in existing})
            self._write("recent", _sealed(self._edition, (self._recent, self._recent_facts)))
        self._changed = self._has_new_keys = False

    def _write_all(self, records: dict[str, tuple[Any, ...]]) -> None:
        names = (name for record in records.values() for name in record[_FACTS].values())
        self._older_facts = {name: packed for name in names if (packed := self.get_facts(name))}
        self._edition, self._recent, self._recent_facts = os.urandom(16), {}, {}
        self._write("facts", _sealed(self._tool, self._older_facts))
        self._write("all", _sealed(self._tool, (self._edition, self._keys, records)))

    def recall(self, name: str, key: str) -> Any:
        """What `remember` last stored under `name`, if it had this `key`."""
        return self._read(name, self._tool + key.encode())

    def remember(self, name: str, key: str, value: object) -> None:
        if self._enabled:
            with suppress(ScanError):
                self._write(name, _sealed(self._tool + key.encode(), value))

    def _read(self, name: str, belongs_to: bytes) -> Any:
        if self._enabled and belongs_to:
            with (
                suppress(OSError),
                open(os.path.join(self._folder, name + self._suffix), "rb", 0) as file,
            ):
                if file.read(len(belongs_to)) == belongs_to:
                    checksum, packed = file.read(4), file.read()
                    if packed and checksum == zlib.crc32(packed).to_bytes(4):
                        return marshal.loads(packed)
        return None

    def _write(self, name: str, content: bytes) -> None:
        if not os.path.lexists(ignore := os.path.join(self._folder, ".gitignore")):
            write_atomically(ignore, b"*\n", durable=False)
        if not os.path.islink(path := os.path.join(self._folder, name + self._suffix)):
            write_atomically(path, content, durable=False)


def _sealed(belongs_to: bytes, value: Any) -> bytes:
    packed = marshal.dumps(value)
    return belongs_to + zlib.crc32(packed).to_bytes(4) + packed


def _tool_signature(root: str) -> bytes:
    """Changes with any file of sdscan, any library that shapes results, Python, or the project."""
    libraries = (PathFinder.find_spec(name) for name in _LIBRARIES)
    paths = list(dict.fromkeys([*files_below(PACKAGE), *files_below(built_in_folder())]))
    paths += [spec.origin for spec in libraries if spec and spec.origin]
    stamps = [(s.st_mtime_ns, s.st_ctime_ns, s.st_size) for s in map(os.stat, paths)]
    return sha256(repr((sys.version, root, stamps)).encode()).digest()
