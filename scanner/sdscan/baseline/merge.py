"""Resolves a baseline that a git merge left with two versions."""

from __future__ import annotations

from sdscan.baseline.entry import Baseline, Debt, Entry, slots_of, tally, tighter
from sdscan.baseline.file_format import CONFLICT_MARKERS, check_header, parse_lines
from sdscan.errors import ScanError
from sdscan.findings import Key

_OURS, _BASE, _THEIRS, _END = CONFLICT_MARKERS
_FOLLOWS = {_OURS: (_END,), _BASE: (_OURS,), _THEIRS: (_OURS, _BASE), _END: (_THEIRS,)}


def merge(text: str, name: str, base: Baseline | None) -> Baseline:
    """What one side changed stands. Where both did, or the base is not known, the tighter does."""
    lines = text.split("\n")
    check_header(lines, name)
    parts: dict[str, list[tuple[int, str]]] = {marker: [] for marker in CONFLICT_MARKERS}
    part, shows_base = _END, False
    for number, line in enumerate(lines, 1):
        if (marker := line[:7]) not in CONFLICT_MARKERS:
            parts[part].append((number, line))
        elif part in _FOLLOWS[marker]:
            part, shows_base = marker, shows_base or marker == _BASE
        else:
            raise ScanError(f"{name}:{number} has a conflict marker out of order")
    ours, shown, theirs, common = (_collapse(parse_lines(parts[m], name)) for m in CONFLICT_MARKERS)
    base = shown if shows_base else base
    merged = []
    for key in ours.keys() | theirs.keys():
        sides = [side[key] for side in (ours, theirs) if key in side]
        if base is None or key not in base:
            merged += [(key, entry) for entry in sides]
        else:
            debt = _three_way(base[key].debt, ours.get(key), theirs.get(key))
            merged.append((key, sides[0]._replace(debt=debt)))
    return {
        key: entry for key, entry in _collapse([*common.items(), *merged]).items() if entry.debt
    }


def _three_way(base: Debt, ours: Entry | None, theirs: Entry | None) -> Debt:
    slots = []
    sides = [base, ours.debt if ours else {}, theirs.debt if theirs else {}]
    for subject in {subject for side in sides for subject, _ in side}:
        was, left, right = ({s: n for s, n in side.items() if s[0] == subject} for side in sides)
        slots += slots_of(right if left == was else left if right == was else tighter(left, right))
    return tally(slots)


def _collapse(entries: list[tuple[Key, Entry]]) -> Baseline:
    baseline: Baseline = {}
    for key, entry in entries:
        known = baseline.setdefault(key, entry)
        baseline[key] = known._replace(debt=tighter(known.debt, entry.debt))
    return baseline
