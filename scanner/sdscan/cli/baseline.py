"""`sdscan baseline ...`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from sdscan.cli import options
from sdscan.cli.options import takes
from sdscan.cli.terminal import complain, run_in_project, say
from sdscan.model.request import Request
from sdscan.model.subjects import unmarked
from sdscan.reporting.shared import count

if TYPE_CHECKING:
    from sdscan.baseline.diff import Change
    from sdscan.engine.upkeep import Upkeep

app = options.group("Keep the list of accepted debt.")


scans = takes("request", Request, "paths", "select", "config", "no_cache", "jobs")


@app.command()
@scans
def accept(request: Request) -> None:
    """Record the present findings as debt. Nothing else makes the baseline grow."""
    outstanding = _settle(request, grow=True).outstanding
    for finding in outstanding:
        complain(f"{finding.file}: {finding.message}. That cannot be accepted; mend or exclude it.")
    raise typer.Exit(2 if outstanding else 0)


@app.command()
@scans
def prune(
    request: Request,
    forget: Annotated[
        bool,
        typer.Option(
            "--forget",
            help="Also drop debt that a raised limit, an exclusion or a rule that is off hides.",
        ),
    ] = False,
) -> None:
    """Drop what is fixed, lower metrics, follow moves, and resolve a merge conflict."""
    if outstanding := _settle(request, grow=False, forget=forget).outstanding:
        say(f"`sdscan check` still fails on {count(len(outstanding), 'regression')}.")


def _settle(request: Request, *, grow: bool, forget: bool = False) -> Upkeep:
    from sdscan.gate.upkeep import settle_and_explain

    done = run_in_project(request, partial(settle_and_explain, grow=grow, forget=forget))
    holds = f"It holds {count(done.total, 'finding')}."
    if done.written:
        verb = "Merged" if done.merged else "Wrote"
        say(f"{verb} {done.path}: {_totals(done.changes)}. {holds} Commit it with the code.")
    else:
        say(f"{done.path} is up to date. {holds}")
    return done


@app.command()
@takes("request", Request, "staged", "config")
def diff(
    request: Request,
    revision: Annotated[str, typer.Argument(metavar="REV", help="A commit, branch or tag.")],
) -> None:
    """Show the debt added, paid and silenced since this work left REV. Exit 1 if any was added."""
    from sdscan.gate.upkeep import changes_since_fork

    changes = run_in_project(request, partial(changes_since_fork, revision=revision))
    say(*map(_describe, changes), f"Since {revision}: {_totals(changes)}.")
    raise typer.Exit(int(any(change.kind == "added" for change in changes)))


def _totals(changes: Sequence[Change]) -> str:
    kinds = Counter(change.kind for change in changes)
    told = ["added", "paid", "moved", *(kinds.keys() & {"silenced"})]
    return ", ".join(f"{kinds[kind]:,} {kind}" for kind in told)


def _describe(change: Change) -> str:
    key, origin = ("|".join(filter(None, parts or ())) for parts in (change.key, change.origin))
    slots = [slot for slot in (change.before, change.after) if slot]
    metrics = " -> ".join(str(slot.metric) for slot in slots if not slot.is_counted)
    subjects = " -> ".join(dict.fromkeys(unmarked(slot.subject) for slot in slots))
    details = (subjects, metrics) if slots else (f"from {origin}",)
    return " ".join(filter(None, (f"{change.kind:<5}", key, *details)))
