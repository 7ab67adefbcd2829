"""Remembers the files whose findings were exactly their accepted debt.

While such a file's findings stay the same, a check needs to unpack neither them nor their entries.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from sdscan.baseline.compare import Comparison
from sdscan.baseline.entry import Baseline
from sdscan.baseline.file_format import parse_lines
from sdscan.engine.baseline_file import BaselineFile
from sdscan.engine.cache import Memo
from sdscan.engine.codec import records as codec
from sdscan.engine.scan import Gathered, PackedFindings, Scan
from sdscan.model.findings import ENGINE_RULES, KNOWN, Finding, in_order
from sdscan.model.records import Ledger
from sdscan.tuples import NamedTuple

LEDGER = Memo("ledger", codec.pack_ledger, codec.unpack_ledger)
_NONE = b"none"  # the signature of a file that has only entries of rules that do not run
_MOST_UNSETTLED = 50  # files that are compared at every run, before the ledger is written anew


class Settled(NamedTuple):
    """The accepted findings of the files that a check has passed over."""

    packed: Sequence[PackedFindings] = ()
    counts: Mapping[str, int] = {}  # of the rules that are reported


class Known(Sequence[Finding]):
    """Accepted findings, in order. They are unpacked only if they are read."""

    def __init__(self, compared: Sequence[Finding], settled: Settled) -> None:
        self._compared = compared
        self._settled = settled

    @cached_property
    def _all(self) -> list[Finding]:
        packed, counts = self._settled
        unpacked = (found for each in packed for found in each.unpack() if found.rule in counts)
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


def signatures(gathered: Gathered) -> dict[str, bytes]:
    """Of each file that has findings. It is empty where more than these decide its verdict."""
    signed = dict[str, bytes]()
    for path, findings, _ in gathered.packed:
        signed[path] = signed.get(path, b"") + codec.signature_of(findings)
    special = [path for path, each in gathered.notable.items() if each.directives or each.unread]
    for exemption in gathered.plan.config.exemptions:
        special += exemption.paths.among(signed)
    return signed | dict.fromkeys(special, b"")


def unsettled(ledger: Ledger, signed: Mapping[str, bytes]) -> set[str]:
    known = ledger.signatures
    changed = {path for path, mark in signed.items() if not mark or known.get(path) != mark}
    return changed | {path for path in known.keys() - signed.keys() if known[path] != _NONE}


def entries_of(ledger: Ledger, paths: set[str], saved: BaselineFile) -> Baseline:
    baseline, done = Baseline(), 0
    for start, end in sorted(ledger.stretches[path] for path in paths & ledger.stretches.keys()):
        entries = parse_lines(enumerate(saved.lines_between(max(start, done), end)), "")
        baseline.update(each for each in entries if each[0].file in paths)
        done = max(done, end)
    return baseline


def all_but(ledger: Ledger, gathered: Gathered, paths: set[str], entries: Baseline) -> Settled:
    """`entries` are those of `paths`."""
    counts = dict(ledger.counts)
    for key, entry in entries.items():
        if key.rule in counts and ledger.signatures[key.file]:
            counts[key.rule] -= sum(entry.debt.values())
    return Settled([each for each in gathered.packed if each.file not in paths], counts)


def is_worn(ledger: Ledger, paths: Collection[str]) -> bool:
    """Whether many of the unsettled `paths` were settled once, and so may be again."""
    return sum(bool(ledger.signatures.get(path)) for path in paths) > _MOST_UNSETTLED


def drawn_up(
    saved: BaselineFile, scan: Scan, compared: Comparison, signed: Mapping[str, bytes]
) -> Ledger:
    baseline = saved.entries()
    differing = {key.file for key in compared.accounts}
    differing |= {key.file for key, entry in baseline.items() if entry.is_format_1}
    unfound = baseline.keys() - compared.findings.keys()
    differing |= {
        key.file for key in unfound if key.rule in scan.plan.reported or key.rule in ENGINE_RULES
    }
    stretches = saved.stretches()
    marks = {path: b"" if path in differing else signed.get(path, _NONE) for path in stretches}
    counts = Counter(each.rule for each in scan.findings if marks.get(each.file))
    return Ledger(marks, stretches, dict(counts))


def may_have_moved(compared: Comparison) -> bool:
    """Whether debt may have come from a settled file, whose entries the comparison lacked."""
    loose = {key.rule for key, account in compared.accounts.items() if account.origin}
    return any(
        key.rule in loose and (account.origin != key or set(account.statuses) - {KNOWN})
        for key, account in compared.accounts.items()
    )
