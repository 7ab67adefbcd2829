"""Stands between one rule's project stage and the project, and notes what the rule asks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from sdscan.engine.records import Records
from sdscan.errors import Unreadable
from sdscan.files.protocol import FileSystem
from sdscan.model.facts import CONTENT, PATHS, stored_as
from sdscan.model.runs import Cause, Question, Sweep


class Witness:
    def __init__(
        self, files: FileSystem, records: Records, answer: Callable[[Question], list[str]]
    ) -> None:
        self._answer = answer
        self._files = files
        self._listed = files.listing.paths
        self._records = records
        self.reads: defaultdict[str, set[str]] = defaultdict(set)
        self.words: defaultdict[str, set[str]] = defaultdict(set)
        self.sweeps: set[Sweep] = set()
        self.answers: dict[Question, Sequence[str]] = {}
        self.unjudged: dict[str, Cause] = {}

    def has(self, path: str) -> bool:
        if path in self._listed:
            self.reads[PATHS].add(path)
            return True
        self.words[PATHS].add(path.casefold())
        return False

    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]:
        listed = [path for path in paths if path in self._listed or self.has(path)]
        self.reads[name].update(listed)
        return self._records.facts(stored_as(name), listed)

    def content(self, path: str) -> bytes:
        if not self.has(path):
            raise Unreadable("there is no such file")
        self.reads[CONTENT].add(path)
        return self._files.read(path)

    def ask(self, question: Question) -> Sequence[str]:
        self.answers[question] = self._answer(question)
        return self.answers[question]

    def pass_over(self, paths: Iterable[str], cause: Cause) -> None:
        for path in paths:
            known = self.unjudged.get(path, cause)
            self.unjudged[path] = min(known, cause, key=attrgetter("is_partial"))
