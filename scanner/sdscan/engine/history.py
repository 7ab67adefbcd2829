"""The baseline as git remembers it. No verdict depends on this."""

from __future__ import annotations

import time
from contextlib import suppress

from sdscan.baseline.diff import Change, diff
from sdscan.baseline.entry import Baseline, total
from sdscan.baseline.file_format import parse
from sdscan.engine.evidence import Evidence
from sdscan.engine.judgement import carried_over, read_baseline
from sdscan.engine.records import Records
from sdscan.engine.scan import plan_for, scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable
from sdscan.files.git import Git, top_level
from sdscan.languages.document import Document
from sdscan.model.results import Point

_MOST_POINTS = 60


def baseline_at(workspace: Workspace, revision: str) -> Baseline | None:
    """The baseline in a revision or an index stage; `None` if it holds none."""
    path = workspace.config.baseline
    content = (
        Git(workspace.files.root).show(revision, path) if top_level(workspace.files.root) else None
    )
    try:
        text = None if content is None else Document(content, "plain").text()
    except Unreadable as error:
        raise ScanError(f"cannot read {revision}:{path}: {error}") from error
    return None if text is None else parse(text, f"{revision}:{path}")


def changes_since(workspace: Workspace, commit: str) -> list[Change]:
    old = baseline_at(workspace, commit) or {}
    new = read_baseline(workspace)
    if any(entry.is_format_1 for entry in (*old.values(), *new.values())):
        found = scan(workspace, plan_for(workspace))
        old, new = (carried_over(each, found, thorough=True) for each in (old, new))
        return list(diff(old, new, found.evidence))
    # No rule runs: the code is looked at only to tell a move from a swap.
    plan = plan_for(workspace)
    return list(diff(old, new, Evidence(plan, Records(workspace, plan))))


def debt_history(workspace: Workspace, current: Baseline) -> list[Point]:
    """The accepted findings at commits spread over the baseline's history, and now."""
    commits: list[list[str]] = []
    if top_level(workspace.files.root):
        log = ("log", "--first-parent", "--reverse", "--no-show-signature", "--format=%ct %h")
        with suppress(ScanError):  # a repository with no commit has no log
            listed = Git(workspace.files.root).run(
                *log, "--", f":(literal){workspace.config.baseline}"
            )
            commits = [line.split() for line in listed.decode().splitlines()]
    last = len(commits) - 1
    chosen = (
        sorted({step * last // _MOST_POINTS for step in range(_MOST_POINTS + 1)}) if commits else []
    )
    points = []
    for when, commit in (commits[index] for index in chosen):
        with suppress(ScanError):  # one that was committed with conflict markers has no total
            points.append(Point(int(when), commit, total(baseline_at(workspace, commit) or {})))
    if points and points[-1].debt != total(current):
        points.append(Point(max(int(time.time()), points[-1].time), "uncommitted", total(current)))
    return sorted(points, key=lambda point: point.time)
