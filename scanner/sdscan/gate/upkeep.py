"""Says of the debt that has left the baseline whether it was paid, or only silenced."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import closing

from sdscan.baseline.diff import Change
from sdscan.engine.history import changes_since
from sdscan.engine.judgement import Judgement, judge
from sdscan.engine.silences import Silences
from sdscan.engine.upkeep import Upkeep, settle
from sdscan.engine.workspace import Workspace
from sdscan.files.git import Git, is_installed, top_level
from sdscan.files.objects import Revision
from sdscan.gate.base import find_base
from sdscan.gate.past import read_past, scan_past
from sdscan.gate.policy import looser_policy


def changes_since_fork(workspace: Workspace, revision: str) -> list[Change]:
    commit = find_base(workspace.files.root, revision, workspace.config).commit
    changes = changes_since(workspace, commit)
    return _told_apart(changes, judge(workspace), commit) if _any_paid(changes) else changes


def settle_and_explain(workspace: Workspace, *, grow: bool, forget: bool) -> Upkeep:
    done, judgement = settle(workspace, grow=grow, forget=forget)
    if not _any_paid(done.changes):
        return done
    root = workspace.files.root
    head = Git(root).commit_named("HEAD") if top_level(root) and is_installed() else ""
    return done._replace(changes=_told_apart(done.changes, judgement, head))


def _any_paid(changes: list[Change]) -> bool:
    return any(change.kind == "paid" and not change.after for change in changes)


def _told_apart(changes: list[Change], judgement: Judgement, commit: str) -> list[Change]:
    silences = Silences(judgement.scan)
    is_let_off = _by_policy(judgement, commit) if commit else lambda _: False

    def is_silenced(change: Change) -> bool:
        if change.kind != "paid" or change.after or not change.before:
            return False
        key, slot = change.key, change.before
        is_hidden = key.file in judgement.workspace.files.listing.paths and judgement.keeps(
            key, slot
        )
        return silences.take(key, slot) or is_hidden or is_let_off(change)

    return [each._replace(kind="silenced") if is_silenced(each) else each for each in changes]


def _by_policy(judgement: Judgement, commit: str) -> Callable[[Change], bool]:
    """Debt that the old code does not have under today's looser rules went with no fix."""
    workspace, now = judgement.workspace, judgement.scan
    with closing(Revision(workspace.files.root, commit)) as files:
        past = read_past(workspace, files)
        loosened = {each.rule for each in looser_policy(workspace, now, past)}
        if past.is_ungated or not loosened:
            return lambda _: False
        then = scan_past(workspace, now.plan, past)
    left = Counter((finding.key, finding.subject) for finding in then.findings)

    def is_let_off(change: Change) -> bool:
        is_loosened = loosened & {"", change.key.rule} and change.key.file in past.renames.before
        return bool(is_loosened and change.before and not left[change.key, change.before.subject])

    return is_let_off
