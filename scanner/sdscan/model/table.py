"""Records by path. A run needs few of them whole, but must look at a field or two of them all."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import compress, filterfalse, repeat
from operator import itemgetter, ne
from typing import Any

from sdscan.model.bulk import maker
from sdscan.model.records import NO_RECORD, Record, Tasks

_ABSENT = 0  # the row of `NO_RECORD`
_as_record = maker(Record)


class RecordTable(Mapping[str, Record]):
    """It keeps one list for each field, so that a pass over all files makes no `Record`.

    A row never changes, and so the tables that derive from one another share their lists.
    """

    def __init__(self, paths: Sequence[str] = (), columns: Sequence[list[Any]] = ()) -> None:
        """`columns` has the values of each field, in the order of `paths`."""
        filled = zip(NO_RECORD, columns or repeat([]), strict=False)
        self._columns = [[blank, *values] for blank, values in filled]
        self._rows = dict(zip(paths, range(1, len(paths) + 1), strict=True))
        self._made: dict[int, Record] = {}

    def __getitem__(self, path: str) -> Record:
        if (row := self._rows[path]) not in self._made:
            self._made[row] = _as_record(tuple(map(itemgetter(row), self._columns)))
        return self._made[row]

    def __setitem__(self, path: str, record: Record) -> None:
        self._rows[path] = row = len(self._columns[0])
        self._made[row] = record
        for column, value in zip(self._columns, record, strict=True):
            column.append(value)

    def __contains__(self, path: object) -> bool:
        return path in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def discard(self, path: str) -> None:
        self._rows.pop(path, None)

    def empty(self) -> RecordTable:
        table = RecordTable()
        table._columns, table._made = self._columns, self._made
        return table

    def copy(self) -> RecordTable:
        table = self.empty()
        table._rows = self._rows.copy()
        return table

    def only(self, paths: Iterable[str]) -> RecordTable:
        """A table of its own, which holds on to no other row."""
        kept = list(filter(self._rows.__contains__, paths))
        return RecordTable(kept, self.columns(kept))

    def columns(self, paths: Iterable[str], *fields: str) -> list[list[Any]]:
        """These fields, or all, of each of `paths`; those of `NO_RECORD` for one that it lacks."""
        rows = self._rows_of(paths)
        return [self._column(field, rows) for field in fields or Record._fields]

    def lacking(self, paths: Iterable[str]) -> list[str]:
        return list(filterfalse(self._rows.__contains__, paths) if self._rows else paths)

    def other_than_in(self, earlier: RecordTable) -> list[str]:
        """The paths that were set since `earlier` was copied from this."""
        return list(compress(self._rows, map(ne, self._rows.values(), earlier._rows_of(self))))

    def unfinished(self, needs: Mapping[str, Tasks]) -> list[str]:
        """The paths on which some of these tasks have not run."""
        rows, is_within = self._rows_of(needs), cache(Tasks.issubset)
        states = zip(needs.items(), rows, self._column("done", rows), strict=True)
        return [path for (path, tasks), row, done in states if not (row and is_within(tasks, done))]

    def take_unchanged(
        self, cached: RecordTable, paths: Collection[str], stamps: Sequence[Hashable | None]
    ) -> dict[str, Hashable | None]:
        """Take the records that their stamps alone prove right, and give the other stamps.

        This table must derive from `cached`.
        """
        rows = cached._rows_of(paths)
        known = zip(self._column("stamp", rows), self._column("inputs", rows), strict=True)
        doubtful = {
            path: now
            for path, now, (then, inputs) in zip(paths, stamps, known, strict=True)
            if now != then or now is None or inputs
        }
        self._rows.update(zip(paths, rows, strict=True))
        for path in doubtful:
            del self._rows[path]
        return doubtful

    def _rows_of(self, paths: Iterable[str]) -> list[int]:
        return list(map(self._rows.get, paths, repeat(_ABSENT)))

    def _column(self, field: str, rows: list[int]) -> list[Any]:
        return list(map(self._columns[Record._fields.index(field)].__getitem__, rows))
