"""`sdscan gate`: the project's own examples, a strict check, and the comparison with the base."""

from __future__ import annotations

import os
from contextlib import closing

from sdscan.engine.judgement import Judgement, judge
from sdscan.engine.verdict import result_of
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.git import Git
from sdscan.files.objects import Revision
from sdscan.gate.base import find_base
from sdscan.gate.debt import review_debt
from sdscan.gate.escapes import escapes
from sdscan.gate.past import read_past, scan_past
from sdscan.gate.policy import looser_policy
from sdscan.model.review import Base, Fault, Review


def review(workspace: Workspace, base_name: str | None) -> tuple[Review, Judgement]:
    root, config = workspace.files.root, workspace.config
    base = find_base(root, base_name, config)
    if config.file and config.file not in workspace.files.listing.paths:
        raise ScanError(f"git does not track {config.file}, so it cannot be compared. Add it.")
    git = Git(root)
    status = git.start("--no-optional-locks", "status", "--porcelain", "--", os.curdir)
    try:
        judgement = judge(workspace)
    finally:
        changes = git.finish(status)
    found = Review(result_of(judgement), base, has_uncommitted=bool(changes))
    if found.check.errors:
        return found, judgement
    return _compared(found._replace(faults=_faults(workspace)), judgement, base), judgement


def _faults(workspace: Workspace) -> list[Fault]:
    config = workspace.config
    if not (config.plugins or config.tables):
        return []
    from sdscan.authoring.listing import run_examples

    return [Fault(each.rule, fault) for each in run_examples(workspace) for fault in each.faults]


def _compared(found: Review, judgement: Judgement, base: Base) -> Review:
    workspace, now = judgement.workspace, judgement.scan
    with closing(Revision(workspace.files.root, base.commit)) as files:
        past = read_past(workspace, files)
        then = scan_past(workspace, now.plan, past)
        debt = review_debt(now, then, past, found.check.known)
        found = found._replace(added=debt.added, paid=debt.paid)
        is_set_up = workspace.config.file or workspace.files.has(workspace.config.baseline)
        if past.is_ungated and is_set_up:
            return found._replace(is_adoption=True)
        loosened = [*looser_policy(workspace, now, past), *escapes(now, then, past)]
    told = {(by.file, by.line) for _, by in debt.silenced}
    rest = [each for each in loosened if (each.file, each.line) not in told]
    return found._replace(silenced=debt.silenced, loosened=rest)
