"""The baseline as git remembers it. No verdict depends on this."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import NamedTuple

from sdscan.baseline.diff import Change, diff
from sdscan.baseline.entry import Baseline, total
from sdscan.baseline.file_format import parse
from sdscan.config.plan import Plan
from sdscan.config.workspace import Workspace
from sdscan.engine.cache import Cache
from sdscan.engine.evidence import Evidence
from sdscan.engine.gate import read_baseline
from sdscan.engine.store import Store
from sdscan.errors import ScanError, Unreadable
from sdscan.files.git import Git, top_level
from sdscan.languages.decoding import decode
from sdscan.model.findings import UNREADABLE

_MOST_POINTS = 60


class Point(NamedTuple):
    time: int
    commit: str
    debt: int


def baseline_at(workspace: Workspace, revision: str) -> Baseline | None:
    """The baseline in a revision or an index stage; `None` if it holds none."""
    path = workspace.config.baseline
    content = Git(workspace.root).show(revision, path) if top_level(workspace.root) else None
    try:
        text = None if content is None else decode(content, "plain").decode()
    except Unreadable as error:
        raise ScanError(f"cannot read {revision}:{path}: {error}") from error
    return None if text is None else parse(text, f"{revision}:{path}")


def changes_since(workspace: Workspace, revision: str) -> list[Change]:
    old = baseline_at(workspace, _commit_named(workspace, revision)) or {}
    # No rule runs: the code is looked at only to tell a move from a swap.
    store = Store(Plan(workspace, [UNREADABLE]), Cache(workspace))
    return list(diff(old, read_baseline(workspace), Evidence(workspace.tree, store).fingerprint))


def _commit_named(workspace: Workspace, revision: str) -> str:
    if not top_level(workspace.root):
        raise ScanError(f"{workspace.root} is not in a git repository")
    asked = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if not (commit := Git(workspace.root).run(*asked, allow=1).decode().strip()):
        raise ScanError(f"git knows no commit `{revision}`")
    return commit


def debt_history(workspace: Workspace, current: Baseline) -> list[Point]:
    """The accepted findings at commits spread over the baseline's history, and now."""
    commits: list[list[str]] = []
    if top_level(workspace.root):
        log = ("log", "--first-parent", "--reverse", "--no-show-signature", "--format=%ct %h")
        with suppress(ScanError):  # a repository with no commit has no log
            listed = Git(workspace.root).run(*log, "--", f":(literal){workspace.config.baseline}")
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
