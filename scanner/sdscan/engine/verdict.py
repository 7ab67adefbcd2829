"""Sums up a comparison as a `Result`, for the paths that were asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from sdscan.baseline.compare import Account
from sdscan.config.selection import is_selected
from sdscan.engine.judgement import Judgement, judge
from sdscan.engine.workspace import Workspace
from sdscan.files.git import prefix_in_repository
from sdscan.model.findings import ENGINE_RULES, KNOWN, Finding, Key, in_order
from sdscan.model.results import Fixed, Judged, Result, RuleResult


def check_workspace(workspace: Workspace) -> Result:
    return result_of(judge(workspace))


def result_of(judgement: Judgement) -> Result:
    accounts = {
        key: each
        for key, each in judgement.comparison.accounts.items()
        if judgement.focus.includes(key.file)
    }
    regressions, known = _sorted_out(judgement, accounts)
    scanned = _scanned(judgement)
    errors = [failure.message for failure in judgement.scan.failures]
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
        known=tuple(known),
        fixed=tuple(
            paid for key in sorted(accounts) for paid in _fixed(judgement, key, accounts[key])
        ),
        moved=sum(bool(a.sources) or a.origin not in (key, None) for key, a in accounts.items()),
        rules=tuple(_rule_results(judgement, regressions, known, len(scanned))),
        errors=tuple(errors),
        strict=judgement.workspace.request.strict,
        has_baseline=bool(judgement.baseline),
        selection=tuple(judgement.scan.plan.chosen),
        skipped=tuple(skipped) if scanned else (),
    )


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
        yield Judged(finding, status, spent.metric if spent else counts.get(finding.subject))


def _fixed(judgement: Judgement, key: Key, account: Account) -> Iterator[Fixed]:
    for slot, status, spent in zip(account.slots, account.statuses, account.spent, strict=True):
        if status == KNOWN and spent and spent != slot:
            yield Fixed(*key, *spent, slot.metric)
    yield from (Fixed(*key, *slot) for slot in account.unspent if not judgement.keeps(key, slot))


def _rule_results(
    judgement: Judgement, regressions: list[Judged], known: list[Finding], scanned: int
) -> Iterator[RuleResult]:
    failing = Counter(judged.finding.rule for judged in regressions)
    accepted = Counter(map(attrgetter("rule"), known))
    crashed = {failure.task for failure in judgement.scan.failures}
    all_sound = crashed <= judgement.scan.plan.rules.keys()
    for name in sorted(judgement.scan.plan.reported):
        rule, covered = judgement.scan.plan.rules[name], judgement.scan.plan.counted(name)
        if unjudged := judgement.scan.passed_over.get(name):
            covered = [[path for path in each if path not in unjudged] for each in covered]
        files = sum(
            sum(map(judgement.focus.includes, each)) if judgement.focus.asked else len(each)
            for each in covered
        )
        counts = (files, failing[name], accepted[name], all_sound and name not in crashed)
        yield RuleResult(name, *counts, rule.summary(), rule.fix, rule.reason, rule.why())
    for name, (summary, fix) in ENGINE_RULES.items():
        if (
            failing[name]
            or accepted[name]
            or (judgement.scan.plan.chosen and is_selected(name, judgement.scan.plan.chosen))
        ):
            counts = (scanned, failing[name], accepted[name], all_sound)
            yield RuleResult(name, *counts, summary, fix, "", summary)
