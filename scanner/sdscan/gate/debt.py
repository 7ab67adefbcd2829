"""Holds today's findings against the base's, both under today's rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from sdscan.baseline.compare import Comparison, by_their_key, compare
from sdscan.baseline.update import entry_for
from sdscan.engine.scan import Scan
from sdscan.engine.silences import Silences
from sdscan.gate.escapes import is_blanketed
from sdscan.gate.past import Past
from sdscan.model.findings import KNOWN, Finding, Silenced, in_order
from sdscan.model.results import Fixed
from sdscan.tuples import NamedTuple


class DebtReview(NamedTuple):
    added: list[Finding]
    silenced: list[Silenced]
    paid: list[Fixed]


def review_debt(now: Scan, then: Scan, past: Past, accepted: Sequence[Finding]) -> DebtReview:
    # A comment waives a limit whatever the size, so sizes play no part here.
    hushed = {_sizeless(each.finding): each for each in now.silenced}
    hushed_then = [each.finding for each in then.silenced]
    silences = _against(list(map(_sizeless, hushed_then)), then, list(hushed), now)
    silenced = [
        each
        for each in map(hushed.__getitem__, _unpaid(silences))
        if not _was_waived(each, now, then, past)
    ]
    # What the base suppressed may become accepted debt, but not stay suppressed as well.
    debts = _against([*then.findings, *_freed(silences, hushed_then)], then, accepted, now)
    return DebtReview(
        sorted(_unpaid(debts), key=in_order),
        sorted(silenced, key=lambda each: in_order(each.finding)),
        list(_paid(debts, now)),
    )


def _sizeless(finding: Finding) -> Finding:
    return finding._replace(metric=None, weight=None)


def _against(old: Sequence[Finding], then: Scan, new: Sequence[Finding], now: Scan) -> Comparison:
    """Only keys that differ are compared, so little of the base's code is read."""
    before, after = by_their_key(old), by_their_key(new)
    differing = {
        key
        for key in before.keys() | after.keys()
        if (one := before.get(key, [])) != (other := after.get(key, []))
        and Counter(f.slot for f in one) != Counter(f.slot for f in other)
    }
    baseline = {
        key: entry_for(key, [f.slot for f in before[key]], before[key], None, then.evidence)
        for key in sorted(differing & before.keys())
    }
    findings = [finding for key in sorted(differing) for finding in after.get(key, ())]
    return compare(baseline, findings, now.looked_at, now.evidence)


def _unpaid(comparison: Comparison) -> Iterator[Finding]:
    for key, account in comparison.accounts.items():
        judged = zip(comparison.findings.get(key, ()), account.statuses, strict=True)
        yield from (finding for finding, status in judged if status != KNOWN)


def _was_waived(silenced: Silenced, now: Scan, then: Scan, past: Past) -> bool:
    """Whether the base's policy already let off any such finding in that file."""
    finding = silenced.finding
    path = past.renames.origin(finding.file)
    return is_blanketed(then, path, finding.rule) or any(
        each.waives(finding.rule, path) and each.admits(finding, now.evidence.line)
        for each in past.config.exemptions
    )


def _freed(silences: Comparison, hushed: Sequence[Finding]) -> Iterator[Finding]:
    left = Counter(
        (account.origin, slot.subject)
        for account in silences.accounts.values()
        for slot in account.unspent
    )
    for finding in hushed:
        if left[finding.key, finding.subject]:
            left[finding.key, finding.subject] -= 1
            yield finding


def _paid(debts: Comparison, now: Scan) -> Iterator[Fixed]:
    silences = Silences(now)
    standing = Counter((finding.key, finding.subject) for finding in now.findings)
    for key, account in sorted(debts.accounts.items()):
        standing.subtract((key, slot.subject) for slot in account.slots)
        for was, slot in account.shrunk():
            yield Fixed(*key, was.subject, was.metric, slot.metric)
        is_judged = key.file not in now.unread and key.file not in now.passed_over.get(key.rule, ())
        for slot in account.unspent if is_judged else ():
            if standing[key, slot.subject] > 0:  # it is there still, as a regression
                standing[key, slot.subject] -= 1
            elif not silences.take(key, slot):
                yield Fixed(*key, slot.subject, slot.metric)
