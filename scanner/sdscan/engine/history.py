"""The baseline as git remembers it. No verdict depends on this."""

from __future__ import annotations

import posixpath
import time
from contextlib import suppress
from itertools import accumulate

from sdscan.baseline.diff import Change, diff
from sdscan.baseline.entry import Baseline, total
from sdscan.baseline.file_format import parse
from sdscan.engine.baseline_file import BaselineFile
from sdscan.engine.evidence import Evidence
from sdscan.engine.judgement import Judgement, carried_over
from sdscan.engine.records import Records
from sdscan.engine.scan import plan_for, scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable
from sdscan.files.git import Git, prefix_in_repository, split_paths, top_level
from sdscan.languages.document import Document
from sdscan.model.results import DebtHistory, Point, Result
from sdscan.tuples import NamedTuple

_MOST_POINTS = 60


class _Version(NamedTuple):
    """A commit that changed the baseline, and where the baseline was then."""

    time: int
    commit: str
    path: str


def baseline_at(workspace: Workspace, revision: str, path: str = "") -> Baseline | None:
    """The baseline in a revision or an index stage; `None` if it holds none."""
    path = path or workspace.config.baseline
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
    new = BaselineFile(workspace).entries()
    if any(entry.is_format_1 for entry in (*old.values(), *new.values())):
        found = scan(workspace, plan_for(workspace))
        old, new = (carried_over(each, found, thorough=True) for each in (old, new))
        return list(diff(old, new, found.evidence))
    # No rule runs: the code is looked at only to tell a move from a swap.
    plan = plan_for(workspace)
    return list(diff(old, new, Evidence(plan, Records(workspace, plan))))


def debt_history(judgement: Judgement, result: Result) -> DebtHistory:
    """The accepted findings at commits spread over the baseline's history, and now."""
    workspace, focus = judgement.workspace, judgement.focus
    selected = {rule.rule for rule in result.rules}

    def debt_at(version: _Version) -> int:
        baseline = baseline_at(workspace, version.commit, version.path) or {}
        rules = selected if result.selection else {key.rule for key in baseline}
        keys = (key for key in baseline if key.rule in rules and focus.includes(key.file))
        return total({key: baseline[key] for key in keys})

    points: list[Point] = []
    commit, has_changes, git = "", False, Git(workspace.files.root)
    with suppress(ScanError):  # there may be no repository, or no commit in it
        commit = git.line("rev-parse", "--short", "HEAD")
        has_changes = bool(git.run("status", "--porcelain", "--untracked-files=no", "--", "."))
    for version in _spread(_versions(workspace) if commit else []):
        with suppress(ScanError):  # one that was committed with conflict markers has no total
            points.append(Point(version.time, version.commit, debt_at(version)))
    if points and points[-1].debt != len(result.known):
        points.append(Point(int(time.time()), "now", len(result.known)))
    paths = [path for path in focus.asked.values() if path]
    return DebtHistory(_never_backwards(points), paths, commit, has_changes)


def _versions(workspace: Workspace) -> list[_Version]:
    """The oldest first, through moves and renames."""
    root = workspace.files.root
    listed = Git(root).run(
        *("-c", "diff.relative=false", "-c", "log.showRoot=true", "log", "--no-show-signature"),
        *("--first-parent", "-m", "--follow", "--name-only", "-z", "--format=%ct %h"),
        *("--", f":(literal){workspace.config.baseline}"),
    )
    fields, prefix = split_paths(listed), f"/{prefix_in_repository(root)}"
    versions = []
    for heading, path in zip(fields[::2], fields[1::2], strict=False):
        when, commit = heading.split()
        from_top = "/" + path.removeprefix("\n")
        versions.append(_Version(int(when), commit, posixpath.relpath(from_top, prefix)))
    return versions[::-1]


def _spread(versions: list[_Version]) -> list[_Version]:
    last = len(versions) - 1
    chosen = {step * last // _MOST_POINTS for step in range(_MOST_POINTS + 1)}
    return [version for index, version in enumerate(versions) if index in chosen]


def _never_backwards(points: list[Point]) -> list[Point]:
    """A commit's date may be before its parent's."""
    times = accumulate((point.time for point in points), max)
    return [point._replace(time=when) for point, when in zip(points, times, strict=True)]
