"""Changes the baseline file: `accept` and `prune`."""

from __future__ import annotations

import os
from typing import NamedTuple

from sdscan.baseline.diff import Change, diff
from sdscan.baseline.entry import Baseline, total
from sdscan.baseline.file_format import NeedsMerge, render
from sdscan.baseline.merge import merge
from sdscan.baseline.update import Leeway, update
from sdscan.config.selection import is_selected
from sdscan.engine.history import baseline_at
from sdscan.engine.judgement import judge, read_baseline
from sdscan.engine.verdict import result_of
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically
from sdscan.files.protocol import gap_at, read_text
from sdscan.model.findings import Finding, Key


class Upkeep(NamedTuple):
    path: str
    written: bool
    merged: bool
    changes: list[Change]
    total: int
    outstanding: list[Finding]  # regressions that are still not in the baseline


def settle(workspace: Workspace, *, grow: bool, forget: bool = False) -> Upkeep:
    path = workspace.config.baseline
    old, merged = _read(workspace, may_merge=not grow)
    judgement = judge(workspace, old)
    result = result_of(judgement)
    if result.errors:
        raise ScanError("\n".join([*result.errors, "the baseline was left as it was"]))

    def selected(key: Key) -> bool:
        return judgement.focus.includes(key.file) and is_selected(
            key.rule, judgement.scan.plan.chosen
        )

    def is_unseen(key: Key) -> bool:
        return key.file in judgement.scan.unread or bool(gap_at(workspace.files, key.file))

    keeps = (lambda key, _: is_unseen(key)) if forget else judgement.keeps
    new = update(old, judgement.comparison, judgement.scan.evidence, Leeway(grow, selected, keeps))
    if forget:
        found = {finding.key for finding in judgement.scan.findings}
        new = {
            k: entry for k, entry in new.items() if k in found or is_unseen(k) or not selected(k)
        }
    written = new != old or merged or (grow and not workspace.files.has(path))
    if written:
        _write(workspace, new)
    left = (judged.finding for judged in result.regressions)
    return Upkeep(
        path,
        written,
        merged,
        list(diff(old, new, judgement.scan.evidence.fingerprint)) if written else [],
        total(new),
        [f for f in left if selected(f.key) and not (grow and f.can_be_accepted)],
    )


def _read(workspace: Workspace, *, may_merge: bool) -> tuple[Baseline, bool]:
    try:
        return read_baseline(workspace), False
    except NeedsMerge:
        if not may_merge:
            raise
    path = workspace.config.baseline
    return merge(read_text(workspace.files, path), path, baseline_at(workspace, ":1")), True


def _write(workspace: Workspace, baseline: Baseline) -> None:
    files, path = workspace.files, workspace.config.baseline
    # Keep the line ends that the checkout has, or every line would show as changed.
    newline = "\r\n" if files.has(path) and b"\r\n" in files.read(path, 256) else "\n"
    write_atomically(
        os.path.join(files.root, path), render(baseline).replace("\n", newline).encode()
    )
