"""Ends the process when a plugin hangs in it, since nothing else can stop one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer


@contextmanager
def watchdog(what: str, seconds: int) -> Iterator[None]:
    def give_up() -> None:
        print(f"error: {what} hung for over {seconds} seconds", file=sys.stderr, flush=True)
        os._exit(2)

    timer = Timer(seconds, give_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
