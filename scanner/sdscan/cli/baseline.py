"""`sdscan baseline ...`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from sdscan.cli import options
from sdscan.cli.terminal import ProgressBar, complain, say
from sdscan.config.request import Request
from sdscan.reporting.shared import count

if TYPE_CHECKING:
    from sdscan.baseline.diff import Change
    from sdscan.engine.upkeep import Upkeep

app = options.group("Keep the list of accepted debt.")


@app.command()
def accept(
    paths: options.Paths = None,
    select: options.Select = None,
    config: options.Config = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = 0,
) -> None:
    """Record the present findings as debt. Nothing else makes the baseline grow."""
    request = Request(paths or (), select or (), config, no_cache=no_cache, jobs=jobs)
    outstanding = _settle(request, grow=True).outstanding
    for finding in outstanding:
        complain(f"{finding.file}: {finding.message}. That cannot be accepted; mend or exclude it.")
    raise typer.Exit(2 if outstanding else 0)


@app.command()
def prune(  # sdscan: ignore[quality/max-parameters] typer makes an option of each parameter
    paths: options.Paths = None,
    select: options.Select = None,
    forget: Annotated[
        bool,
        typer.Option(
            "--forget",
            help="Also drop debt that a raised limit, an exclusion or a rule that is off hides.",
        ),
    ] = False,
    config: options.Config = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = 0,
) -> None:
    """Drop what is fixed, lower metrics, follow moves, and resolve a merge conflict."""
    request = Request(paths or (), select or (), config, no_cache=no_cache, jobs=jobs)
    if outstanding := _settle(request, grow=False, forget=forget).outstanding:
        say(f"`sdscan check` still fails on {count(len(outstanding), 'regression')}.")


def _settle(request: Request, *, grow: bool, forget: bool = False) -> Upkeep:
    from sdscan.engine.upkeep import settle

    with request.open() as workspace:
        done = settle(workspace, request, grow=grow, forget=forget, progress=ProgressBar())
    holds = f"It holds {count(done.total, 'finding')}."
    if done.written:
        verb = "Merged" if done.merged else "Wrote"
        say(f"{verb} {done.path}: {_totals(done.changes)}. {holds} Commit it with the code.")
    else:
        say(f"{done.path} is up to date. {holds}")
    return done


@app.command()
def diff(
    revision: Annotated[str, typer.Argument(metavar="REV", help="A commit, branch or tag.")],
    staged: options.Staged = False,
    config: options.Config = None,
) -> None:
    """Show the debt added and paid since REV. Exit 1 if any was added."""
    from sdscan.engine.history import changes_since

    with Request(config=config, staged=staged).open() as workspace:
        changes = changes_since(workspace, revision)
    say(*map(_describe, changes), f"Since {revision}: {_totals(changes)}.")
    raise typer.Exit(int(any(change.kind == "added" for change in changes)))


def _totals(changes: Sequence[Change]) -> str:
    kinds = Counter(change.kind for change in changes)
    return ", ".join(f"{kinds[kind]:,} {kind}" for kind in ("added", "paid", "moved"))


def _describe(change: Change) -> str:
    key, origin = ("|".join(filter(None, parts or ())) for parts in (change.key, change.origin))
    slots = [slot for slot in (change.before, change.after) if slot]
    metrics = " -> ".join(str(metric) for _, metric in slots if metric is not None)
    details = (slots[0][0], metrics) if slots else (f"from {origin}",)
    return " ".join(filter(None, (f"{change.kind:<5}", key, *details)))
