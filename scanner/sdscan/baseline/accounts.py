"""Holds the findings at one key against the entry that pays for them."""

from __future__ import annotations

from sdscan.baseline.entry import Entry, charge
from sdscan.baseline.evidence import Evidence
from sdscan.model.findings import KNOWN, NEW, WORSE, Key, Slot
from sdscan.model.subjects import renamings, shape_of
from sdscan.tuples import NamedTuple


class Account(NamedTuple):
    """A key whose slots are not exactly what its own entry records. The lists are parallel."""

    origin: Key | None  # the entry that pays for it
    slots: list[Slot]
    statuses: list[str]
    spent: list[Slot | None]
    unspent: list[Slot]
    sources: set[Key]  # other keys, from which single findings came

    def unpaid(self) -> list[int]:
        return [index for index, status in enumerate(self.statuses) if status == NEW]

    def shrunk(self) -> list[tuple[Slot, Slot]]:
        """Each accepted slot that is larger than the one it pays for, and that one."""
        rows = zip(self.spent, self.slots, self.statuses, strict=True)
        return [
            (was, now)
            for was, now, status in rows
            if status == KNOWN and was and not now.covers(was)
        ]

    def pay(self, index: int, accepted: Slot) -> None:
        self.spent[index] = accepted
        self.statuses[index] = KNOWN if accepted.covers(self.slots[index]) else WORSE


def open_account(
    key: Key, origin: Key | None, entry: Entry, slots: list[Slot], evidence: Evidence
) -> Account:
    spent, statuses, unspent = charge(entry.debt, slots)
    account = Account(origin, slots, statuses, spent, unspent, set())
    for index in account.unpaid() if unspent else ():
        if accepted := take_renamed(unspent, slots[index], key, evidence):
            account.pay(index, accepted)
    return account


def take_renamed(unspent: list[Slot], slot: Slot, key: Key, evidence: Evidence) -> Slot | None:
    """Use up an accepted slot that differs from `slot` only in names that are gone."""
    shape = shape_of(slot.subject)
    for accepted in sorted(set(unspent), key=lambda each: (not each.covers(slot), each.order)):
        is_alike = shape_of(accepted.subject) == shape and accepted.is_counted == slot.is_counted
        changed = renamings(accepted.subject, slot.subject)
        if is_alike and all(evidence.is_gone(each, key) for each in changed):
            unspent.remove(accepted)
            return accepted
    return None
