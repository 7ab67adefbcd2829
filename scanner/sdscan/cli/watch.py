"""`sdscan check --watch`."""

from __future__ import annotations

import gc
import os
import sys
import time

from watchfiles import DefaultFilter, watch

from sdscan.cli.check import Output, run_check
from sdscan.cli.terminal import wants_colour
from sdscan.config.location import locate
from sdscan.config.request import Request
from sdscan.engine.cache import FOLDER


def run_watch(request: Request, output: Output) -> int:
    root = locate(".", request.config).root
    own = tuple(os.path.realpath(path) for path in (output.output, output.receipt) if path)
    is_source = DefaultFilter(ignore_dirs=(*DefaultFilter.ignore_dirs, FOLDER, ".godot"))
    index = os.path.join(".git", "index")

    def matters(change: object, path: str) -> bool:
        if path.endswith(index):
            return request.staged or request.tracked
        return is_source(change, os.path.relpath(path, root)) and not path.startswith(own)  # type: ignore[arg-type]

    # The first, empty batch comes once the watcher is up, so an edit during the first scan counts.
    batches = watch(root, watch_filter=matters, rust_timeout=200, yield_on_timeout=True)
    for number, changes in enumerate(batches):
        if number and not changes:
            continue
        if sys.stdout.isatty() and wants_colour(sys.stdout):
            print("\x1b[2J\x1b[H", end="")
        run_check(request, output)
        sys.stdout.flush()
        print(
            f"{time.strftime('%X')} Watching for changes. Ctrl-C stops.",
            file=sys.stderr,
            flush=True,
        )
        gc.collect()
    return 0
