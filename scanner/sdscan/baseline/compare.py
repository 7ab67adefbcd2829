"""Holds findings against a baseline."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from sdscan.baseline.accounts import Account, open_account
from sdscan.baseline.entry import NO_ENTRY, Baseline, Debt, Entry, fits, slots_of, tally
from sdscan.baseline.evidence import Evidence
from sdscan.baseline.marks import oldest_first
from sdscan.model.bulk import named
from sdscan.model.findings import Finding, Key, Slot
from sdscan.model.subjects import shape_of
from sdscan.tuples import NamedTuple

_KEY_FIELDS, _SLOT_FIELDS = attrgetter(*Key._fields), attrgetter(*Slot._fields)


class Comparison(NamedTuple):
    findings: dict[Key, list[Finding]]  # for a key with an account, in the order of its slots
    accounts: dict[Key, Account]  # by the key as it is now, which may have no findings left


def compare(
    baseline: Baseline,
    findings: Sequence[Finding],
    looked_at: Callable[[Key], bool],
    evidence: Evidence,
) -> Comparison:
    """`looked_at` tells the keys that were scanned. No other entry is ever fixed or moved."""
    by_key = by_their_key(findings)
    debts = {key: _debt_of(found, baseline.get(key)) for key, found in by_key.items()}
    accounts = {}
    for key, origin in pair(baseline, debts, looked_at, evidence.fingerprint).items():
        entry, found = baseline[origin] if origin else NO_ENTRY, by_key.get(key, [])
        found.sort(key=lambda finding: (finding.line, finding.column))
        if entry.marks and entry.debt != debts.get(key):
            # Those that the entry remembers are paid for first, so the blame falls on the rest.
            order = oldest_first(entry.marks, list(map(evidence.mark, found)))
            found[:] = [found[index] for index in order]
        accounts[key] = open_account(key, origin, entry, [each.slot for each in found], evidence)
    if any(account.unpaid() for account in accounts.values()) and baseline:
        from sdscan.baseline.extraction import Extraction

        def marks_at(key: Key) -> list[str]:
            return list(map(evidence.mark, by_key.get(key, ())))

        Extraction(baseline, accounts, looked_at, evidence, marks_at).follow()
    return Comparison(by_key, accounts)


def by_their_key(findings: Sequence[Finding]) -> dict[Key, list[Finding]]:
    grouped: dict[tuple[str, ...], list[Finding]] = {}
    for key, run in groupby(findings, _KEY_FIELDS):
        if key in grouped:
            grouped[key] += run
        else:
            grouped[key] = list(run)
    return dict(zip(named(Key, grouped), grouped.values(), strict=True))


def _debt_of(found: list[Finding], entry: Entry | None) -> Debt:
    """Nearly every key has just the debt of its entry, which bare tuples show sooner."""
    counts: dict[tuple[object, ...], int] = {}
    for slot in map(_SLOT_FIELDS, found):
        counts[slot] = counts.get(slot, 0) + 1
    if entry and entry.debt == counts:
        return entry.debt
    return dict(zip(named(Slot, counts), counts.values(), strict=True))


def pair(
    baseline: Baseline,
    debts: Mapping[Key, Debt],
    looked_at: Callable[[Key], bool],
    fingerprint: Callable[[str, str], str | None],
) -> dict[Key, Key | None]:
    """The entry that pays for each key, leaving out keys that match their own entry exactly."""
    origins: dict[Key, Key | None] = {
        key: key if entry else None
        for key, debt in debts.items()
        if not (entry := baseline.get(key)) or entry.debt != debt
    }
    gone = [key for key in baseline if key not in debts and looked_at(key)]
    loose_rules = {key.rule for key in (*gone, *filter(None, origins.values()))}
    seekers = [
        key
        for key, origin in origins.items()
        if key.rule in loose_rules
        and not (origin and fits(_shapes(baseline[origin].debt), _shapes(debts[key])))
    ]
    moved: dict[Key, Key] = {}
    if seekers:
        from sdscan.baseline.moves import Follower

        rules, is_gone = {key.rule for key in seekers}, set(gone)
        donors = {
            key: entry
            for key, entry in baseline.items()
            if key.rule in rules and (key in is_gone or looked_at(key))
        }
        moved = Follower(donors, debts, fingerprint).follow(seekers)
    taken = set(moved.values())
    origins |= {key: None for key in taken if key in debts}
    origins |= {key: key for key in gone if key not in taken}
    return origins | moved


def _shapes(debt: Debt) -> Debt:
    """A key whose own entry differs only in renamed words has not moved."""
    return tally(slot._replace(subject=shape_of(slot.subject)) for slot in slots_of(debt))
