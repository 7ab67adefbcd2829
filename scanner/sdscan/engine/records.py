"""Keeps each file's record up to date during one run, doing only the work that is missing."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from itertools import product
from operator import attrgetter
from typing import Any

from sdscan.config.plan import Plan
from sdscan.config.plugin_inputs import is_current
from sdscan.engine.codec.facts import unpack
from sdscan.engine.codec.ids import all_ids, id_in, merged_ids
from sdscan.engine.codec.records import Shelf, pack_findings, unpack_findings
from sdscan.engine.workspace import Workspace
from sdscan.errors import Unreadable
from sdscan.files.archives import read_for_scan
from sdscan.files.reading import digest
from sdscan.model.facts import task_behind
from sdscan.model.findings import UNREADABLE
from sdscan.model.records import FactsId, Failure, Job, Outcome, Record, Tasks
from sdscan.model.table import RecordTable


class Records:
    def __init__(self, workspace: Workspace, plan: Plan) -> None:
        self._workspace = workspace
        self._plan = plan
        self._files = workspace.files
        self._cache = workspace.cache
        self._unpacked: dict[FactsId, Any] = {}
        self._shared_tasks: dict[Tasks, Tasks] = {}
        self._is_current = cache(is_current)
        self._missing = cache(Tasks.difference)
        self._runnable = cache(Tasks(plan.task_keys).intersection)
        self._cached = self._cache.records
        self.current = self._cached.empty()
        self.failures: list[Failure] = []
        self.failed: set[str] = set()

    def ensure(self, needs: Mapping[str, Tasks]) -> None:
        """Make sure that these tasks have run on each file as it is now."""
        current, jobs = self.current, []
        unseen = current.lacking(needs)
        stamps = current.take_unchanged(self._cached, unseen, self._files.stamps(unseen))
        for path, stamp in stamps.items():
            if record := self._recall(path, stamp):
                current[path] = record
        for path in current.unfinished(needs):
            if not (record := current.get(path)):
                jobs.append(Job(path, needs[path]))
            elif path not in self.failed:
                tasks = needs[path] | self._runnable(record.done)
                jobs.append(
                    Job(path, tasks, record.digest, self._missing(needs[path], record.done))
                )
        if jobs:
            self._run(jobs, stamps)

    def _recall(self, path: str, stamp: Hashable | None) -> Record | None:
        record = self._cached.get(path)
        if not record or (record.inputs and not all(map(self._is_current, record.inputs))):
            return None
        if stamp is not None and stamp == record.stamp:
            return record
        try:
            if digest(read_for_scan(self._files, path)) != record.digest:
                return None
        except Unreadable:
            return None
        if stamp is not None:
            self._cache.put(path, record := record._replace(stamp=stamp))
        return record

    def _run(self, jobs: list[Job], stamps: Mapping[str, Hashable | None]) -> None:
        from sdscan.engine.scheduler import run_jobs

        progress = self._workspace.oversight.progress
        for number, (job, outcome) in enumerate(run_jobs(self._workspace, self._plan, jobs), 1):
            self._keep(job, outcome, stamps.get(job.path))
            if progress:
                progress(number, len(jobs))

    def _keep(self, job: Job, outcome: Outcome, stamp: Hashable | None) -> None:
        record = outcome.record
        if job.known_digest and record.digest == job.known_digest:
            stamp, record = self.current[job.path].stamp, _merged(self.current[job.path], record)
        done = self._shared_tasks.setdefault(record.done, record.done)  # so that it is stored once
        self.current[job.path] = record = record._replace(done=done, stamp=stamp)
        self._cache.put_facts(outcome.packed_facts)
        if outcome.failures:
            self.failures += outcome.failures
            self.failed.add(job.path)
        elif record.digest and job.path not in self.failed:
            self._cache.put(job.path, record)

    def since(self, before: RecordTable) -> Shelf:
        """The records that are not those of `before`, with their facts."""
        news = self.current.only(self.current.other_than_in(before))
        ids = (name for each in news.values() for name in all_ids(each.facts))
        return Shelf(b"", {}, news, {id_: f for id_ in ids if (f := self._cache.get_facts(id_))})

    def adopt(self, news: Shelf) -> bool:
        """Take what a copy of this process has read, unless it saw a file in another state."""
        pairs = [(path, self.current.get(path), theirs) for path, theirs in news.records.items()]
        if any(ours and ours.digest != theirs.digest for _, ours, theirs in pairs):
            return False
        self._cache.put_facts(news.packed_facts)
        for path, ours, theirs in pairs:
            if path not in self.failed and (not ours or ours.done < theirs.done):
                self.current[path] = theirs
                if theirs.digest and theirs != self._cache.records.get(path):
                    self._cache.put(path, theirs)
        self.ensure({path: theirs.done for path, _, theirs in pairs})
        return all(self.current[path].digest == theirs.digest for path, _, theirs in pairs)

    def facts_ids(self, name: str, paths: Iterable[str]) -> dict[str, FactsId | None]:
        """What stands for the facts called `name` in each of `paths`."""
        task, current, paths = task_behind(name), self.current, list(paths)
        if late := [p for p in paths if p not in current or task not in current[p].done]:
            self.ensure(dict.fromkeys(late, self._plan.late_tasks(task)))
        return {path: id_in(current[path].facts, name) for path in paths}

    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]:
        """The facts called `name`, for each of `paths` that has any."""
        ids = self.facts_ids(name, paths)
        if lost := [path for path, id_ in ids.items() if id_ and not self._cache.get_facts(id_)]:
            self._scan_again(lost)
            ids = self.facts_ids(name, ids)
        for id_ in ids.values():
            if id_ and id_ not in self._unpacked:
                self._unpacked[id_] = unpack(name, self._cache.get_facts(id_) or b"")
        return {path: self._unpacked[id_] for path, id_ in ids.items() if id_}

    def facts_by_id(self, name: str, facts_id: FactsId | None) -> Any:
        """If the cache still has them."""
        packed = self._cache.get_facts(facts_id) if facts_id else None
        return unpack(name, packed) if packed else None

    def _scan_again(self, paths: list[str]) -> None:
        needs = {path: self.current[path].done for path in paths}
        for table, path in product((self.current, self._cached, self._cache.records), paths):
            table.discard(path)
        self.ensure(needs)


def _joined(known: bytes, more: bytes) -> bytes:
    """Any task finds that a file cannot be read."""
    findings = unpack_findings(known)
    repeated = {found for found in findings if found.rule == UNREADABLE}
    findings += [found for found in unpack_findings(more) if found not in repeated]
    return pack_findings(sorted(findings, key=attrgetter("rule")))


def _merged(known: Record, more: Record) -> Record:
    """Two records of one content."""
    return known._replace(
        done=known.done | more.done,
        findings=_joined(known.findings, more.findings) if more.findings else known.findings,
        facts=merged_ids(known.facts, more.facts),
        unread=known.unread or more.unread,
        directives=known.directives + more.directives,
        declined=tuple(dict(known.declined + more.declined).items()),
        inputs=tuple(dict.fromkeys(known.inputs + more.inputs)),
    )
