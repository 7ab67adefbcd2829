"""The debt added and paid between two baselines. A move is neither."""

from __future__ import annotations

from collections.abc import Iterator

from sdscan.baseline.accounts import open_account
from sdscan.baseline.compare import pair
from sdscan.baseline.entry import NO_ENTRY, Baseline, Entry, slots_of
from sdscan.baseline.evidence import Evidence
from sdscan.baseline.extraction import Extraction
from sdscan.baseline.marks import oldest_first, split
from sdscan.model.findings import KNOWN, Key, Slot
from sdscan.tuples import NamedTuple


class Change(NamedTuple):
    kind: str  # added, paid or moved; `gate.upkeep` may find that one was silenced, not paid
    key: Key
    before: Slot | None = None
    after: Slot | None = None
    origin: Key | None = None


def diff(old: Baseline, new: Baseline, evidence: Evidence) -> Iterator[Change]:
    """`evidence` is of the code that `new` belongs to."""
    recorded = {(key.file, key.scope): entry.fingerprint for key, entry in new.items()}

    def fingerprint(path: str, scope: str) -> str | None:
        return recorded.get((path, scope)) or evidence.fingerprint(path, scope)

    debts = {key: entry.debt for key, entry in new.items()}
    accounts, marks = {}, {}
    for key, origin in sorted(pair(old, debts, lambda _: True, fingerprint).items()):
        entry = old[origin] if origin else NO_ENTRY
        slots, marks[key] = _slots_and_marks(new.get(key, NO_ENTRY), entry)
        accounts[key] = open_account(key, origin, entry, slots, evidence)
    Extraction(old, accounts, lambda _: True, evidence, marks.__getitem__).follow()
    for key, account in accounts.items():
        if account.origin not in (key, None):
            yield Change("moved", key, origin=account.origin)
        yield from (Change("moved", key, origin=source) for source in sorted(account.sources))
        for slot, spent, status in zip(account.slots, account.spent, account.statuses, strict=True):
            if status != KNOWN:
                yield Change("added", key, spent, slot)
            elif spent and not slot.covers(spent):
                yield Change("paid", key, spent, slot)
            elif spent and spent.subject != slot.subject:
                yield Change("moved", key, spent, slot)
        yield from (Change("paid", key, slot) for slot in account.unspent)


def _slots_and_marks(entry: Entry, origin: Entry) -> tuple[list[Slot], list[str]]:
    """An entry's slots and their marks, those that `origin` also has first."""
    slots = sorted(slots_of(entry.debt), key=lambda slot: slot.subject)
    marks = split(entry.marks)
    if len(marks) != len(slots):
        return slots, []
    order = oldest_first(origin.marks, marks)
    return [slots[index] for index in order], [marks[index] for index in order]
