"""Runs the file stage in other processes, and says which file killed or stalled one."""

from __future__ import annotations

import gc
import marshal
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection, wait
from types import ModuleType

from sdscan.engine.file_stage import FileStage, Job, Outcome
from sdscan.errors import ScanError

_MOST_LOST_WORKERS = 3
_START_SECONDS = 60


class _Worker:
    """Works through its share in order, so the first unanswered job is the one that it is on."""

    def __init__(self, stage: FileStage, jobs: Sequence[Job], seconds: int) -> None:
        self.jobs = deque(jobs)
        self.started = False
        self.failure = ""
        self._seconds = seconds
        self.deadline = time.monotonic() + max(seconds, _START_SECONDS)
        self.answers, sending = multiprocessing.Pipe(duplex=False)
        self.process = multiprocessing.Process(target=_work, args=(stage, list(jobs), sending))
        # Otherwise `spawn` runs the caller's script again, and few gate scripts have a guard.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self.process.start()
        except OSError as error:
            raise ScanError(f"cannot start a worker process: {error.strerror}") from error
        finally:
            sys.modules["__main__"] = main
            sending.close()

    def attend(self, *, is_ready: bool) -> list[tuple[Job, Outcome]]:
        """Take its next answer, or note why there will be none."""
        if not is_ready:
            if time.monotonic() > self.deadline:
                self.failure = f"hung for over {self._seconds} seconds (see `timeout`)"
            return []
        try:
            answer = self.answers.recv_bytes()
        except (EOFError, OSError):
            self.process.join(1)
            self.failure = f"crashed with exit code {self.process.exitcode}"
            return []
        self.started, self.deadline = True, time.monotonic() + self._seconds
        return [(self.jobs.popleft(), Outcome._make(marshal.loads(answer)))] if answer else []

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.answers.close()


def run_in_workers(
    stage: FileStage, jobs: Sequence[Job], count: int, seconds: int
) -> Iterator[tuple[Job, Outcome]]:
    """`jobs` are sorted by size, so dealing them out in turn gives even shares."""
    workers: list[_Worker] = []
    lost = 0
    try:
        workers.extend(_Worker(stage, jobs[index::count], seconds) for index in range(count))
        while workers:
            ready = wait([worker.answers for worker in workers], timeout=0.5)
            for worker in list(workers):
                yield from worker.attend(is_ready=worker.answers in ready)
                if worker.failure or not worker.jobs:
                    worker.stop()
                    workers.remove(worker)
                if worker.failure:
                    lost += 1
                    yield _blame(worker, lost)
                    workers += [_Worker(stage, worker.jobs, seconds)] if worker.jobs else []
    finally:
        for worker in workers:
            worker.stop()


def _blame(worker: _Worker, lost: int) -> tuple[Job, Outcome]:
    if not worker.started:
        raise ScanError(f"a worker process {worker.failure} before its first file")
    job = worker.jobs.popleft()
    message = f"a worker {worker.failure} on {job.path}"
    if lost > _MOST_LOST_WORKERS:
        raise ScanError(f"{message}, and {lost - 1} others failed before it")
    return job, Outcome("", [], [], {}, [], [("", message)])


def _work(stage: FileStage, jobs: list[Job], answers: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.freeze()
    gc.disable()
    answers.send_bytes(b"")
    for job in jobs:
        answers.send_bytes(marshal.dumps(tuple(stage.run(job))))
        gc.collect(0)  # frees the file's model, which is full of cycles, and looks at little else


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
