"""The commands that set up, list, explain, write and test rules."""

from __future__ import annotations

import json
import os
from functools import partial
from typing import Annotated

import typer

from sdscan.cli.options import takes
from sdscan.cli.terminal import run_in_project, say
from sdscan.config.location import FILE_NAME, Location, locate
from sdscan.engine.scanner import Scanner
from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically
from sdscan.model.request import Request
from sdscan.reporting.shared import count

RuleId = Annotated[str, typer.Argument(metavar="ID")]
finds_project = takes("request", Request, "config")


def init() -> None:
    """Write a commented sdscan.toml from what is here."""
    from sdscan.authoring.starter import starter

    root = os.path.realpath(".")
    if (existing := locate(root)).root == root and existing.file:
        raise ScanError(f"{existing.file} already configures sdscan here")
    with Scanner() as scanner:
        scanner.location = Location(root, FILE_NAME)
        scanner.update(FILE_NAME, b"")
        text, proposed, vendored = scanner.run(starter)
    write_atomically(os.path.join(root, FILE_NAME), text.encode())
    say(f"Wrote {FILE_NAME}.", *(f"  Turned on {p.rule}: {p.found}." for p in proposed if p.found))
    say(*(f"  Excluded {folder}, which looks like others' code." for folder in vendored))
    say(
        "Read it over, then:",
        "  sdscan check             shows what the rules find",
        "  sdscan baseline accept   records that as debt, so that only new findings fail",
    )


@finds_project
def rules(
    request: Request,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the whole reference.")
    ] = False,
) -> None:
    """List the rules, and whether each is on in this project."""
    from sdscan.authoring.listing import list_rules, rule_reference

    if markdown:
        print(run_in_project(request, rule_reference), end="")
        return
    rows = run_in_project(request, list_rules)
    width = max(len(row.rule) for row in rows)
    say(*(f"{'on ' if row.is_on else 'off'}  {row.rule:<{width}}  {row.summary}" for row in rows))
    say("", "`sdscan explain ID` shows one. It also explains `ban` and `registry`.")


@finds_project
def explain(request: Request, rule: RuleId) -> None:
    """Show what a rule wants and why, with its examples and options."""
    from sdscan.authoring.listing import explain_rule

    say(*run_in_project(request, partial(explain_rule, name=rule)).expandtabs(4).splitlines())


@finds_project
def new(request: Request, rule: RuleId) -> None:
    """Write a working plugin with examples, and register it."""
    from sdscan.authoring.scaffold import create_plugin

    plugin, *others = run_in_project(request, partial(create_plugin, rule_id=rule))
    say(
        f"Wrote {plugin}" + "".join(f", and registered it in {file}" for file in others) + ".",
        "Make its examples and `check` your own, then:",
        "  sdscan test",
        f"  sdscan check --select {rule}",
        f"  sdscan baseline accept --select {rule}",
    )


@finds_project
def test(
    request: Request,
    ids: Annotated[
        list[str] | None, typer.Argument(help="Rules to test; the project's own if none.")
    ] = None,
) -> None:
    """Run the examples of the project's own rules."""
    from sdscan.authoring.listing import run_examples

    if not (tested := run_in_project(request, partial(run_examples, ids=ids or ()))):
        raise ScanError("this project has no rule of its own. `sdscan new ID` writes one.")
    for rule, examples, faults in tested:
        verdict = "FAIL" if faults else "PASS" if examples else "SKIP"
        say(f"{verdict} {rule}  {count(examples, 'example')}", *(f"     {f}" for f in faults))
    failed = sum(bool(each.faults) for each in tested)
    say(f"{count(failed, 'rule')} of {len(tested)} failed." if failed else "Every example holds.")
    raise typer.Exit(1 if failed else 0)


@finds_project
def schema(request: Request) -> None:
    """Print a JSON Schema for sdscan.toml."""
    from sdscan.authoring.schema import schema as build

    print(json.dumps(run_in_project(request, build), indent=1))


@finds_project
def inspect(
    request: Request, target: Annotated[str, typer.Argument(metavar="FILE[:LINE]")]
) -> None:
    """Show what a rule sees there: the tree, resolved names and types."""
    from sdscan.authoring import inspection

    say(*run_in_project(request, partial(inspection.inspect, target=target)))


def api() -> None:
    """Print the reference of the plugin API."""
    from sdscan.authoring.api_reference import reference

    print(reference(), end="")
