"""Scans a project and holds the findings against its baseline."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from operator import attrgetter

from sdscan.baseline.compare import Comparison, compare
from sdscan.baseline.entry import Baseline
from sdscan.config.location import path_in_project
from sdscan.engine import ledger
from sdscan.engine.baseline_file import BaselineFile
from sdscan.engine.ledger import Settled
from sdscan.engine.scan import Gathered, Scan, gather, plan_for, save, scan_of, start_stamping
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.protocol import FileSystem
from sdscan.model.findings import SUPPRESSION, UNREADABLE, Key, Slot
from sdscan.tuples import NamedTuple


class Focus(NamedTuple):
    """The paths that were asked for."""

    asked: Mapping[str, str]  # as each was given, and as the project names it
    prefixes: tuple[str, ...]

    def includes(self, path: str) -> bool:
        return not self.prefixes or f"{path}/".startswith(self.prefixes)


class Judgement(NamedTuple):
    workspace: Workspace
    focus: Focus
    baseline: Baseline
    scan: Scan
    comparison: Comparison
    has_blind_spot: bool  # something cannot be seen that could be seen when debt was accepted
    has_debt: bool
    settled: Settled = Settled()

    def keeps(self, key: Key, slot: Slot) -> bool:
        """Whether accepted debt that was not found may still be there."""
        plan, is_listed = self.scan.plan, key.file in self.workspace.files.listing.paths
        rule = plan.rules.get(key.rule)
        is_unread = key.file in self.scan.unread and key.rule != UNREADABLE
        is_passed_over = key.file in self.scan.passed_over.get(key.rule, ())
        if is_unread or is_passed_over or not self.scan.looked_at(key):
            return True
        # What cannot be seen may be where a file went, or what a name refers to.
        if self.has_blind_spot and (not is_listed or (rule and rule.overrides("check_project"))):
            return True
        if key.rule == SUPPRESSION:
            suppressed = slot.subject.partition(" ")[0]
            return is_listed and suppressed in plan.all_recipes and suppressed not in plan.rules
        # A raised limit hides a finding without paying it.
        limit = plan.load(rule.id).limit() if rule else None
        return limit is not None and slot.metric is not None and slot.metric <= limit


def judge(
    workspace: Workspace, baseline: Baseline | None = None, *, thorough: bool = False
) -> Judgement:
    """Against `baseline`, or else the project's own. `thorough` is for one that will be written."""
    # The baseline comes first: it does not need the listing, on which git is still working.
    if baseline is None:
        baseline = {} if workspace.request.no_baseline else BaselineFile(workspace).entries()
    focus, gathered = _gathered(workspace, has_debt=bool(baseline))
    found = scan_of(gathered)
    save(workspace)
    return _compared(workspace, focus, carried_over(baseline, found, thorough=thorough), found)


def judge_quickly(workspace: Workspace, only: Sequence[str] = ()) -> Judgement:
    """For a verdict. Its scan, baseline and comparison leave out the files that are `settled`.

    `only` are paths in the project, in place of those of the request.
    """
    start_stamping(workspace)
    is_plain = workspace.request.no_cache or workspace.request.no_baseline
    if is_plain or not (saved := BaselineFile(workspace)).digest:
        whole = judge(workspace)
        return whole._replace(focus=_focus_on(only)) if only else whole
    workspace.cache.preload(ledger.LEDGER)
    focus, gathered = _gathered(workspace, has_debt=True)
    try:
        return _with_ledger(workspace, _focus_on(only) if only else focus, gathered, saved)
    finally:
        save(workspace)


def _with_ledger(
    workspace: Workspace, focus: Focus, gathered: Gathered, saved: BaselineFile
) -> Judgement:
    def against(baseline: Baseline, paths: set[str] | None = None) -> Judgement:
        found = scan_of(gathered, paths)
        return _compared(workspace, focus, carried_over(baseline, found), found)

    key, signed = ledger.key_of(gathered, saved.digest), ledger.signatures(gathered)
    known = None if gathered.records.failures else workspace.cache.recall(ledger.LEDGER, key)
    paths = ledger.unsettled(known, signed) if known else set()
    if not known or ledger.is_worn(known, paths):
        whole = against(saved.entries())
        if not whole.scan.failures:
            drawn = ledger.drawn_up(saved, whole.scan, whole.comparison, signed)
            workspace.cache.remember(ledger.LEDGER, key, drawn)
        return whole
    paths.update(filter(focus.includes, known.signatures) if focus.asked else ())
    part = against(entries := ledger.entries_of(known, paths, saved), paths)
    if ledger.may_have_moved(part.comparison):
        return against(saved.entries())
    settled = Settled() if focus.asked else ledger.all_but(known, gathered, paths, entries)
    return part._replace(has_debt=bool(known.signatures), settled=settled)


def _gathered(workspace: Workspace, *, has_debt: bool) -> tuple[Focus, Gathered]:
    plan, focus = plan_for(workspace), focus_of(workspace)
    # Names resolve, and debt moves, across the whole project.
    crosses_files = has_debt or any(rule.overrides("check_project") for rule in plan.rules.values())
    only = focus.includes if focus.asked and not crosses_files else None
    return focus, gather(workspace, plan, only)


def _compared(workspace: Workspace, focus: Focus, baseline: Baseline, found: Scan) -> Judgement:
    comparison = compare(baseline, found.findings, found.looked_at, found.evidence)
    newly_unread = any(Key(path, UNREADABLE, "") not in baseline for path in found.unread)
    has_blind_spot = newly_unread or bool(workspace.files.listing.gaps)
    return Judgement(workspace, focus, baseline, found, comparison, has_blind_spot, bool(baseline))


def carried_over(baseline: Baseline, found: Scan, *, thorough: bool = False) -> Baseline:
    if not any(map(attrgetter("is_format_1"), baseline.values())):
        return baseline
    from sdscan.baseline.format_1 import Carrier, carry_over

    carrier = Carrier(found.looked_at, found.evidence, found.evidence.line, found.evidence.names_of)
    return carry_over(baseline, found.findings, carrier, thorough=thorough)


def focus_of(workspace: Workspace) -> Focus:
    asked = {given: _locate(workspace.files, given) for given in workspace.request.paths}
    return Focus(asked, tuple(f"{path}/" if path else "" for path in asked.values()))


def _focus_on(paths: Sequence[str]) -> Focus:
    return Focus({path: path for path in paths}, tuple(f"{path}/" for path in paths))


def _locate(files: FileSystem, given: str) -> str:
    path, listed = path_in_project(files.root, given), files.listing.paths
    if not path or path in listed or any(file.startswith(f"{path}/") for file in listed):
        return path
    if not os.path.lexists(given):
        raise ScanError(f"{given} does not exist")
    # On Windows and macOS a path opens in any letter case, and must select the same files.
    folded = f"{path}/".casefold()
    return next((f[: len(path)] for f in listed if f"{f}/".casefold().startswith(folded)), path)
