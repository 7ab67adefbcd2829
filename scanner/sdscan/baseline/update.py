"""The baseline after `accept` or `prune`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sdscan.baseline.compare import Account, Comparison, Evidence
from sdscan.baseline.entry import KNOWN, Baseline, Entry, Slot, tally
from sdscan.baseline.fingerprint import EMPTY, SIZE, similarity
from sdscan.findings import Finding, Key

_REFRESHED_BELOW = 0.8  # rewriting a line for every small edit would only cause merge conflicts
_MOST_MARKS = 40


def update(
    baseline: Baseline,
    comparison: Comparison,
    evidence: Evidence,
    *,
    selected: Callable[[Key], bool],
    keeps: Callable[[Key, Slot], bool],
    grow: bool,
) -> Baseline:
    """`keeps` tells accepted debt that was not found, but is not known to be paid."""
    accounts = {
        key: account
        for key, account in comparison.accounts.items()
        if selected(key) or (account.origin and selected(account.origin))
    }
    origins = {account.origin for account in accounts.values()}
    updated = {key: entry for key, entry in baseline.items() if key not in origins}
    for key, account in accounts.items():
        slots, found = _settle(account, grow and selected(key))
        slots += [slot for slot in account.unspent if keeps(key, slot)]
        old = baseline[account.origin] if account.origin else None
        if slots:
            updated[key] = _entry(key, slots, found, old, evidence)
    for key, found in comparison.exact.items():
        if selected(key):
            updated[key] = _entry(key, [f[7:9] for f in found], found, baseline[key], evidence)
    return updated


def _settle(account: Account, grow: bool) -> tuple[list[Slot], list[Finding]]:
    slots, found = [], []
    for finding, status, spent in zip(*account[1:4], strict=True):
        if status == KNOWN or (grow and finding.can_be_accepted):
            slots.append(finding[7:9])
            found.append(finding)
        elif spent:
            slots.append(spent)
    return slots, found


def _entry(
    key: Key, slots: list[Slot], found: Sequence[Finding], old: Entry | None, evidence: Evidence
) -> Entry:
    debt = tally(slots)
    sketch = evidence.fingerprint(key[0], key[2]) or (old.fingerprint if old else EMPTY * SIZE)
    if old and old.debt == debt and similarity(old.fingerprint, sketch) >= _REFRESHED_BELOW:
        return old
    counted = [f for f in found if f.metric is None and not f.is_whole_file]
    marks = sorted(map(evidence.mark, counted)) if len(counted) <= _MOST_MARKS else []
    return Entry(debt, sketch, "".join(marks))
