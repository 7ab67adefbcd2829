"""`sdscan baseline accept` and `prune`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sdscan.cli.terminal import complain, run_in_project, say
from sdscan.model.request import Pruning, Request
from sdscan.reporting.shared import count

if TYPE_CHECKING:
    from sdscan.baseline.diff import Change
    from sdscan.engine.upkeep import Upkeep


def run_accept(request: Request) -> int:
    outstanding = _settle(request, grow=True).outstanding
    for finding in outstanding:
        complain(f"{finding.file}: {finding.message}. That cannot be accepted; mend or exclude it.")
    return 2 if outstanding else 0


def run_prune(request: Request, pruning: Pruning) -> int:
    if outstanding := _settle(request, grow=False, forget=pruning.forget).outstanding:
        say(f"`sdscan check` still fails on {count(len(outstanding), 'regression')}.")
    return 0


def _settle(request: Request, *, grow: bool, forget: bool = False) -> Upkeep:
    from sdscan.gate.upkeep import settle_and_explain

    done = run_in_project(request, partial(settle_and_explain, grow=grow, forget=forget))
    holds = f"It holds {count(done.total, 'finding')}."
    if done.written:
        verb = "Merged" if done.merged else "Wrote"
        say(f"{verb} {done.path}: {totals(done.changes)}. {holds} Commit it with the code.")
    else:
        say(f"{done.path} is up to date. {holds}")
    return done


def totals(changes: Sequence[Change]) -> str:
    kinds = Counter(change.kind for change in changes)
    told = ["added", "paid", "moved", *(kinds.keys() & {"silenced"})]
    return ", ".join(f"{kinds[kind]:,} {kind}" for kind in told)
