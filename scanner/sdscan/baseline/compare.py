"""Holds findings against a baseline."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol

from sdscan.baseline.entry import Baseline, Debt, Slot, charge, fits, oldest_first
from sdscan.findings import Finding, Key


class Evidence(Protocol):
    def fingerprint(self, path: str, scope: str) -> str | None: ...
    def mark(self, finding: Finding) -> str: ...


class Account(NamedTuple):
    """A key whose findings are not exactly what its own entry records."""

    origin: Key | None  # the entry that pays for it
    findings: list[Finding]
    statuses: list[str]
    spent: list[Slot | None]
    unspent: list[Slot]


class Comparison(NamedTuple):
    exact: dict[Key, list[Finding]]
    accounts: dict[Key, Account]  # by the key as it is now; debt that is gone has no findings


def compare(
    baseline: Baseline,
    findings: Iterable[Finding],
    judged: Callable[[Key], bool],
    evidence: Evidence,
) -> Comparison:
    """`judged` tells the keys that were scanned. No other entry is ever fixed or moved."""
    by_key: dict[Key, list[Finding]] = {}
    debts: dict[Key, Debt] = {}
    for finding in findings:
        key, slot = (finding[0], finding[6], finding[5]), finding[7:9]
        if key in debts:
            by_key[key].append(finding)
            debts[key][slot] = debts[key].get(slot, 0) + 1
        else:
            by_key[key], debts[key] = [finding], {slot: 1}
    origins = pair(baseline, debts, judged, evidence.fingerprint)
    accounts = {}
    for key, origin in origins.items():
        found = by_key.pop(key, [])
        debt, _, marks = baseline[origin] if origin else ({}, "", "")
        if debt != debts.get(key):
            found = oldest_first(found, marks, evidence.mark)
        spent, statuses, unspent = charge(debt, [finding[7:9] for finding in found])
        accounts[key] = Account(origin, found, statuses, spent, unspent)
    return Comparison(by_key, accounts)


def pair(
    baseline: Baseline,
    debts: Mapping[Key, Debt],
    judged: Callable[[Key], bool],
    fingerprint: Callable[[str, str], str | None],
) -> dict[Key, Key | None]:
    """The entry that pays for each key, leaving out keys that match their own entry exactly."""
    origins: dict[Key, Key | None] = {
        key: key if entry else None
        for key, debt in debts.items()
        if not (entry := baseline.get(key)) or entry.debt != debt
    }
    gone = [key for key in baseline if key not in debts and judged(key)]
    loose_rules = {key[1] for key in (*gone, *filter(None, origins.values()))}
    seekers = [
        key
        for key, origin in origins.items()
        if key[1] in loose_rules and not (origin and fits(baseline[origin].debt, debts[key]))
    ]
    moved: dict[Key, Key] = {}
    if seekers:
        from sdscan.baseline.moves import Follower

        rules, is_gone = {key[1] for key in seekers}, set(gone)
        donors = {
            key: entry
            for key, entry in baseline.items()
            if key[1] in rules and (key in is_gone or judged(key))
        }
        moved = Follower(donors, debts, fingerprint).follow(seekers)
    taken = set(moved.values())
    origins |= {key: None for key in taken if key in debts}
    origins |= {key: key for key in gone if key not in taken}
    return origins | moved
