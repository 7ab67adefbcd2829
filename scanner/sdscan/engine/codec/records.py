"""Packs records, project runs and baselines.

They are many and all alike, so they go through `marshal` as bare tuples. Facts, whose shapes are a
rule's own, are left to `facts.py` beside this.
"""

from __future__ import annotations

import marshal
import zlib
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha1
from itertools import compress, count
from typing import Any

from sdscan.baseline.entry import Baseline, Entry
from sdscan.config.catalogue import Kind
from sdscan.config.traits import Traits, Wording
from sdscan.model.bulk import maker, named
from sdscan.model.findings import Finding, Key, Slot
from sdscan.model.places import Place
from sdscan.model.records import (
    Directive,
    FactsId,
    Failure,
    Input,
    Job,
    Ledger,
    Outcome,
    Record,
)
from sdscan.model.runs import Cause, ProjectMemo, ProjectRun, Question, Sweep
from sdscan.model.table import RecordTable
from sdscan.patterns import Paths, Selection
from sdscan.tuples import NamedTuple

_Row = tuple[Any, ...]
WITHOUT_SHARING = 2  # in this version of `marshal`, equal values give equal bytes
_SIGNATURE_BYTES = 16
_as_record = maker(Record)

# For the two fields of a record that hold named tuples. They are nearly always empty.
_Converters = Mapping[int, Callable[[Any], object]]
_DIRECTIVES, _INPUTS = map(Record._fields.index, ("directives", "inputs"))
_PACKERS: _Converters = {
    _DIRECTIVES: lambda directives: [(tuple(at), *rest) for at, *rest in directives],
    _INPUTS: lambda inputs: list(map(tuple, inputs)),
}
_UNPACKERS: _Converters = {
    _DIRECTIVES: lambda rows: tuple(Directive(Place(*at), *rest) for at, *rest in rows),
    _INPUTS: lambda rows: tuple(named(Input, rows)),
}


class Shelf(NamedTuple):
    """The content of one file of records."""

    edition: bytes
    task_keys: dict[str, str]
    records: RecordTable
    packed_facts: dict[FactsId, bytes]

    @staticmethod
    def empty(edition: bytes = b"") -> Shelf:
        return Shelf(edition, {}, RecordTable(), {})


def pack_shelf(shelf: Shelf) -> bytes:
    paths = list(shelf.records)
    columns = _converted(shelf.records.columns(paths), _PACKERS)
    return marshal.dumps((shelf.edition, shelf.task_keys, paths, columns, shelf.packed_facts))


def unpack_shelf(packed: bytes) -> Shelf:
    edition, task_keys, paths, columns, packed_facts = marshal.loads(packed)
    records = RecordTable(paths, _converted(columns, _UNPACKERS))
    return Shelf(edition, task_keys, records, packed_facts)


def pack_outcome(outcome: Outcome, job: Job) -> bytes:
    """Most have done just the job's tasks, and `marshal` is slow with a set."""
    content_digest, done, *rest = _converted_row(outcome.record, _PACKERS)
    row = (content_digest, None if done is job.tasks else done, rest)
    return marshal.dumps((row, outcome.packed_facts, list(map(tuple, outcome.failures))))


def unpack_outcome(packed: bytes, job: Job) -> Outcome:
    (content_digest, done, rest), packed_facts, failures = marshal.loads(packed)
    row = (content_digest, job.tasks if done is None else done, *rest)
    record = _as_record(tuple(_converted_row(row, _UNPACKERS)))
    return Outcome(record, packed_facts, list(named(Failure, failures)))


def _converted(columns: list[list[Any]], converters: _Converters) -> list[list[Any]]:
    for field, convert in converters.items():
        column = columns[field]
        for row in compress(count(), column):
            column[row] = convert(column[row])
    return columns


def _converted_row(row: _Row, converters: _Converters) -> list[Any]:
    values = list(row)
    for field, convert in converters.items():
        values[field] = values[field] and convert(values[field])
    return values


def pack_findings(findings: Sequence[Finding]) -> bytes:
    """Every run loads them and few unpack them, and they shrink to a sixth."""
    if not findings:
        return b""
    packed = zlib.compress(
        marshal.dumps(list(map(tuple, findings)), WITHOUT_SHARING), zlib.Z_BEST_SPEED
    )
    return sha1(packed, usedforsecurity=False).digest()[:_SIGNATURE_BYTES] + packed


def signature_of(packed_findings: bytes) -> bytes:
    """A digest of them."""
    return packed_findings[:_SIGNATURE_BYTES]


def unpack_findings(packed: bytes) -> list[Finding]:
    rows = marshal.loads(zlib.decompress(packed[_SIGNATURE_BYTES:])) if packed else ()
    return list(named(Finding, rows))


def pack_runs(runs: Mapping[str, ProjectRun]) -> bytes:
    return marshal.dumps(_run_rows(runs))


def unpack_runs(packed: bytes) -> dict[str, ProjectRun]:
    return _runs(marshal.loads(packed))


def pack_memo(memo: ProjectMemo) -> bytes:
    return marshal.dumps((_run_rows(memo.runs), memo.paths, memo.seen, memo.gone))


def unpack_memo(packed: bytes) -> ProjectMemo:
    rows, *files = marshal.loads(packed)
    return ProjectMemo(_runs(rows), *files)


def _run_rows(runs: Mapping[str, ProjectRun]) -> dict[str, _Row]:
    return {
        rule: (
            run.keys,
            run.reads,
            run.words,
            list(map(tuple, run.sweeps)),
            [(tuple(question), answer) for question, answer in run.answers.items()],
            run.findings,
            {path: tuple(cause) for path, cause in run.unjudged.items()},
        )
        for rule, run in runs.items()
    }


def _runs(rows: Mapping[str, _Row]) -> dict[str, ProjectRun]:
    runs = {}
    for rule, (keys, reads, words, swept, asked, findings, causes) in rows.items():
        unjudged = dict(zip(causes, named(Cause, causes.values()), strict=True))
        answers = {Question(*question): answer for question, answer in asked}
        sweeps = frozenset(named(Sweep, swept))
        runs[rule] = ProjectRun(keys, reads, words, sweeps, answers, findings, unjudged)
    return runs


def pack_ledger(ledger: Ledger) -> bytes:
    return marshal.dumps(tuple(ledger))


def unpack_ledger(packed: bytes) -> Ledger:
    return Ledger(*marshal.loads(packed))


def pack_baseline(baseline: Baseline) -> bytes:
    """Entries have few different debts, so each is stored once."""
    numbers: dict[_Row, int] = {}
    debts = [
        numbers.setdefault(tuple((*slot, n) for slot, n in entry.debt.items()), len(numbers))
        for entry in baseline.values()
    ]
    _, *columns = list(zip(*baseline.values(), strict=True)) or [()]
    return marshal.dumps((list(map(tuple, baseline)), list(numbers), debts, columns))


def unpack_baseline(packed: bytes) -> Baseline:
    keys, distinct, numbers, columns = marshal.loads(packed)
    debts = [{Slot(*slot): count for *slot, count in d} for d in distinct]
    rows = zip(map(debts.__getitem__, numbers), *columns, strict=True)
    return dict(zip(named(Key, keys), named(Entry, rows), strict=True))


def pack_texts(texts: Mapping[str, str]) -> bytes:
    return marshal.dumps(dict(texts))


def unpack_texts(packed: bytes) -> dict[str, str]:
    return dict(marshal.loads(packed))


def pack_kinds(kinds: Mapping[str, Kind]) -> bytes:
    return marshal.dumps((list(kinds), list(map(tuple, kinds.values()))))


def unpack_kinds(packed: bytes) -> dict[str, Kind]:
    names, rows = marshal.loads(packed)
    return dict(zip(names, named(Kind, rows), strict=True))


def pack_traits(by_rule: Mapping[str, Traits]) -> bytes:
    rows = [
        (plain, tuple(wording), [paths.patterns for paths in selection])
        for *plain, wording, selection in by_rule.values()
    ]
    return marshal.dumps(rows)


def unpack_traits(packed: bytes) -> dict[str, Traits]:
    rows = (
        (*plain, Wording(*wording), Selection(*map(Paths, lists)))
        for plain, wording, lists in marshal.loads(packed)
    )
    return {traits.id: traits for traits in named(Traits, rows)}
