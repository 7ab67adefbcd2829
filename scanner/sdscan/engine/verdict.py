"""Sums up a comparison as a `Result`, for the paths that were asked for."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter

from sdscan.baseline.accounts import Account
from sdscan.baseline.file_format import is_format_1
from sdscan.config.selection import is_selected
from sdscan.engine.coverage import coverage_of
from sdscan.engine.judgement import Judgement, judge_quickly
from sdscan.engine.ledger import Known
from sdscan.engine.silences import Silences
from sdscan.engine.workspace import Workspace
from sdscan.files.git import prefix_in_repository
from sdscan.files.reading import read_text
from sdscan.model.findings import ENGINE_RULES, KNOWN, Finding, Key, in_order
from sdscan.model.records import Failure
from sdscan.model.results import BaselineState, Fixed, Judged, Result, RuleResult

_MOST_FAILURES_TOLD = 5  # for each rule


def check_workspace(workspace: Workspace) -> Result:
    return result_of(judge_quickly(workspace))


def result_of(judgement: Judgement) -> Result:
    accounts = {
        key: each
        for key, each in judgement.comparison.accounts.items()
        if judgement.focus.includes(key.file)
    }
    regressions, known = _sorted_out(judgement, accounts)
    scanned = _scanned(judgement)
    coverage = coverage_of(
        judgement.scan, judgement.focus.includes if judgement.focus.asked else None
    )
    errors = _told(judgement.scan.failures) or coverage.blind
    skipped = [
        f"{given} is excluded, ignored by git, or read by no rule that ran"
        for given, path in judgement.focus.asked.items()
        if path and path not in scanned and not any(f.startswith(f"{path}/") for f in scanned)
    ]
    if not scanned:
        errors.append(f"nothing was scanned: {'; '.join(skipped)}")
    return Result(
        root=judgement.workspace.files.root,
        prefix=prefix_in_repository(judgement.workspace.files.root),
        files=len(scanned),
        regressions=tuple(regressions),
        known=Known(known, judgement.settled),
        silenced=tuple(
            s for s in judgement.scan.silenced if judgement.focus.includes(s.finding.file)
        ),
        fixed=tuple(_all_fixed(judgement, accounts)),
        moved=sum(bool(a.sources) or a.origin not in (key, None) for key, a in accounts.items()),
        rules=tuple(
            _rule_results(
                judgement,
                regressions,
                known,
                dict.fromkeys(ENGINE_RULES, len(scanned)) | coverage.judged,
            )
        ),
        unjudged=tuple(coverage.unjudged),
        errors=tuple(errors),
        strict=judgement.workspace.request.strict,
        baseline=BaselineState(
            has_debt=judgement.has_debt,
            untracked=_untracked_baseline(judgement.workspace),
            is_outdated=bool(regressions) and _is_upgrading(judgement.workspace),
        ),
        selection=tuple(judgement.scan.plan.chosen),
        skipped=tuple(skipped) if scanned else (),
    )


def _told(failures: Sequence[Failure]) -> list[str]:
    """A rule that is broken fails on every file."""
    counts, told = Counter[str](), []
    for task, message in failures:
        counts[task] += 1
        if counts[task] <= _MOST_FAILURES_TOLD:
            told.append(message)
    untold = {task: count - _MOST_FAILURES_TOLD for task, count in counts.items()}
    return told + [
        f"{task or 'a worker'} failed on more files: {n:,}" for task, n in untold.items() if n > 0
    ]


def _untracked_baseline(workspace: Workspace) -> str:
    files, path = workspace.files, workspace.config.baseline
    is_on_disk = os.path.exists(os.path.join(files.root, path))
    return path if is_on_disk and not (files.has(path) or workspace.request.no_baseline) else ""


def _is_upgrading(workspace: Workspace) -> bool:
    files, path = workspace.files, workspace.config.baseline
    is_read = files.has(path) and not workspace.request.no_baseline
    return is_read and is_format_1(read_text(files, path))


def _scanned(judgement: Judgement) -> set[str]:
    plan = judgement.scan.plan
    by_name = (
        files
        for name, rule in plan.rules.items()
        if not rule.languages
        for files in plan.counted(name)
    )
    scanned = set(judgement.scan.scanned).union(*by_name)
    return set(filter(judgement.focus.includes, scanned)) if judgement.focus.asked else scanned


def _sorted_out(
    judgement: Judgement, accounts: dict[Key, Account]
) -> tuple[list[Judged], list[Finding]]:
    """The regressions, and the known findings."""
    regressions: list[Judged] = []
    known: list[Finding] = []
    for key, findings in judgement.comparison.findings.items():
        if account := accounts.get(key):
            judged = list(_judge(account, findings))
            regressions += [each for each in judged if each.status != KNOWN]
            known += [each.finding for each in judged if each.status == KNOWN]
        elif not judgement.focus.asked or judgement.focus.includes(key.file):
            known += findings
    return sorted(regressions, key=lambda judged: in_order(judged.finding)), known


def _judge(account: Account, findings: list[Finding]) -> Iterator[Judged]:
    paid_for = [slot.subject for slot in account.spent if slot]
    counts = Counter(paid_for) if paid_for else {}
    for finding, status, spent in zip(findings, account.statuses, account.spent, strict=True):
        yield Judged(
            finding, status, spent.size_as(finding.slot) if spent else counts.get(finding.subject)
        )


def _all_fixed(judgement: Judgement, accounts: Mapping[Key, Account]) -> Iterator[Fixed]:
    silences = Silences(judgement.scan)
    for key, account in sorted(accounts.items()):
        for was, slot in account.shrunk():
            yield Fixed(*key, was.subject, was.metric, slot.metric)
        yield from (
            Fixed(*key, slot.subject, slot.metric, silenced=silences.take(key, slot))
            for slot in account.unspent
            if not judgement.keeps(key, slot)
        )


def _rule_results(
    judgement: Judgement, regressions: list[Judged], known: list[Finding], judged: Mapping[str, int]
) -> Iterator[RuleResult]:
    failing = Counter(judged.finding.rule for judged in regressions)
    accepted = Counter(map(attrgetter("rule"), known)) + Counter(judgement.settled.counts)
    crashed = {failure.task for failure in judgement.scan.failures}
    all_sound = crashed <= judgement.scan.plan.rules.keys()
    for name in sorted(judgement.scan.plan.reported):
        rule = judgement.scan.plan.rules[name]
        counts = (judged[name], failing[name], accepted[name], all_sound and name not in crashed)
        yield RuleResult(name, *counts, *rule.wording)
    for name, (summary, fix) in ENGINE_RULES.items():
        if (
            failing[name]
            or accepted[name]
            or (judgement.scan.plan.chosen and is_selected(name, judgement.scan.plan.chosen))
        ):
            counts = (judged[name], failing[name], accepted[name], all_sound)
            yield RuleResult(name, *counts, summary, fix, "", summary)
