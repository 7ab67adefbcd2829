"""Remembers the files whose findings were exactly their accepted debt.

While such a file's findings stay the same, a check needs to unpack neither them nor their entries.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sdscan.baseline.compare import Comparison
from sdscan.baseline.entry import Baseline
from sdscan.engine.cache import Memo
from sdscan.engine.codec import records as codec
from sdscan.engine.scan import Gathered, Scan
from sdscan.files.protocol import digest
from sdscan.model.findings import ENGINE_RULES, KNOWN, Finding, in_order
from sdscan.model.records import Ledger, LedgerRow

LEDGER = Memo("ledger", codec.pack_ledger, codec.unpack_ledger)
_NONE = "none"  # the signature of a file that has only entries of rules that do not run
_MOST_UNSETTLED = 50  # files that are compared at every run, before the ledger is written anew


class Settled(NamedTuple):
    """The accepted findings of the files that a check has passed over."""

    packed: Sequence[bytes] = ()
    counts: Mapping[str, int] = {}  # by rule


class Known(Sequence[Finding]):
    """Accepted findings, in order. They are unpacked only if they are read."""

    def __init__(self, compared: Sequence[Finding], settled: Settled) -> None:
        self._compared = compared
        self._settled = settled

    @cached_property
    def _all(self) -> list[Finding]:
        unpacked = (
            each for packed in self._settled.packed for each in codec.unpack_findings(packed)
        )
        return sorted((*self._compared, *unpacked), key=in_order)

    def __len__(self) -> int:
        return len(self._compared) + sum(self._settled.counts.values())

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all == list(other)

    def __repr__(self) -> str:
        return repr(self._all)


def key_of(gathered: Gathered, baseline_digest: str) -> str:
    plan = gathered.plan
    return ascii((plan.task_keys, sorted(plan.reported), plan.config.text, baseline_digest))


def signatures(gathered: Gathered) -> dict[str, str]:
    """Of each file that has findings. It is empty where more than these decide its verdict."""
    records = gathered.notable
    packed = {path: record.findings for path, record in records.items() if record.findings}
    for run in gathered.runs.values():
        for path, own in run.findings.items():
            packed[path] = packed.get(path, b"") + own
    signed = {path: digest(found) for path, found in packed.items()}
    special = [p for p, record in records.items() if record.directives or record.unread is not None]
    for exemption in gathered.plan.config.exemptions:
        special += exemption.paths.among(signed)
    return signed | dict.fromkeys(special, "")


def unsettled(ledger: Ledger, signed: Mapping[str, str]) -> set[str]:
    rows = ledger.rows
    changed = {
        p for p, mark in signed.items() if not mark or p not in rows or rows[p].signature != mark
    }
    return changed | {path for path in rows.keys() - signed.keys() if rows[path].signature != _NONE}


def entries_of(ledger: Ledger, paths: set[str]) -> Baseline:
    baseline: Baseline = {}
    for path in sorted(paths & ledger.rows.keys()):
        baseline |= codec.unpack_baseline(ledger.rows[path].entries)
    return baseline


def all_but(ledger: Ledger, paths: set[str]) -> Settled:
    counts = Counter(ledger.counts)
    for path in paths & ledger.rows.keys():
        counts.subtract(each.rule for each in codec.unpack_findings(ledger.rows[path].findings))
    return Settled([row.findings for path, row in ledger.rows.items() if path not in paths], counts)


def is_worn(ledger: Ledger, paths: set[str]) -> bool:
    """Whether many of the unsettled `paths` were settled once, and so may be again."""
    return sum(bool(ledger.rows[p].signature) for p in paths & ledger.rows.keys()) > _MOST_UNSETTLED


def drawn_up(
    baseline: Baseline, scan: Scan, compared: Comparison, signed: Mapping[str, str]
) -> Ledger:
    entries: dict[str, Baseline] = {}
    for key, entry in baseline.items():
        entries.setdefault(key.file, {})[key] = entry
    found: dict[str, list[Finding]] = {}
    for key, findings in compared.findings.items():
        found.setdefault(key.file, []).extend(findings)
    differing = {key.file for key in compared.accounts}
    differing |= {key.file for key, entry in baseline.items() if entry.is_format_1}
    unfound = baseline.keys() - compared.findings.keys()
    differing |= {
        key.file for key in unfound if key.rule in scan.plan.reported or key.rule in ENGINE_RULES
    }
    rows, counts = {}, Counter[str]()
    for path, own in entries.items():
        signature = "" if path in differing else signed.get(path, _NONE)
        known = found.get(path, []) if signature else []
        counts.update(each.rule for each in known)
        rows[path] = LedgerRow(signature, codec.pack_findings(known), codec.pack_baseline(own))
    return Ledger(rows, dict(counts))


def may_have_moved(compared: Comparison) -> bool:
    """Whether debt may have come from a settled file, whose entries the comparison lacked."""
    loose = {key.rule for key, account in compared.accounts.items() if account.origin}
    return any(
        key.rule in loose and (account.origin != key or set(account.statuses) - {KNOWN})
        for key, account in compared.accounts.items()
    )
