"""Follows debt to where its code went, by likeness alone: git's history is never asked."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice

from sdscan.baseline.entry import Baseline, Debt, fits
from sdscan.baseline.fingerprint import EMPTY, SIZE, similarity
from sdscan.model.findings import Key
from sdscan.model.subjects import shape_of
from sdscan.tuples import NamedTuple

SAME_CODE = 0.5
_NEARLY_IDENTICAL = 0.75
_NAME_REUSED = 0.6  # when other code now has the old name, as a wrapper does
_SAME_FILE = 0.6  # files of one kind share more boilerplate than functions do
_SAME_NAME = 0.4
_SAME_NAME_AND_FILE = 0.25
_MOST_PER_BUCKET = 8  # keeps matching linear when thousands of functions look alike

Fingerprints = Callable[[str, str], str | None]


class _Clue(NamedTuple):
    """A way to find candidates, and how alike one that is found this way must be."""

    buckets: Callable[[Key, str], Iterable[Hashable]]
    at_least: float


def _file_name(key: Key) -> str:
    return key.file.rpartition("/")[2]


def _names(key: Key, _: str) -> list[Hashable]:
    return [(key.scope, _file_name(key))]


def _method_in_file(key: Key, _: str) -> list[Hashable]:
    """What stays when a class is renamed."""
    return [(key.file, key.scope.rpartition(".")[2])] if "." in key.scope else []


def _bands(_: Key, sketch: str) -> Iterator[Hashable]:
    """Parts of a fingerprint, of which two similar ones almost surely share one."""
    width = 1 if sketch.count(EMPTY) > SIZE // 3 else 2
    for start in range(SIZE):
        if width == 1 and sketch[start] != EMPTY:
            yield start, sketch[start]
        if start % 2 == 0 and (pair := sketch[start : start + 2]) != EMPTY * 2:
            yield start, pair


# The strongest evidence first.
_CLUES = (
    _Clue(lambda key, sketch: [(sketch, key.scope, _file_name(key))], 1),
    _Clue(lambda key, sketch: [(sketch, key.scope)], 1),
    _Clue(lambda key, sketch: [sketch], 1),
    _Clue(_names, _NEARLY_IDENTICAL),
    _Clue(_bands, _NEARLY_IDENTICAL),
    _Clue(_names, _SAME_NAME_AND_FILE),
    _Clue(_method_in_file, _SAME_NAME_AND_FILE),
    _Clue(lambda key, _: [key.scope.rpartition(".")[2]] if key.scope else [], _SAME_NAME),
    _Clue(lambda key, _: [key.file], SAME_CODE),
    _Clue(_bands, SAME_CODE),
)


class Follower:
    """Pairs keys that have too much debt with entries whose code has left. Each is used once."""

    def __init__(self, donors: Baseline, debts: Mapping[Key, Debt], now: Fingerprints) -> None:
        self._donors = donors
        self._debts = debts
        self._now = now
        self._indexes: dict[object, dict[Hashable, dict[Key, None]]] = {}
        self._taken: set[Key] = set()
        self.origins: dict[Key, Key] = {}

    def follow(self, seekers: Iterable[Key]) -> dict[Key, Key]:
        waiting = sorted(key for key in seekers if key not in self._donors or self._has_left(key))
        unplaced = []
        while waiting:
            displaced: list[Key] = []
            for clue in _CLUES:
                waiting = [key for key in waiting if not self._seek(key, clue, displaced)]
            unplaced += waiting
            # Code that now stands where a taken entry stood needs an entry of its own.
            waiting = [key for key in displaced if key not in self.origins]
        self._follow_renamed_files([key for key in unplaced if key not in self.origins])
        return self.origins

    def _seek(self, key: Key, clue: _Clue, displaced: list[Key]) -> bool:
        sketch = self._sketch(key)
        index = self._index(clue)
        candidates: dict[Key, None] = {}
        for name in clue.buckets(key, sketch):
            if bucket := index.get((key.rule, name)):
                candidates.update(dict.fromkeys(self._first_free(bucket)))
        is_renamed_file = not key.scope and clue.at_least == SAME_CODE
        donor = self._best(key, candidates, _SAME_FILE if is_renamed_file else clue.at_least)
        if donor:
            self._take(key, donor)
            if donor in self._debts:
                displaced.append(donor)
        return bool(donor)

    def _follow_renamed_files(self, seekers: list[Key]) -> None:
        """Once some debt has shown where a file went, the rest needs less likeness."""
        came_from = {
            new.file: old.file for new, old in self.origins.items() if new.file != old.file
        }
        for key in seekers:
            donor = Key(came_from.get(key.file, ""), key.rule, key.scope)
            is_free = donor in self._donors and not (donor in self._taken or donor in self._debts)
            if is_free and self._best(key, [donor], _SAME_NAME_AND_FILE):
                self._take(key, donor)

    def _take(self, key: Key, donor: Key) -> None:
        self.origins[key] = donor
        self._taken.add(donor)

    def _best(self, key: Key, candidates: Iterable[Key], at_least: float) -> Key | None:
        sketch, debt = self._sketch(key), self._debts[key]
        subjects = {shape_of(slot.subject) for slot in debt}
        best, best_rank = None, (False, 0.0)
        for donor in candidates:
            entry = self._donors[donor]
            likeness = similarity(sketch, entry.fingerprint)
            shapes = (shape_of(slot.subject) for slot in entry.debt)
            if donor == key or likeness < at_least or subjects.isdisjoint(shapes):
                continue
            replaced = self._now(donor.file, donor.scope) is not None
            if replaced and (likeness < _NAME_REUSED or not self._has_left(donor)):
                continue
            if entry.debt == debt and likeness == 1:
                return donor
            if (rank := (fits(entry.debt, debt), likeness)) > best_rank:
                best, best_rank = donor, rank
        return best

    def _has_left(self, key: Key) -> bool:
        return similarity(self._donors[key].fingerprint, self._sketch(key)) < SAME_CODE

    def _sketch(self, key: Key) -> str:
        return self._now(key.file, key.scope) or EMPTY * SIZE

    def _index(self, clue: _Clue) -> dict[Hashable, dict[Key, None]]:
        if clue.buckets not in self._indexes:
            index = self._indexes[clue.buckets] = {}
            # Buckets are read from the end. Entries that nothing stands on are likelier donors.
            for key in sorted(self._donors, key=lambda k: (k in self._debts, k), reverse=True):
                if key not in self._taken:
                    for name in clue.buckets(key, self._donors[key].fingerprint):
                        index.setdefault((key.rule, name), {})[key] = None
        return self._indexes[clue.buckets]

    def _first_free(self, bucket: dict[Key, None]) -> list[Key]:
        while bucket and next(reversed(bucket)) in self._taken:
            bucket.popitem()
        free = (key for key in reversed(bucket) if key not in self._taken)
        return list(islice(free, _MOST_PER_BUCKET))
