"""Shares the project stage's built-in rules among the cores."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial

from sdscan.background import MOST_TICKETS, Background, tickets
from sdscan.engine.codec.records import pack_runs, pack_shelf, unpack_runs, unpack_shelf
from sdscan.engine.records import Records
from sdscan.engine.workspace import Workspace
from sdscan.model.runs import ProjectRun

Runner = Callable[[str], ProjectRun]


def run_side_by_side(
    workspace: Workspace, records: Records, rules: Sequence[str], run: Runner
) -> dict[str, ProjectRun]:
    """The runs of `rules`, less those that a helper could not finish. Put the slowest first."""
    rules, runs = rules[:MOST_TICKETS], dict[str, ProjectRun]()
    with ExitStack() as stack:
        turns = map(rules.__getitem__, stack.enter_context(tickets(len(rules))))
        work = partial(_help, workspace, records, turns, run)
        helpers = [
            stack.enter_context(closing(Background(work, workspace.project_seconds)))
            for _ in range(min(workspace.spare_cores, len(rules) - 1))
        ]
        runs |= {rule: run(rule) for rule in turns}
        for packed_runs, packed_records in filter(None, map(Background.result, helpers)):
            if records.adopt(unpack_shelf(packed_records)):
                runs |= unpack_runs(packed_runs)
    return runs


def _help(
    workspace: Workspace, records: Records, turns: Iterator[str], run: Runner
) -> tuple[bytes, bytes] | None:
    """Its runs, and the records that they came to need."""
    workspace.oversight.detach()
    before, failures = records.current.copy(), len(records.failures)
    runs = {rule: run(rule) for rule in turns}
    if len(records.failures) > failures:
        return None
    return pack_runs(runs), pack_shelf(records.since(before))
