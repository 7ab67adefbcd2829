"""`sdscan receipt verify`, and where the gate keeps its receipt."""

from __future__ import annotations

import os
from functools import partial
from zlib import crc32

from sdscan.cli.terminal import run_in_project, say
from sdscan.config.location import locate
from sdscan.files.disk import Disk
from sdscan.files.git import Git, prefix_in_repository, top_level
from sdscan.files.reading import read_text
from sdscan.model.request import Request


def usual_receipt(root: str) -> str | None:
    """In the worktree's own git folder, with a name for each project that it holds."""
    if not top_level(root):
        return None
    prefix = os.fsencode(prefix_in_repository(root))
    name = f"sdscan-receipt-{crc32(prefix):08x}.json" if prefix else "sdscan-receipt.json"
    return Git(root).own_path(name)


def run_verify(request: Request, file: str | None) -> int:
    from sdscan.engine.receipt import objections

    if not file:
        file = usual_receipt(locate(".", request.config).root)
        if not (file and os.path.exists(file)):
            say("There is no receipt: `sdscan gate` has not run in this worktree.")
            return 1
    folder, name = os.path.split(os.path.realpath(file))
    text = read_text(Disk(folder), name)
    found = run_in_project(request, partial(objections, text=text, name=file), is_wary=True)
    say(f"The receipt does not hold: {'; '.join(found)}." if found else "The receipt holds.")
    return 1 if found else 0
