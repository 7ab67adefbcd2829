"""Changes the baseline file: `accept` and `prune`."""

from __future__ import annotations

import os
from functools import partial

from sdscan.baseline.diff import Change, diff
from sdscan.baseline.entry import Baseline, total
from sdscan.baseline.file_format import NeedsMerge, is_format_1, render
from sdscan.baseline.merge import merge
from sdscan.baseline.update import Leeway, update
from sdscan.config.selection import is_selected
from sdscan.engine.baseline_file import BaselineFile
from sdscan.engine.history import baseline_at
from sdscan.engine.judgement import Judgement, judge
from sdscan.engine.locking import baseline_lock
from sdscan.engine.verdict import result_of
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable
from sdscan.files.atomic import write_atomically
from sdscan.files.reading import gap_at, read_text
from sdscan.model.findings import Finding, Key
from sdscan.tuples import NamedTuple


class Upkeep(NamedTuple):
    path: str
    written: bool
    merged: bool
    changes: list[Change]
    total: int
    outstanding: list[Finding]  # regressions that are still not in the baseline


def settle(workspace: Workspace, *, grow: bool, forget: bool = False) -> tuple[Upkeep, Judgement]:
    with baseline_lock(workspace.files.root):
        return _settle(workspace, grow, forget)


def _settle(workspace: Workspace, grow: bool, forget: bool) -> tuple[Upkeep, Judgement]:
    saved = _saved(workspace)
    as_read, merged = _read(workspace, may_merge=not grow)
    judgement = judge(workspace, as_read, thorough=True)
    result = result_of(judgement)
    if result.errors:
        raise ScanError("\n".join([*result.errors, "the baseline was left as it was"]))

    old, new = judgement.baseline, _renewed(judgement, grow=grow, forget=forget)
    is_outdated = is_format_1(saved.decode("utf-8-sig", "replace")) if saved is not None else grow
    if written := new != as_read or merged or is_outdated:
        _write(workspace, new, saved)
    left = (judged.finding for judged in result.regressions)
    done = Upkeep(
        workspace.config.baseline,
        written,
        merged,
        list(diff(old, new, judgement.scan.evidence)) if written else [],
        total(new),
        [f for f in left if _is_selected(judgement, f.key) and not (grow and f.can_be_accepted)],
    )
    return done, judgement


def _is_selected(judgement: Judgement, key: Key) -> bool:
    return judgement.focus.includes(key.file) and is_selected(key.rule, judgement.scan.plan.chosen)


def _renewed(judgement: Judgement, *, grow: bool, forget: bool) -> Baseline:
    scan, selected = judgement.scan, partial(_is_selected, judgement)

    def is_unseen(key: Key) -> bool:
        is_unjudged = key.file in scan.unread or key.file in scan.passed_over.get(key.rule, ())
        return is_unjudged or bool(gap_at(judgement.workspace.files, key.file))

    keeps = (lambda key, _: is_unseen(key)) if forget else judgement.keeps
    leeway = Leeway(grow, selected, keeps)
    new = update(judgement.baseline, judgement.comparison, scan.evidence, leeway)
    if not forget:
        return new
    found = {finding.key for finding in scan.findings}
    return {k: entry for k, entry in new.items() if k in found or is_unseen(k) or not selected(k)}


def _saved(workspace: Workspace) -> bytes | None:
    files, path = workspace.files, workspace.config.baseline
    try:
        return files.read(path) if files.has(path) else None
    except Unreadable as error:
        raise ScanError(f"cannot read {path}: {error}") from error


def _read(workspace: Workspace, *, may_merge: bool) -> tuple[Baseline, bool]:
    try:
        return BaselineFile(workspace).entries(), False
    except NeedsMerge:
        if not may_merge:
            raise
    path = workspace.config.baseline
    return merge(read_text(workspace.files, path), path, _merge_base(workspace)), True


def _merge_base(workspace: Workspace) -> Baseline | None:
    """Git keeps it only until the file is added. Two sides that each made the file have none."""
    if (base := baseline_at(workspace, ":1")) is not None:
        return base
    return {} if baseline_at(workspace, ":2") is not None else None


def _write(workspace: Workspace, baseline: Baseline, saved: bytes | None) -> None:
    path = workspace.config.baseline
    if _saved(workspace) != saved:
        raise ScanError(f"{path} changed while this ran, and was left as it is now; run this again")
    # Keep the line ends that the checkout has, or every line would show as changed.
    newline = "\r\n" if saved and b"\r\n" in saved else "\n"
    text = render(baseline).replace("\n", newline)
    write_atomically(os.path.join(workspace.files.root, path), text.encode())
