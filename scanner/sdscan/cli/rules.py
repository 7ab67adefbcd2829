"""The commands that set up, list, explain, write and test rules."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Annotated

import typer

from sdscan.cli import options
from sdscan.cli.terminal import say
from sdscan.config.location import FILE_NAME, locate
from sdscan.config.plugins import is_built_in
from sdscan.config.request import Request
from sdscan.config.selection import select, selectors
from sdscan.config.settings import parse_config
from sdscan.config.workspace import Workspace
from sdscan.errors import ScanError, suggest
from sdscan.files.atomic import write_atomically
from sdscan.files.disk import open_tree
from sdscan.model.findings import ENGINE_RULES
from sdscan.reporting.shared import count

if TYPE_CHECKING:
    from sdscan.rule import Rule

RuleId = Annotated[str, typer.Argument(metavar="ID")]


def init() -> None:
    """Write a commented sdscan.toml from what is here."""
    from sdscan.authoring.starter import proposals, render

    root = os.path.realpath(".")
    if (existing := locate(root)).root == root and existing.file:
        raise ScanError(f"{existing.file} already configures sdscan here")
    with Workspace(open_tree(root), parse_config({}, FILE_NAME)) as workspace:
        proposed = proposals(workspace)
        write_atomically(os.path.join(root, FILE_NAME), render(workspace, proposed).encode())
    say(f"Wrote {FILE_NAME}.", *(f"  Turned on {p.rule}: {p.found}." for p in proposed if p.found))
    say(
        "Read it over, then:",
        "  sdscan check             shows what the rules find",
        "  sdscan baseline accept   records that as debt, so that only new findings fail",
    )


def rules(
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the whole reference.")
    ] = False,
    config: options.Config = None,
) -> None:
    """List the rules, and whether each is on in this project."""
    with Request(config=config).open() as workspace:
        if markdown:
            from sdscan.authoring.pages import reference

            print(reference(rule() for rule in workspace.catalogue.rules.values()), end="")
            return
        rows = {
            name: (r.on, _built(workspace, name).summary()) for name, r in workspace.recipes.items()
        }
    rows |= {name: (True, summary) for name, (summary, _) in ENGINE_RULES.items()}
    width = max(map(len, rows))
    for name in sorted(rows, key=lambda name: ("/" in name, name)):
        say(f"{'on ' if rows[name][0] else 'off'}  {name:<{width}}  {rows[name][1]}")
    say(
        "",
        "`sdscan explain ID` shows one. It also explains `ban` and `registry`.",
    )


def _built(workspace: Workspace, name: str) -> Rule:
    """A rule that is off may lack the options that it needs."""
    recipe = workspace.recipes.get(name)
    if recipe and (recipe.on or recipe.kind != name):
        return recipe.build(workspace.catalogue)
    return workspace.catalogue.rules[name]()


def explain(rule: RuleId, config: options.Config = None) -> None:
    """Show what a rule wants and why, with its examples and options."""
    from sdscan.authoring.pages import engine_page, page

    with Request(config=config).open() as workspace:
        known = [*workspace.recipes, *workspace.catalogue.rules, *ENGINE_RULES]
        if rule not in known:
            raise ScanError(f"there is no rule `{rule}`.{suggest(rule, known)}")
        text = (
            engine_page(rule)
            if rule in ENGINE_RULES
            else page(_built(workspace, rule), configured=True)
        )
    say(*text.expandtabs(4).splitlines())


def new(rule: RuleId, config: options.Config = None) -> None:
    """Write a working plugin with examples, and register it."""
    from sdscan.authoring.scaffold import create_plugin

    with Request(config=config).open() as workspace:
        plugin, *others = create_plugin(workspace, rule)
    say(
        f"Wrote {plugin}" + "".join(f", and registered it in {file}" for file in others) + ".",
        "Make its examples and `check` your own, then:",
        "  sdscan test",
        f"  sdscan check --select {rule}",
        f"  sdscan baseline accept --select {rule}",
    )


def test(
    ids: Annotated[
        list[str] | None, typer.Argument(help="Rules to test; the project's own if none.")
    ] = None,
    config: options.Config = None,
) -> None:
    """Run the examples of the project's own rules."""
    with Request(config=config).open() as workspace:
        catalogue, recipes = workspace.catalogue, workspace.recipes
        own = [
            r
            for r in recipes.values()
            if r.kind != r.id or not is_built_in(catalogue.rules[r.kind])
        ]
        chosen = select(recipes, selectors(ids)) if ids else own
        if not chosen:
            raise ScanError("this project has no rule of its own. `sdscan new ID` writes one.")
        failed = sum(not _test_rule(workspace, recipe.id) for recipe in chosen)
    say(f"{count(failed, 'rule')} of {len(chosen)} failed." if failed else "Every example holds.")
    raise typer.Exit(int(bool(failed)))


def _test_rule(workspace: Workspace, name: str) -> bool:
    from sdscan.authoring.examples import faults

    recipe, rule = workspace.recipes[name], _built(workspace, name)
    if rule.table:
        recipe.verify(recipe.prepare(rule))
    found = list(faults(workspace.catalogue, recipe, rule))
    if not (rule.failing or rule.table):
        found.append("it has no failing example, so nothing shows that it can report")
    examples = len(rule.passing) + len(rule.failing)
    verdict = "FAIL" if found else "PASS" if examples else "SKIP"
    say(f"{verdict} {name}  {count(examples, 'example')}", *(f"     {fault}" for fault in found))
    return not found


def schema(config: options.Config = None) -> None:
    """Print a JSON Schema for sdscan.toml."""
    from sdscan.authoring.schema import schema as build

    with Request(config=config).open() as workspace:
        print(json.dumps(build(workspace.catalogue), indent=1))
