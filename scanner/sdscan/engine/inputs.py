"""What a rule's project stage has read, and which of that has changed since."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from sdscan.engine.codec.facts import have_only_moved
from sdscan.engine.codec.records import unpack_ids
from sdscan.engine.records import Records
from sdscan.errors import Unreadable
from sdscan.files.protocol import FileSystem
from sdscan.model.facts import CONTENT, stored_as
from sdscan.model.kinds import language_of
from sdscan.model.records import Cause, FileSet, PackedIds, ProjectRun, Question
from sdscan.model.summaries import changed_members


class Witness:
    """Stands between one rule and the project, and notes what is asked."""

    def __init__(
        self, files: FileSystem, records: Records, answer: Callable[[Question], list[str]]
    ) -> None:
        self._answer = answer
        self._files = files
        self._records = records
        self.reads: dict[str, set[str]] = {}
        self.members: set[str] = set()
        self.answers: dict[Question, Sequence[str]] = {}
        self.unjudged: dict[str, Cause] = {}

    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]:
        paths = list(filter(self._files.listing.paths.__contains__, paths))
        self.reads.setdefault(name, set()).update(paths)
        return self._records.facts(stored_as(name), paths)

    def content(self, path: str) -> bytes:
        if path not in self._files.listing.paths:
            raise Unreadable("there is no such file")
        self.reads.setdefault(CONTENT, set()).add(path)
        return self._files.read(path)

    def ask(self, question: Question) -> Sequence[str]:
        self.answers[question] = self._answer(question)
        return self.answers[question]

    def pass_over(self, paths: Iterable[str], cause: Cause) -> None:
        for path in paths:
            known = self.unjudged.get(path, cause)
            self.unjudged[path] = min(known, cause, key=attrgetter("is_partial"))


class FileSets:
    """A set of a listing's files is kept as one bit for each, so that thousands load at once."""

    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths

    @cached_property
    def _positions(self) -> dict[str, int]:
        return dict(zip(self._paths, range(len(self._paths)), strict=True))

    def of(self, paths: Iterable[str]) -> FileSet:
        digits = bytearray(b"0" * (len(self._paths) + 1))
        for position in map(self._positions.__getitem__, paths):
            digits[-1 - position] = ord("1")
        return int(digits, 2)

    def among(self, paths: Iterable[str], chosen: FileSet) -> list[str]:
        return [path for path in paths if chosen >> self._positions[path] & 1]


class Changes:
    """Since the records were as `seen`."""

    def __init__(self, records: Records, sets: FileSets, seen: Mapping[str, PackedIds]) -> None:
        self._records = records
        self._sets = sets
        self._old_ids = cache(lambda path: unpack_ids(seen[path]))
        self._members = cache(self._changed_members)
        records.ensure(dict.fromkeys(seen.keys() - records.current.keys(), frozenset()))
        current = records.current
        self.touched = [path for path, ids in seen.items() if current[path].facts != ids]

    def read_by(self, run: ProjectRun, *, judges_alone: Container[str]) -> dict[str, list[str]]:
        """By the name of the facts, the files in which they have changed so that it matters."""
        if not self.touched:
            return {}
        stale: dict[str, list[str]] = {}
        reported = {finding.file for finding in run.findings}
        for name, read in run.reads.items():
            stored = stored_as(name)
            for path, now in self._records.facts_ids(
                stored, self._sets.among(self.touched, read)
            ).items():
                if now == (old := self._old_ids(path).get(stored)):
                    continue
                if have_only_moved(old, now):  # that can only move findings
                    matters = (
                        path in reported if language_of(path) in judges_alone else bool(reported)
                    )
                else:
                    matters = name == stored or self._concerns(run, self._members(stored, path))
                if matters:
                    stale.setdefault(name, []).append(path)
        return stale

    def _changed_members(self, name: str, path: str) -> set[str] | None:
        old = self._records.former_facts(name, self._old_ids(path).get(name))
        changed = changed_members(old, self._records.facts(name, [path]).get(path))
        # A rule that has listed all the nodes of a scene has noted the scene's path.
        return None if changed is None else changed | {path}

    def _concerns(self, run: ProjectRun, members: set[str] | None) -> bool:
        return members is None or any(f"\0{name}\0" in run.members for name in members)


def joined(members: Iterable[str]) -> str:
    """For `ProjectRun.members`."""
    return "\0".join(["", *sorted(filter(None, members)), ""])
