"""Writes the fixes that hold, and prunes the baseline."""

from __future__ import annotations

import os
from collections import Counter
from contextlib import closing, suppress
from difflib import diff_bytes, unified_diff

from sdscan.config.location import path_in_project
from sdscan.engine.judgement import focus_of
from sdscan.engine.upkeep import settle
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable
from sdscan.files.atomic import write_atomically
from sdscan.files.disk import Disk
from sdscan.fixes.trial import Mended, mend
from sdscan.model.findings import Finding
from sdscan.model.request import Fixing
from sdscan.tuples import NamedTuple

_NO_LAST_NEWLINE = b"\n\\ No newline at end of file\n"


class Done(NamedTuple):
    counts: Counter[str]  # by rule
    files: list[str]
    dropped: list[Finding]
    left_alone: list[str]  # each a sentence
    diff: bytes = b""
    pruned: str = ""  # the baseline, if it was written


def fix(workspace: Workspace, fixing: Fixing) -> Done:
    root, given = workspace.files.root, workspace.request.paths
    inside = [path for path in given if _is_inside(root, path)]
    if given and not inside:
        return Done(Counter(), [], [], [f"{given[0]} is outside the project"])
    workspace = workspace._replace(request=workspace.request._replace(paths=inside))
    focus = focus_of(workspace)
    mended = mend(workspace, lambda finding: focus.includes(finding.file))
    if fixing.diff:
        return Done(_by_rule(mended, []), sorted(mended.after), mended.dropped, [], _diff(mended))
    with closing(Disk(root)) as disk:
        assert disk.listing  # which tells how the disk spells each path
        refusals = {p: why for p in sorted(mended.after) if (why := _write(disk, p, mended))}
    refusals |= dict.fromkeys(sorted(mended.changed), "changed meanwhile")
    written = sorted(mended.after.keys() - refusals)
    may_prune = written and not fixing.no_prune and workspace.files.has(workspace.config.baseline)
    told = [f"{path} {why}, and was left alone" for path, why in refusals.items()]
    pruned = _prune(workspace) if may_prune else ""
    return Done(_by_rule(mended, list(refusals)), written, mended.dropped, told, b"", pruned)


def _is_inside(root: str, path: str) -> bool:
    """A hook passes every file of a commit, also of a repository that holds more than the game."""
    with suppress(ScanError):
        path_in_project(root, path)
        return True
    return False


def _by_rule(mended: Mended, but: list[str]) -> Counter[str]:
    counts = Counter[str]()
    for (path, rule, _), number in mended.counts.items():
        counts[rule] += number if path not in but else 0
    return +counts


def _write(disk: Disk, path: str, mended: Mended) -> str:
    """Why not, if it does not."""
    try:
        if disk.read(path) != mended.before[path]:
            return "changed meanwhile"
    except Unreadable:
        return "changed meanwhile"
    if not os.stat(disk.location(path)).st_mode & 0o222:
        return "is read-only"
    write_atomically(disk.location(path), mended.after[path])
    return ""


def _prune(workspace: Workspace) -> str:
    with closing(Disk(workspace.files.root)) as disk:
        done, _ = settle(workspace._replace(files=disk), grow=False)
    return done.path if done.written else ""


def _diff(mended: Mended) -> bytes:
    lines: list[bytes] = []
    for path in sorted(mended.after):
        old, new = (each[path].splitlines(keepends=True) for each in (mended.before, mended.after))
        lines += diff_bytes(unified_diff, old, new, f"a/{path}".encode(), f"b/{path}".encode())
    return b"".join(each if each.endswith(b"\n") else each + _NO_LAST_NEWLINE for each in lines)
