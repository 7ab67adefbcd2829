"""Resolves a baseline that a git merge left with two versions."""

from __future__ import annotations

from sdscan.baseline.entry import NO_ENTRY, Baseline, Debt, Entry, charge, slots_of, tally
from sdscan.baseline.file_format import CONFLICT_MARKERS, check_header, parse_lines
from sdscan.errors import ScanError
from sdscan.model.findings import Key, Slot

_OURS, _BASE, _THEIRS, _END = CONFLICT_MARKERS
_FOLLOWS = {_OURS: (_END,), _BASE: (_OURS,), _THEIRS: (_OURS, _BASE), _END: (_THEIRS,)}


def merge(text: str, name: str, base: Baseline | None) -> Baseline:
    """What either side changed stands. It may allow too much: pruning cuts it to the code."""
    parts = _parts(text.split("\n"), name)
    ours, theirs, common = (parts.get(marker, {}) for marker in (_OURS, _THEIRS, _END))
    is_base_known = base is not None or _BASE in parts
    base = dict(parts.get(_BASE, base) or {})
    _follow_renames(ours, theirs, base, common)
    _follow_renames(theirs, ours, base, common)
    merged = list(common.items())
    for key in ours.keys() | theirs.keys():
        sides = [side[key] for side in (ours, theirs) if key in side]
        if is_base_known:
            debt = _three_way(*(side.get(key, NO_ENTRY).debt for side in (base, ours, theirs)))
            sides = [entry._replace(debt=debt) for entry in sides]
        merged += [(key, entry) for entry in sides]
    return {key: entry for key, entry in _collapse(merged).items() if entry.debt}


def _follow_renames(mover: Baseline, other: Baseline, base: Baseline, common: Baseline) -> None:
    """Where one side only re-keyed an entry, hold what the other did to it under the new key."""
    arrived = {(k.rule, e.fingerprint): k for k, e in (common | mover).items() if k not in base}
    for key in [key for key in other if key in base and key not in mover]:
        if new := arrived.get((key.rule, base[key].fingerprint)):
            mover[new] = common.pop(new) if new in common else mover[new]
            other[new], base[new] = other.pop(key), base[key]


def _parts(lines: list[str], name: str) -> dict[str, Baseline]:
    """The entries that follow each kind of marker. Those outside a conflict follow its end."""
    check_header(lines, name)
    part = _END
    parts: dict[str, list[tuple[int, str]]] = {part: []}
    for number, line in enumerate(lines, 1):
        if not (marker := next(filter(line.startswith, CONFLICT_MARKERS), None)):
            parts[part].append((number, line))
        elif part in _FOLLOWS[marker]:
            parts.setdefault(part := marker, [])
        else:
            raise ScanError(f"{name}:{number} has a conflict marker out of order")
    return {marker: _collapse(parse_lines(rows, name)) for marker, rows in parts.items()}


def _three_way(base: Debt, ours: Debt, theirs: Debt) -> Debt:
    slots = []
    for subject in {slot.subject for side in (base, ours, theirs) for slot in side}:
        was, left, right = (_of_subject(side, subject) for side in (base, ours, theirs))
        slots += right if left == was else left if right == was else _both_changes(was, left, right)
    return tally(slots)


def _of_subject(debt: Debt, subject: str) -> list[Slot]:
    """The largest first."""
    own = (slot for slot in slots_of(debt) if slot.subject == subject)
    return sorted(own, key=lambda slot: slot.order, reverse=True)


def _both_changes(was: list[Slot], left: list[Slot], right: list[Slot]) -> list[Slot]:
    """Two sides that each added a finding, or ten lines, have added two, or twenty."""
    if len(was) == len(left) == len(right) == 1 and not was[0].is_counted:
        return [_both_sizes(*was, *left, *right)]
    if not (left and right):  # one side paid all that there was
        return (left or right)[len(was) :]
    largest = sorted([*left, *right], key=lambda slot: slot.order, reverse=True)
    # Two sides that each paid one may have paid the same one.
    return largest[: max(len(left) + len(right) - len(was), min(len(left), len(right)))]


def _both_sizes(was: Slot, left: Slot, right: Slot) -> Slot:
    def merged(before: int | None, one: int | None, other: int | None) -> int | None:
        if before is None or one is None or other is None:
            return None
        return max(one + other - before, min(one, other))

    metric, weight = (
        merged(was.metric, left.metric, right.metric),
        merged(was.weight, left.weight, right.weight),
    )
    return Slot(was.subject, metric, weight)


def _collapse(entries: list[tuple[Key, Entry]]) -> Baseline:
    """Of two entries with one key, all that either allows."""
    baseline: Baseline = {}
    for key, entry in entries:
        known = baseline.setdefault(key, entry)
        slots = slots_of(entry.debt)
        spent, _, unspent = charge(known.debt, slots)
        larger = [
            old if old and old.covers(new) else new for old, new in zip(spent, slots, strict=True)
        ]
        is_format_1 = known.is_format_1 or entry.is_format_1
        baseline[key] = known._replace(debt=tally([*larger, *unspent]), is_format_1=is_format_1)
    return baseline
