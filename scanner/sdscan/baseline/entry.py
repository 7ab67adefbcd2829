"""What is accepted at one key, and how findings are charged against it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter

from sdscan.model.findings import KNOWN, NEW, WORSE, Key, Slot
from sdscan.tuples import NamedTuple

_size = attrgetter("size")

Debt = dict[Slot, int]  # how many of each; never changed in place


class Entry(NamedTuple):
    debt: Debt
    fingerprint: str
    marks: str = ""
    is_format_1: bool = False  # its subjects are still those of that format


Baseline = dict[Key, Entry]
NO_ENTRY = Entry({}, "")


def total(baseline: Baseline) -> int:
    return sum(sum(entry.debt.values()) for entry in baseline.values())


def tally(slots: Iterable[Slot]) -> Debt:
    debt: Debt = {}
    for slot in slots:
        debt[slot] = debt.get(slot, 0) + 1
    return debt


def slots_of(debt: Debt) -> list[Slot]:
    return [slot for slot, count in debt.items() for _ in range(count)]


class Charge(NamedTuple):
    """Slots held against a debt."""

    spent: list[Slot | None]  # for each slot, the accepted one that it used up
    statuses: list[str]
    unspent: list[Slot]


def charge(debt: Debt, slots: Sequence[Slot]) -> Charge:
    """Each accepted slot pays for one of `slots`: of equals, for the earliest."""
    accepted: dict[tuple[str, bool], list[Slot]] = {}
    for slot in sorted(slots_of(debt), key=_size):
        accepted.setdefault((slot.subject, slot.is_counted), []).append(slot)
    spent: list[Slot | None] = [None] * len(slots)
    statuses = [NEW] * len(slots)
    largest_first = sorted(range(len(slots)), key=lambda index: -slots[index].size)
    for status in (KNOWN, WORSE):
        for index in largest_first:
            slot = slots[index]
            left = accepted.get((slot.subject, slot.is_counted))
            if left and not spent[index] and (status == WORSE or left[-1].covers(slot)):
                spent[index], statuses[index] = left.pop(), status
    return Charge(spent, statuses, [slot for left in accepted.values() for slot in left])


def fits(accepted: Debt, debt: Debt) -> bool:
    return all(status == KNOWN for status in charge(accepted, slots_of(debt)).statuses)
