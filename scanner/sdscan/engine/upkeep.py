"""Changes the baseline file: `accept` and `prune`."""

from __future__ import annotations

from typing import NamedTuple

from sdscan.baseline.diff import Change, diff
from sdscan.baseline.entry import Baseline, total
from sdscan.baseline.file_format import NeedsMerge, render
from sdscan.baseline.merge import merge
from sdscan.baseline.update import Policy, update
from sdscan.config.request import Request
from sdscan.config.selection import is_selected
from sdscan.config.workspace import Workspace
from sdscan.engine.gate import Gate, read_baseline
from sdscan.engine.history import baseline_at
from sdscan.engine.store import Progress
from sdscan.engine.verdict import result_of
from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically
from sdscan.model.findings import Finding, Key


class Upkeep(NamedTuple):
    path: str
    written: bool
    merged: bool
    changes: list[Change]
    total: int
    outstanding: list[Finding]  # regressions that are still not in the baseline


def settle(
    workspace: Workspace,
    request: Request,
    *,
    grow: bool,
    forget: bool = False,
    progress: Progress | None = None,
) -> Upkeep:
    path = workspace.config.baseline
    old, merged = _read(workspace, may_merge=not grow)
    gate = Gate(workspace, request, old, progress)
    result = result_of(gate)
    if result.errors:
        raise ScanError("\n".join([*result.errors, "the baseline was left as it was"]))

    def selected(key: Key) -> bool:
        return gate.asks_for(key[0]) and is_selected(key[1], gate.plan.chosen)

    def is_unseen(key: Key) -> bool:
        return key[0] in gate.scan.unread or workspace.tree.is_elsewhere(key[0])

    keeps = (lambda key, _: is_unseen(key)) if forget else gate.keeps
    new = update(old, gate.comparison, gate.scan.evidence, Policy(grow, selected, keeps))
    if forget:
        found = {finding.key for finding in gate.scan.findings}
        new = {
            k: entry for k, entry in new.items() if k in found or is_unseen(k) or not selected(k)
        }
    written = new != old or merged or (grow and not workspace.tree.has(path))
    if written:
        _write(workspace, new)
    left = (judged.finding for judged in result.regressions)
    return Upkeep(
        path,
        written,
        merged,
        list(diff(old, new, gate.scan.evidence.fingerprint)) if written else [],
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
    return merge(workspace.tree.text(path), path, baseline_at(workspace, ":1")), True


def _write(workspace: Workspace, baseline: Baseline) -> None:
    tree, path = workspace.tree, workspace.config.baseline
    # Keep the line ends that the checkout has, or every line would show as changed.
    newline = "\r\n" if tree.has(path) and b"\r\n" in tree.read(path, 256) else "\n"
    write_atomically(tree.on_disk(path), render(baseline).replace("\n", newline).encode())
