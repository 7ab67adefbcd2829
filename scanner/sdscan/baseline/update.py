"""The baseline after `accept` or `prune`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sdscan.baseline.accounts import Account
from sdscan.baseline.compare import Comparison
from sdscan.baseline.entry import Baseline, Entry, tally
from sdscan.baseline.evidence import Evidence
from sdscan.baseline.fingerprint import EMPTY, SIZE, similarity
from sdscan.model.findings import KNOWN, Finding, Key, Slot
from sdscan.tuples import NamedTuple

_REFRESHED_BELOW = 0.8  # rewriting a line for every small edit would only cause merge conflicts
_MOST_MARKS = 40


class Leeway(NamedTuple):
    grow: bool
    selected: Callable[[Key], bool]
    keeps: Callable[[Key, Slot], bool]  # debt that was not found, but is not known to be paid


def update(
    baseline: Baseline, comparison: Comparison, evidence: Evidence, leeway: Leeway
) -> Baseline:
    grow, selected, keeps = leeway
    findings = comparison.findings
    accounts = _involved(comparison.accounts, selected)
    origins = {account.origin for account in accounts.values()}
    updated = {key: entry for key, entry in baseline.items() if key not in origins}
    for key, account in accounts.items():
        slots, found = _settle(account, findings.get(key, []), grow and selected(key))
        slots += [slot for slot in account.unspent if keeps(key, slot)]
        old = baseline[account.origin] if account.origin else None
        if slots:
            updated[key] = entry_for(key, slots, found, old, evidence)
    for key, found in findings.items():
        if key not in comparison.accounts and selected(key):
            updated[key] = entry_for(key, [f.slot for f in found], found, baseline[key], evidence)
    return updated


def _involved(accounts: dict[Key, Account], selected: Callable[[Key], bool]) -> dict[Key, Account]:
    """Both ends of a move change together, or its debt would be lost or doubled."""
    linked = {key: {*account.sources, account.origin or key} for key, account in accounts.items()}
    for key, others in list(linked.items()):
        for other in list(others):
            linked.setdefault(other, set()).add(key)
    involved = {key for key in linked if selected(key)}
    pending = list(involved)
    for key in pending:
        pending += linked[key] - involved
        involved |= linked[key]
    return {key: account for key, account in accounts.items() if key in involved}


def _settle(
    account: Account, findings: list[Finding], grow: bool
) -> tuple[list[Slot], list[Finding]]:
    slots, found = [], []
    for finding, status, spent in zip(findings, account.statuses, account.spent, strict=True):
        if status == KNOWN or (grow and finding.can_be_accepted):
            slots.append(
                spent if spent and _is_only_laid_out_anew(spent, finding.slot) else finding.slot
            )
            found.append(finding)
        elif spent:
            slots.append(spent)
    return slots, found


def _is_only_laid_out_anew(old: Slot, new: Slot) -> bool:
    """Recording each comment would only cause merge conflicts."""
    return old.weight is not None and old._replace(metric=new.metric) == new


def entry_for(
    key: Key, slots: list[Slot], found: Sequence[Finding], old: Entry | None, evidence: Evidence
) -> Entry:
    debt = tally(slots)
    sketch = evidence.fingerprint(key.file, key.scope) or (old and old.fingerprint) or EMPTY * SIZE
    if old and old.debt == debt and similarity(old.fingerprint, sketch) >= _REFRESHED_BELOW:
        return old
    # They stand in the order of the slots in the file, which is how `diff` pairs them.
    ordered = sorted(found, key=lambda finding: (finding.subject, finding.line, finding.column))
    marks = map(evidence.mark, ordered if len(found) <= _MOST_MARKS else ())
    return Entry(debt, sketch, "".join(marks))
