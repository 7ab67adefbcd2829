"""Keeps each file's record up to date, running the file stage only for what is missing."""

from __future__ import annotations

import marshal
import os
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from typing import Any

from sdscan.config.plan import Plan
from sdscan.config.plugins import is_built_in
from sdscan.engine.cache import Cache, Record
from sdscan.engine.file_stage import FileStage, Job, Outcome
from sdscan.errors import Unreadable
from sdscan.files.disk import digest
from sdscan.model.findings import UNREADABLE
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.semantic.project import READ, SUMMARY

Progress = Callable[[int, int], None]

_BYTES_FOR_A_WORKER = 200_000  # less is scanned sooner than a process starts
_COST_OF_A_FILE = 1_000  # in bytes of code
_MOST_WORKERS = 16


class Store:
    def __init__(
        self, plan: Plan, cache: Cache, jobs: int = 0, progress: Progress | None = None
    ) -> None:
        workspace = plan.workspace
        self._tree = workspace.tree
        self._jobs = jobs or min(_cores(), _MOST_WORKERS)
        self._seconds = workspace.config.settings.timeout
        self._progress = progress
        self._foreign = {name for name, rule in plan.rules.items() if not is_built_in(type(rule))}
        self.keys = keys = {READ: "", SUMMARY: ""}
        for name, recipe in plan.recipes.items():
            code = workspace.catalogue.plugin_digest if name in self._foreign else ""
            made_of = (recipe.kind, recipe.settings, recipe.texts, code)
            keys[name] = sha256(ascii(made_of).encode()).hexdigest()
        self.cache = cache
        with workspace.guard_plugins():
            for name in filter(plan.rules.__contains__, cache.adopt(keys)):
                plan.recipes[name].verify(plan.rules[name])
        self._stage = FileStage(
            self._tree, plan.rules, plan.recipes.values(), workspace.catalogue.plugins
        )
        self.bits = self.cache.bits
        self._task_lists: dict[int, list[str]] = {}
        self.records: dict[str, tuple[Any, ...]] = {}  # those known to be current in this run
        self.late: dict[str, set[str]] = {}  # by task, the files for which it was asked afterwards
        self._planned: Mapping[str, int] = {}
        self.errors: list[tuple[str, str]] = []
        self.failed: set[str] = set()

    def scan(self, needs: Mapping[str, int]) -> None:
        self._planned = needs
        self._ensure(needs)

    def ensure_late(self, paths_by_task: Mapping[str, Iterable[str]]) -> None:
        needs: dict[str, int] = {}
        for task, paths in paths_by_task.items():
            bit, asked = self.bits[task], self.late.setdefault(task, set())
            for path in paths:
                if not self._planned.get(path, 0) & bit and path not in asked:
                    asked.add(path)
                    needs[path] = needs.get(path, 0) | bit
        self._ensure(needs)

    def _ensure(self, needs: Mapping[str, int]) -> None:
        """Make sure that the tasks whose bits are set have run on each file."""
        jobs, signatures = [], {}
        for path, needed in needs.items():
            record = self.records.get(path)
            if record is None:
                signatures[path] = signature = self._tree.signature(path)
                record = self.cache.records.get(path)
                if record and (signature is None or signature != record[0]):
                    record = self._confirm(path, Record._make(record), signature)
            if record is None:
                jobs.append(Job(path, self._tasks(needed)))
                continue
            self.records[path] = record
            if (missing := needed & ~record[2]) and path not in self.failed:
                jobs.append(
                    Job(path, self._tasks(needed | record[2]), record[1], self._tasks(missing))
                )
        for number, (job, outcome) in enumerate(self._run(jobs) if jobs else (), 1):
            self._keep(job, outcome, signatures.get(job.path))
            if self._progress:
                self._progress(number, len(jobs))

    def _confirm(self, path: str, record: Record, signature: object) -> tuple[Any, ...] | None:
        """The record, if the content is the same after all."""
        try:
            if digest(self._tree.read(path)) != record.digest:
                return None
        except Unreadable:
            return None
        if signature is not None:
            self.cache.put(path, (signature, *record[1:]))
        return self.cache.records[path]

    def _tasks(self, mask: int) -> list[str]:
        if mask not in self._task_lists:
            self._task_lists[mask] = [task for task in self.keys if mask & self.bits[task]]
        return self._task_lists[mask]

    def _run(self, jobs: list[Job]) -> Iterable[tuple[Job, Outcome]]:
        cost = {job.path: self._cost(job.path) for job in jobs}
        wanted = sum(cost.values()) // _BYTES_FOR_A_WORKER
        # A plugin can hang or take the process down, and someone must be left to say where.
        if not wanted and not any(self._foreign.intersection(job.tasks) for job in jobs):
            return ((job, self._stage.run(job)) for job in jobs)
        from sdscan.engine.workers import run_in_workers

        jobs.sort(key=lambda job: -cost[job.path])
        count = max(min(wanted, self._jobs, len(jobs)), 1)
        return run_in_workers(self._stage, jobs, count, self._seconds)

    def _cost(self, path: str) -> int:
        language = language_of(path)
        size = 0 if language == "asset" else self._tree.size(path)
        return _COST_OF_A_FILE + (size if language in SCRIPTS else size // 20)

    def _keep(self, job: Job, outcome: Outcome, signature: object) -> None:
        done = sum(map(self.bits.__getitem__, outcome.done))
        facts = {task: self.cache.put_facts(packed) for task, packed in outcome.facts.items()}
        record = Record(
            signature, outcome.digest, done, outcome.findings, facts, outcome.directives
        )
        if job.known_digest and outcome.digest == job.known_digest:
            known = Record._make(self.records[job.path])
            repeated = {f for f in known.findings if f[6] == UNREADABLE}
            record = known._replace(
                done=known.done | done,
                findings=known.findings + [f for f in outcome.findings if f not in repeated],
                facts=known.facts | facts,
                directives=known.directives + outcome.directives,
            )
        self.records[job.path] = tuple(record)
        if outcome.errors:
            self.errors += outcome.errors
            self.failed.add(job.path)
        elif outcome.digest and job.path not in self.failed:
            self.cache.put(job.path, tuple(record))

    def facts(self, task: str, paths: Iterable[str]) -> dict[str, Any]:
        """What `task` gathered in each of `paths` that has anything."""
        self.ensure_late({task: (paths := list(paths))})
        packed = self._packed_facts(task, paths)
        if lost := [path for path, facts in packed.items() if facts is None]:
            needs = {path: self.records.pop(path)[2] for path in lost}
            for path in lost:
                self.cache.records.pop(path, None)
            self._ensure(needs)
            packed = self._packed_facts(task, paths)
        return {path: marshal.loads(facts) for path, facts in packed.items() if facts}

    def _packed_facts(self, task: str, paths: list[str]) -> dict[str, bytes | None]:
        records, fetch = self.records, self.cache.get_facts
        return {path: fetch(name) for path in paths if (name := records[path][4].get(task))}

    def fact_digests(self) -> dict[str, str]:
        """For each task, a digest of all that it gathered in this run's files."""
        gathered: dict[str, list[tuple[str, bytes]]] = {task: [] for task in self.bits}
        for path, record in self.records.items():
            for task, name in record[4].items():
                gathered[task].append((path, name))
        return {task: digest(marshal.dumps(sorted(names), 2)) for task, names in gathered.items()}

    def save(self) -> None:
        self.cache.save(self._tree.files)


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
