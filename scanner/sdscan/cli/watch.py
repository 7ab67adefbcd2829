"""`sdscan check --watch`."""

from __future__ import annotations

import gc
import os
import sys
import time
from collections.abc import Callable

import watchfiles

from sdscan.cli.terminal import wants_colour
from sdscan.engine.cache_folder import FOLDER
from sdscan.engine.scanner import Scanner
from sdscan.files.atomic import final_name
from sdscan.model.request import Output, Request

_CLEAR_SCREEN = "\x1b[2J\x1b[H"


def watch(scanner: Scanner, request: Request, output: Output, check: Callable[[], int]) -> int:
    root = scanner.location.root
    own = {os.path.realpath(path) for path in (output.output, output.receipt) if path}
    index = os.path.join(".git", "index")

    def matters(_: watchfiles.Change, path: str) -> bool:
        if path.endswith(index):
            return request.staged or request.tracked
        folders = os.path.relpath(path, root).split(os.sep)
        is_a_tools = not {".git", ".godot", "__pycache__", FOLDER}.isdisjoint(folders)
        return not is_a_tools and final_name(path) not in own

    # The first, empty batch comes once the watcher is up, so an edit during the first scan counts.
    batches = watchfiles.watch(root, watch_filter=matters, rust_timeout=200, yield_on_timeout=True)
    for number, changes in enumerate(batches):
        if number and not changes:
            continue
        if sys.stdout.isatty() and wants_colour(sys.stdout):
            print(_CLEAR_SCREEN, end="")
        check()
        sys.stdout.flush()
        now = time.strftime("%X")
        print(f"{now} Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
        gc.collect()
    return 0
