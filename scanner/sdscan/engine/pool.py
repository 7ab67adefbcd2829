"""Runs the file stage in other processes, and says which file killed or stalled one."""

from __future__ import annotations

import gc
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from queue import Empty, SimpleQueue

from sdscan.engine.codec.records import pack_outcome, unpack_outcome
from sdscan.engine.file_stage import FileStage
from sdscan.engine.processes import START_SECONDS, Child, Letter, Parent, crash_or_hang
from sdscan.errors import ScanError
from sdscan.model.records import Job, Outcome

_MOST_LOST_WORKERS = 3
_READY = b"ready"


class _Share:
    """A worker goes through its share in order, so it is on the first job that is unanswered."""

    def __init__(self, seconds: int) -> None:
        self.jobs = deque[Job]()
        self.last_batch = 0  # how many jobs it held
        self.has_started = False
        self.deadline = time.monotonic() + max(seconds, START_SECONDS)


class Pool:
    def __init__(self, stage: FileStage, seconds: int, *, may_fork: bool) -> None:
        self._stage = stage
        self._seconds = seconds
        self._may_fork = may_fork
        self._inbox: SimpleQueue[Letter] = SimpleQueue()
        self._batches = deque[list[Job]]()
        self._shares: dict[Child, _Share] = {}
        self._workers: list[Child] = []
        self._lost = 0

    def run(
        self, batches: Iterable[list[Job]], workers: int, try_here: Callable[[Job], Outcome | None]
    ) -> Iterator[tuple[Job, Outcome]]:
        """While no answer waits, the last job is offered to `try_here`, which may decline."""
        self._batches.extend(batches)
        try:
            for _ in range(workers):
                self._start()
            while self._shares:
                yield from self._last_job(try_here) or self._attend()
        finally:
            for worker in self._workers:
                worker.kill()
            for worker in self._workers:
                worker.stop()

    def _last_job(self, try_here: Callable[[Job], Outcome | None]) -> list[tuple[Job, Outcome]]:
        is_free = self._batches and self._inbox.empty()
        if not (is_free and (outcome := try_here(self._batches[-1][-1]))):
            return []
        job = self._batches[-1].pop()
        if not self._batches[-1]:
            self._batches.pop()
        return [(job, outcome)]

    def _start(self) -> None:
        if self._batches:
            work = partial(_work, self._stage)
            worker = Child(work, self._inbox, may_fork=self._may_fork, is_chatty=True)
            self._workers.append(worker)
            self._shares[worker] = _Share(self._seconds)
            self._feed(worker)

    def _feed(self, worker: Child) -> None:
        """A worker gets its next batch when it is on its last one, so that it never waits."""
        share = self._shares[worker]
        if self._batches and len(share.jobs) <= share.last_batch:
            worker.send(batch := self._batches.popleft())
            share.jobs += batch
            share.last_batch = len(batch)

    def _attend(self) -> Iterator[tuple[Job, Outcome]]:
        slowest = min(self._shares, key=lambda worker: self._shares[worker].deadline)
        patience = max(self._shares[slowest].deadline - time.monotonic(), 0)
        try:
            worker, packed = self._inbox.get(timeout=patience)
        except Empty:
            yield self._replace(slowest, crash_or_hang(slowest, self._seconds))
            return
        if not (share := self._shares.get(worker)):
            return
        share.deadline = time.monotonic() + self._seconds
        if not packed:
            yield self._replace(worker, crash_or_hang(worker, None))
        elif not share.has_started:
            share.has_started = True
            self._feed(worker)
        else:
            job = share.jobs.popleft()
            yield job, unpack_outcome(packed, job)
            self._feed(worker)
            if not share.jobs:
                del self._shares[worker]

    def _replace(self, worker: Child, fate: str) -> tuple[Job, Outcome]:
        """Blame the file that a lost worker was on, and give the rest to a new one."""
        share = self._shares.pop(worker)
        if not share.has_started:
            raise ScanError(f"a worker process {fate} before its first file")
        job = share.jobs.popleft()
        message = f"a worker {fate} on {job.path}"
        if self._lost >= _MOST_LOST_WORKERS:
            raise ScanError(f"{message}, and {self._lost} others failed before it")
        self._lost += 1
        if share.jobs:
            self._batches.appendleft(list(share.jobs))
        self._start()
        return job, Outcome.lost(message)


def _work(stage: FileStage, parent: Parent) -> None:
    gc.disable()
    parent.send(_READY)
    while isinstance(batch := parent.receive(), list):
        for job in batch:
            parent.send(pack_outcome(stage.run(job), job))
            gc.collect(0)  # frees the file's model, which is full of cycles, and little else
