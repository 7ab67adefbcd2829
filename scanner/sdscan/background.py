"""Work on a spare core, in a copy of this process. It only saves time, and may fail."""

from __future__ import annotations

import marshal
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, NoReturn, TypeVar, cast

T = TypeVar("T")

CAN_FORK = sys.platform == "linux"  # on macOS, system libraries do not survive it
MOST_TICKETS = 256


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Background(Generic[T]):
    """`work` must give plain data within `seconds`, and change nothing outside its process."""

    def __init__(self, work: Callable[[], T], seconds: int) -> None:
        self._pid = 0
        reading, writing = os.pipe()
        self._answer = os.fdopen(reading, "rb", buffering=0)
        try:
            if sys.platform == "linux":
                self._pid = os.fork()
                if not self._pid:
                    self._answer.close()
                    _serve(work, seconds, writing)
        except OSError:
            pass
        finally:
            os.close(writing)

    def result(self) -> T | None:
        """`None` if anything went wrong. The caller then does the work, and meets the fault."""
        try:
            return cast(T, marshal.loads(self._answer.readall()))
        except EOFError:
            return None

    def close(self) -> None:
        self._answer.close()
        if self._pid and sys.platform == "linux":
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
            self._pid = 0


def _serve(work: Callable[[], Any], seconds: int, writing: int) -> NoReturn:
    try:
        if sys.platform == "linux":
            signal.alarm(seconds)
        with open(writing, "wb") as answer:
            answer.write(marshal.dumps(work()))
    finally:
        os._exit(0)


@contextmanager
def tickets(count: int) -> Iterator[Iterator[int]]:
    """The numbers below `count`. Each goes to whichever copy of this process asks first."""
    reading, writing = os.pipe()
    with open(reading, "rb", buffering=0) as roll:
        with open(writing, "wb") as printer:
            printer.write(bytes(range(count)))
        yield map(ord, iter(lambda: roll.read(1), b""))
