"""`sdscan baseline ...`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from sdscan.cli import options
from sdscan.cli.options import takes
from sdscan.cli.terminal import run_in_project, say
from sdscan.cli.upkeep import run_accept, run_prune, totals
from sdscan.model.request import WRITING_REQUEST, Pruning, Request
from sdscan.model.subjects import unmarked

if TYPE_CHECKING:
    from sdscan.baseline.diff import Change

app = options.group("Keep the list of accepted debt.")


@app.command()
@takes("request", Request, *WRITING_REQUEST)
def accept(request: Request) -> None:
    """Record the present findings as debt. Nothing else makes the baseline grow."""
    raise typer.Exit(run_accept(request))


@app.command()
@takes("pruning", Pruning)
@takes("request", Request, *WRITING_REQUEST)
def prune(request: Request, pruning: Pruning) -> None:
    """Drop what is fixed, lower metrics, follow moves, and resolve a merge conflict."""
    raise typer.Exit(run_prune(request, pruning))


@app.command()
@takes("request", Request, "staged", "config")
def diff(
    request: Request,
    revision: Annotated[str, typer.Argument(metavar="REV", help="A commit, branch or tag.")],
) -> None:
    """Show the debt added, paid and silenced since this work left REV. Exit 1 if any was added."""
    from sdscan.gate.upkeep import changes_since_fork

    changes = run_in_project(request, partial(changes_since_fork, revision=revision))
    say(*map(_describe, changes), f"Since {revision}: {totals(changes)}.")
    raise typer.Exit(int(any(change.kind == "added" for change in changes)))


def _describe(change: Change) -> str:
    key, origin = ("|".join(filter(None, parts or ())) for parts in (change.key, change.origin))
    slots = [slot for slot in (change.before, change.after) if slot]
    metrics = " -> ".join(str(slot.metric) for slot in slots if not slot.is_counted)
    subjects = " -> ".join(dict.fromkeys(unmarked(slot.subject) for slot in slots))
    details = (subjects, metrics) if slots else (f"from {origin}",)
    return " ".join(filter(None, (f"{change.kind:<5}", key, *details)))
