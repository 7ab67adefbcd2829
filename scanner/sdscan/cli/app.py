"""Every command, declared for typer. Each imports its machinery only when it runs."""

from __future__ import annotations

import os
from enum import StrEnum
from typing import Annotated

import typer

from sdscan.cli import baseline, options, rules
from sdscan.cli.check import Output, run_check
from sdscan.cli.terminal import ProgressBar, say
from sdscan.config.request import Request
from sdscan.errors import ScanError
from sdscan.files.atomic import clear_report, write_atomically
from sdscan.files.disk import Tree
from sdscan.reporting.formats import FORMATS
from sdscan.reporting.shared import count
from sdscan.version import VERSION

Format = StrEnum("Format", FORMATS)  # type: ignore[misc]

app = options.group(
    "A commit gate for the house rules of Godot, Ren'Py and Python projects.\n\n"
    "Exit codes: 0 no regression, 1 a regression, 2 the scan cannot be trusted."
)
receipts = options.group("Prove that the gate ran on this very code.")


def _print_version(asked: bool) -> None:
    if asked:
        say(f"sdscan {VERSION}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


@app.command()
def check(  # sdscan: ignore[quality/max-parameters] typer makes an option of each parameter
    paths: options.Paths = None,
    select: options.Select = None,
    format: Annotated[Format, typer.Option(help="The form of the report.")] = Format("text"),  # noqa: B008
    output: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the report here, and print text.")
    ] = None,
    show_known: Annotated[
        bool, typer.Option("--show-known", help="Also list accepted findings.")
    ] = False,
    no_baseline: Annotated[
        bool, typer.Option("--no-baseline", help="Count every finding as new.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail if the baseline is loose.")
    ] = False,
    tracked: options.Tracked = False,
    staged: options.Staged = False,
    receipt: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a receipt of this run.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Check again whenever a file changes.")
    ] = False,
    config: options.Config = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = 0,
) -> None:
    """Run the gate: fail on whatever the baseline does not allow."""
    request = Request(
        paths or (), select or (), config, no_baseline, no_cache, jobs, tracked, staged, strict
    )
    wanted = Output(str(format), output, receipt, show_known)
    if watch:
        from sdscan.cli.watch import run_watch

        raise typer.Exit(run_watch(request, wanted))
    raise typer.Exit(run_check(request, wanted))


@app.command()
def report(
    output: Annotated[str, typer.Option(metavar="FILE", help="The page to write.")],
    paths: options.Paths = None,
    select: options.Select = None,
    config: options.Config = None,
) -> None:
    """Write the debt as one HTML page that works offline."""
    from sdscan.engine.gate import Gate
    from sdscan.engine.history import debt_history
    from sdscan.engine.verdict import result_of
    from sdscan.reporting.html_page import render

    clear_report(output)
    request = Request(paths or (), select or (), config)
    with request.open() as workspace:
        gate = Gate(workspace, request, progress=ProgressBar())
        result = result_of(gate)
        if result.errors:
            raise ScanError("\n".join(result.errors))
        write_atomically(output, render(result, debt_history(workspace, gate.baseline)).encode())
    say(f"Wrote {output}, with {count(len(result.known) + len(result.regressions), 'finding')}.")


@receipts.command()
def verify(file: str, config: options.Config = None) -> None:
    """Exit 0 only for a passing run of every rule on the whole project, with no change since."""
    from sdscan.engine.receipt import objections

    folder, name = os.path.split(os.path.realpath(file))
    found = list(objections(Tree(folder, None).text(name), file, config))
    say(f"The receipt does not hold: {'; '.join(found)}." if found else "The receipt holds.")
    raise typer.Exit(int(bool(found)))


for command in (rules.init, rules.rules, rules.explain, rules.new, rules.test, rules.schema):
    app.command()(command)
app.add_typer(baseline.app, name="baseline")
app.add_typer(receipts, name="receipt")


def run(arguments: list[str]) -> int:
    try:
        app(arguments, prog_name="sdscan")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 2
    return 0
