"""The debt added and paid between two baselines. A move is neither."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sdscan.baseline.compare import pair
from sdscan.baseline.entry import KNOWN, Baseline, Slot, charge, slots_of
from sdscan.findings import Key


class Change(NamedTuple):
    kind: str  # added, paid or moved
    key: Key
    before: Slot | None = None
    after: Slot | None = None
    origin: Key | None = None


def diff(
    old: Baseline, new: Baseline, in_work_tree: Callable[[str, str], str | None]
) -> Iterator[Change]:
    recorded = {(key[0], key[2]): entry.fingerprint for key, entry in new.items()}

    def fingerprint(path: str, scope: str) -> str | None:
        return recorded.get((path, scope)) or in_work_tree(path, scope)

    debts = {key: entry.debt for key, entry in new.items()}
    for key, origin in sorted(pair(old, debts, lambda _: True, fingerprint).items()):
        if origin and origin != key:
            yield Change("moved", key, origin=origin)
        slots = slots_of(debts.get(key, {}))
        charged = charge(old[origin].debt if origin else {}, slots)
        for slot, spent, status in zip(slots, charged.spent, charged.statuses, strict=True):
            if slot != spent:
                yield Change("paid" if status == KNOWN else "added", key, spent, slot)
        yield from (Change("paid", key, slot) for slot in charged.unspent)
