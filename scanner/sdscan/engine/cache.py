"""Remembers what earlier runs found. Whatever is wrong with it only costs time."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import compress
from typing import Any, Generic, TypeVar, cast

from sdscan.engine.cache_folder import CacheFolder, Stored, key_digest
from sdscan.engine.codec.ids import all_ids, without_ids
from sdscan.engine.codec.records import (
    Shelf,
    pack_findings,
    pack_shelf,
    unpack_findings,
    unpack_shelf,
)
from sdscan.files.protocol import FileSystem
from sdscan.model.facts import shared_by
from sdscan.model.records import FactsId, Record
from sdscan.model.table import RecordTable
from sdscan.tuples import NamedTuple

T = TypeVar("T")

_MOST_RECENT = 0.1  # of all records
_FEWEST_PILED = 10
_FACTS_PER_FILE = 8


class Memo(NamedTuple, Generic[T]):
    """A kind of value of which the cache keeps the latest."""

    name: str
    pack: Callable[[T], bytes]
    unpack: Callable[[bytes], T]


class Cache:
    """Records by path, in memory and on disk. Each task is invalidated alone.

    So that a run after an edit reads and writes little, there are three files: `all` records, the
    `recent` changes to them, and the bulky `facts`, which are read only if they are asked for.
    """

    def __init__(self, folder: CacheFolder) -> None:
        self._folder = folder
        self._memos: dict[str, tuple[bytes, object]] = {}
        self._unwritten: dict[str, Callable[[], Stored]] = {}
        self._is_changed = self._has_new_keys = self._is_gathered = False
        self._is_borrowed = folder.borrow()

    def _load(self, name: str) -> Shelf:
        stored = self._folder.read(name)
        return unpack_shelf(stored.packed) if stored else Shelf.empty()

    @cached_property
    def _all(self) -> Shelf:
        return self._load("all")

    @cached_property
    def _recent(self) -> Shelf:
        recent, edition = self._load("recent"), self._all.edition
        return recent if edition and recent.edition == edition else Shelf.empty(edition)

    @cached_property
    def _older_facts(self) -> dict[FactsId, bytes]:
        return self._load("facts").packed_facts

    @cached_property
    def records(self) -> RecordTable:
        records = self._all.records.copy()
        for path, record in self._recent.records.items():
            records[path] = record
        if self._is_borrowed:  # what a plugin has read there may be otherwise here
            self._has_new_keys = True
            for path in list(compress(records, *records.columns(records, "inputs"))):
                records.discard(path)
        return records

    def unknown_tasks(self, task_keys: Mapping[str, str]) -> list[str]:
        """Those that are new or changed, and so have no results."""
        return [task for task, key in task_keys.items() if self._all.task_keys.get(task) != key]

    def adopt(self, task_keys: Mapping[str, str]) -> None:
        known, changed = self._all.task_keys, self.unknown_tasks(task_keys)
        if outdated := known.keys() & changed:
            self._forget(outdated)
        known.update(task_keys)
        if changed:
            self._is_changed = self._has_new_keys = True

    def _forget(self, tasks: set[str]) -> None:
        facts = [*tasks, *map(shared_by, tasks)]
        left = {done: done - tasks for done in {record.done for record in self.records.values()}}
        for path, record in list(self.records.items()):
            if left[record.done] != record.done:
                findings = unpack_findings(record.findings)
                kept = [found for found in findings if found.rule not in tasks]
                self.records[path] = record._replace(
                    done=left[record.done],
                    findings=record.findings if kept == findings else pack_findings(kept),
                    facts=without_ids(record.facts, facts),
                    declined=tuple((t, why) for t, why in record.declined if t not in tasks),
                )

    def put(self, path: str, record: Record) -> None:
        self.records[path] = self._recent.records[path] = record
        self._is_changed = True

    def put_facts(self, packed_facts: Mapping[FactsId, bytes]) -> None:
        self._recent.packed_facts.update(packed_facts)

    def get_facts(self, name: FactsId) -> bytes | None:
        return self._recent.packed_facts.get(name) or self._older_facts.get(name)

    @property
    def is_far_ahead(self) -> bool:
        """Whether it has much that the disk lacks, as after a first scan."""
        return self._has_new_keys

    def save(self, existing: Iterable[str], *, to_disk: bool = True) -> None:
        """What only unsaved text has given is not worth writing."""
        # Editing one file again and again piles up facts, not records.
        most = max(len(self.records) * _MOST_RECENT, _FEWEST_PILED)
        piled_up = max(len(self._recent.records), len(self._recent.packed_facts) // _FACTS_PER_FILE)
        if self._has_new_keys or piled_up > most:
            self._gather(existing)
        if not (to_disk and self._folder.is_enabled):
            return
        while self._unwritten:
            name, pack = self._unwritten.popitem()
            self._folder.write(name, pack())
        if self._is_gathered:
            self._write("facts", Shelf.empty()._replace(packed_facts=self._older_facts))
            self._write("all", self._all)
        if self._is_changed:
            self._write("recent", self._recent)
        self._is_changed = self._is_gathered = False

    def _gather(self, existing: Iterable[str]) -> None:
        """Start a new edition, without what is no longer needed."""
        self.records = self.records.only(existing)
        [ids] = self.records.columns(self.records, "facts")
        names = all_ids(b"".join(ids))
        self._older_facts = {name: packed for name in names if (packed := self.get_facts(name))}
        self._all = Shelf(os.urandom(16), self._all.task_keys, self.records.copy(), {})
        self._recent = Shelf.empty(self._all.edition)
        self._is_changed = self._is_gathered = True
        self._has_new_keys = False

    def _write(self, name: str, shelf: Shelf) -> None:
        self._folder.write(name, Stored(key_digest(""), pack_shelf(shelf)))

    def preload(self, *memos: Memo[Any]) -> None:
        """Read these now, while there is time to spare."""
        for memo in memos:
            if memo.name not in self._memos and (stored := self._folder.read(memo.name)):
                self._memos[memo.name] = stored.key, memo.unpack(stored.packed)

    def recall(self, memo: Memo[T], key: str) -> T | None:
        """What `remember` last stored, if it had this `key`."""
        wanted, latest = key_digest(key), self._memos.get(memo.name)
        if latest and latest[0] == wanted:
            return cast(T, latest[1])
        if not (stored := self._folder.read(memo.name)) or stored.key != wanted:
            return None
        self._memos[memo.name] = wanted, (value := memo.unpack(stored.packed))
        return value

    def remember(self, memo: Memo[T], key: str, value: T) -> None:
        """It is written with the next `save`, so a command that scans nothing leaves no cache."""
        self._memos[memo.name] = key_digest(key), value
        self._unwritten[memo.name] = lambda: Stored(key_digest(key), memo.pack(value))


class Caches:
    """One for each way of seeing the project's files, since each stamps them in its own way."""

    def __init__(self) -> None:
        self._caches: dict[str, Cache] = {}

    def of(self, files: FileSystem, *, on_disk: bool) -> Cache:
        if files.name not in self._caches:
            self._caches[files.name] = Cache(CacheFolder(files.root, files.name, enabled=on_disk))
        return self._caches[files.name]
