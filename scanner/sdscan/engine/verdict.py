"""Sums up a comparison as a `Result`, for the paths that were asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from sdscan.baseline.compare import Account
from sdscan.baseline.entry import KNOWN
from sdscan.config.selection import is_selected
from sdscan.engine.gate import Gate
from sdscan.files.git import prefix_in_repository
from sdscan.model.findings import ENGINE_RULES, Finding, Key, in_order
from sdscan.model.results import Fixed, Judged, Result, RuleResult


def result_of(gate: Gate) -> Result:
    accounts = {
        key: each for key, each in gate.comparison.accounts.items() if gate.asks_for(key[0])
    }
    regressions, known = _sorted_out(gate, accounts)
    scanned = _scanned(gate)
    errors = [message for _, message in gate.scan.errors]
    skipped = [
        f"{given} is excluded, ignored by git, or read by no rule that ran"
        for given, path in gate.asked.items()
        if path and path not in scanned and not any(f.startswith(f"{path}/") for f in scanned)
    ]
    return Result(
        root=gate.workspace.root,
        prefix=prefix_in_repository(gate.workspace.root),
        files=len(scanned),
        regressions=regressions,
        known=known,
        fixed=[paid for key in sorted(accounts) for paid in _fixed(gate, key, accounts[key])],
        moved=sum(bool(a.sources) or a.origin not in (key, None) for key, a in accounts.items()),
        rules=list(_rule_results(gate, regressions, known, len(scanned))),
        errors=errors if scanned else [*errors, f"nothing was scanned: {'; '.join(skipped)}"],
        strict=gate.request.strict,
        has_baseline=bool(gate.baseline),
        selection=list(gate.plan.chosen),
        skipped=skipped if scanned else [],
        line_of=gate.scan.evidence.line,
    )


def _scanned(gate: Gate) -> set[str]:
    by_name = (gate.plan.covered[name][0] for name, r in gate.plan.rules.items() if not r.languages)
    scanned = set(gate.scan.needs).union(*by_name)
    return set(filter(gate.asks_for, scanned)) if gate.asked else scanned


def _sorted_out(gate: Gate, accounts: dict[Key, Account]) -> tuple[list[Judged], list[Finding]]:
    """The regressions, and the known findings."""
    regressions: list[Judged] = []
    known: list[Finding] = []
    for key, findings in gate.comparison.findings.items():
        if account := accounts.get(key):
            judged = list(_judge(account, findings))
            regressions += [each for each in judged if each.status != KNOWN]
            known += [each.finding for each in judged if each.status == KNOWN]
        elif not gate.asked or gate.asks_for(key[0]):
            known += findings
    return sorted(regressions, key=lambda judged: in_order(judged.finding)), known


def _judge(account: Account, findings: list[Finding]) -> Iterator[Judged]:
    paid_for = [slot[0] for slot in account.spent if slot]
    counts = Counter(paid_for) if paid_for else {}
    for finding, status, spent in zip(findings, account.statuses, account.spent, strict=True):
        yield Judged(finding, status, spent[1] if spent else counts.get(finding.subject))


def _fixed(gate: Gate, key: Key, account: Account) -> Iterator[Fixed]:
    for slot, status, spent in zip(account.slots, account.statuses, account.spent, strict=True):
        if status == KNOWN and spent and spent != slot:
            yield Fixed(*key, *spent, slot[1])
    yield from (Fixed(*key, *slot) for slot in account.unspent if not gate.keeps(key, slot))


def _rule_results(
    gate: Gate, regressions: list[Judged], known: list[Finding], scanned: int
) -> Iterator[RuleResult]:
    failing = Counter(judged.finding.rule for judged in regressions)
    accepted = Counter(map(attrgetter("rule"), known))
    crashed = {task for task, _ in gate.scan.errors}
    all_sound = crashed <= gate.plan.rules.keys()
    for name in sorted(gate.plan.reported):
        rule, covered = gate.plan.rules[name], gate.plan.counted(name)
        if unjudged := gate.scan.passed_over.get(name):
            covered = [[path for path in each if path not in unjudged] for each in covered]
        files = sum(sum(map(gate.asks_for, each)) if gate.asked else len(each) for each in covered)
        counts = (files, failing[name], accepted[name], all_sound and name not in crashed)
        yield RuleResult(name, *counts, rule.summary(), rule.fix, rule.reason, rule.why())
    for name, (summary, fix) in ENGINE_RULES.items():
        if (
            failing[name]
            or accepted[name]
            or (gate.plan.chosen and is_selected(name, gate.plan.chosen))
        ):
            counts = (scanned, failing[name], accepted[name], all_sound)
            yield RuleResult(name, *counts, summary, fix, "", summary)
