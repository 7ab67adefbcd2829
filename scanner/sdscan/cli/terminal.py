"""What every command does at a terminal: messages, colour, and a scanner with a progress bar."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TextIO, TypeVar

from sdscan.engine.oversight import Oversight
from sdscan.engine.scanner import Scanner
from sdscan.model.request import Request
from sdscan.printable import printable

if TYPE_CHECKING:
    from sdscan.engine.workspace import Workspace

T = TypeVar("T")

_QUIET_SECONDS, _REDRAW_SECONDS, _BAR = 0.4, 0.08, 30


def open_scanner(request: Request, *, is_wary: bool = False) -> Scanner:
    oversight = Oversight(ProgressBar(), may_fork=True)
    return Scanner(oversight=oversight, is_wary=is_wary, **request._asdict())


def run_in_project(request: Request, work: Callable[[Workspace], T], *, is_wary: bool = False) -> T:
    with open_scanner(request, is_wary=is_wary) as scanner:
        return scanner.run(work)


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def complain(message: str) -> None:
    for line in message.split("\n"):
        print(f"error: {printable(line)}", file=sys.stderr)


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("FORCE_COLOR"):
        return not os.environ.get("NO_COLOR")
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    return True


class ProgressBar:
    """Shows itself only on a terminal, and only once a scan has taken a while."""

    def __init__(self) -> None:
        self._next = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._width = 0

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            self._draw("")
        elif time.monotonic() >= self._next:
            self._next = time.monotonic() + _REDRAW_SECONDS
            self._draw(f"Scanning [{'#' * (_BAR * done // total):-<{_BAR}}] {done:,}/{total:,}")

    def _draw(self, text: str) -> None:
        if text or self._width:
            print(f"\r{text:<{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
            self._width = len(text)
