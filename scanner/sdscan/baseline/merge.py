"""Resolves a baseline that a git merge left with two versions."""

from __future__ import annotations

from sdscan.baseline.entry import NO_ENTRY, Baseline, Debt, Entry, slots_of, tally, tighter
from sdscan.baseline.file_format import CONFLICT_MARKERS, check_header, parse_lines
from sdscan.errors import ScanError
from sdscan.model.findings import Key

_OURS, _BASE, _THEIRS, _END = CONFLICT_MARKERS
_FOLLOWS = {_OURS: (_END,), _BASE: (_OURS,), _THEIRS: (_OURS, _BASE), _END: (_THEIRS,)}


def merge(text: str, name: str, base: Baseline | None) -> Baseline:
    """What one side changed stands. Where both did, or the base is not known, the tighter does."""
    parts = _parts(text.split("\n"), name)
    ours, theirs, common = (parts.get(marker, {}) for marker in (_OURS, _THEIRS, _END))
    base = dict(parts.get(_BASE, base) or {})
    _follow_renames(ours, theirs, base, common)
    _follow_renames(theirs, ours, base, common)
    merged = list(common.items())
    for key in ours.keys() | theirs.keys():
        sides = [side[key] for side in (ours, theirs) if key in side]
        if key in base:
            debt = _three_way(*(side.get(key, NO_ENTRY).debt for side in (base, ours, theirs)))
            sides = [sides[0]._replace(debt=debt)]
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
    sides = [base, ours, theirs]
    for subject in {subject for side in sides for subject, _ in side}:
        was, left, right = (
            {s: n for s, n in side.items() if s.subject == subject} for side in sides
        )
        slots += slots_of(right if left == was else left if right == was else tighter(left, right))
    return tally(slots)


def _collapse(entries: list[tuple[Key, Entry]]) -> Baseline:
    baseline: Baseline = {}
    for key, entry in entries:
        known = baseline.setdefault(key, entry)
        baseline[key] = known._replace(debt=tighter(known.debt, entry.debt))
    return baseline
