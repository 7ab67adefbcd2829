"""Every command, declared for typer. Each imports its machinery only when it runs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from sdscan.cli import baseline, options, rules
from sdscan.cli.check import run_check
from sdscan.cli.fix import run_fix
from sdscan.cli.gate import run_gate
from sdscan.cli.options import takes
from sdscan.cli.receipt import run_verify
from sdscan.cli.terminal import run_in_project, say
from sdscan.errors import ScanError
from sdscan.files.atomic import clear_report, write_atomically
from sdscan.model.request import GATE_REQUEST, WRITING_REQUEST, Fixing, Gating, Output, Request
from sdscan.reporting.shared import count
from sdscan.version import VERSION

if TYPE_CHECKING:
    from sdscan.engine.workspace import Workspace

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
@takes("output_options", Output)
@takes("request", Request)
def check(request: Request, output_options: Output) -> None:
    """Fail on whatever the baseline does not allow."""
    raise typer.Exit(run_check(request, output_options))


@app.command()
@takes("request", Request, *GATE_REQUEST)
@takes("gating", Gating)
def gate(request: Request, gating: Gating) -> None:
    """Check strictly, and fail if debt was added or silenced, or the policy loosened."""
    raise typer.Exit(run_gate(request, gating))


@app.command()
@takes("fixing", Fixing)
@takes("request", Request, *WRITING_REQUEST)
def fix(request: Request, fixing: Fixing) -> None:
    """Mend what can be mended safely, accepted debt included, and prune the baseline."""
    raise typer.Exit(run_fix(request, fixing))


@app.command()
@takes("request", Request, "paths", "select", "config")
def report(
    request: Request,
    output: Annotated[str, typer.Option(metavar="FILE", help="The page to write.")],
) -> None:
    """Write the debt as one HTML page that works offline."""
    clear_report(output)
    page, findings = run_in_project(request, _debt_page)
    write_atomically(output, page.encode())
    say(f"Wrote {output}, with {count(findings, 'finding')}.")


def _debt_page(workspace: Workspace) -> tuple[str, int]:
    from sdscan.engine.history import debt_history
    from sdscan.engine.judgement import judge
    from sdscan.engine.verdict import result_of
    from sdscan.reporting.html_page import render

    result = result_of(judgement := judge(workspace))
    if result.errors:
        raise ScanError("\n".join(result.errors))
    page = render(result, debt_history(judgement, result), judgement.scan.evidence.line)
    return page, len(result.known) + len(result.regressions)


@app.command()
def server(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # some editors add it
) -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output."""
    from sdscan.server.app import serve

    serve()


@receipts.command()
@takes("request", Request, "config")
def verify(
    request: Request,
    file: Annotated[str | None, typer.Argument(help="The last of `sdscan gate`, if none.")] = None,
) -> None:
    """Exit 0 only for a passing run of every rule on the whole project, with no change since."""
    raise typer.Exit(run_verify(request, file))


for command in (
    rules.init,
    rules.rules,
    rules.explain,
    rules.new,
    rules.test,
    rules.inspect,
    rules.api,
    rules.schema,
):
    app.command()(command)
app.add_typer(baseline.app, name="baseline")
app.add_typer(receipts, name="receipt")


def run(arguments: list[str]) -> int:
    try:
        app(arguments, prog_name="sdscan")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 2
    return 0
