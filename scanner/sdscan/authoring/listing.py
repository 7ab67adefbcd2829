"""What `rules`, `explain` and `test` say of a project's rules."""

from __future__ import annotations

from collections.abc import Sequence

from sdscan.authoring.examples import faults
from sdscan.authoring.pages import engine_page, page, reference
from sdscan.config.selection import Recipe, select, selectors
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, suggest
from sdscan.model.findings import ENGINE_RULES
from sdscan.rule import AnyRule
from sdscan.tuples import NamedTuple


class Listed(NamedTuple):
    rule: str
    is_on: bool
    summary: str


class Tested(NamedTuple):
    rule: str
    examples: int
    faults: list[str]


def list_rules(workspace: Workspace) -> list[Listed]:
    rows = [
        Listed(r.id, r.on, _built(workspace, r).summary()) for r in workspace.recipes().values()
    ]
    rows += [Listed(name, True, rule.summary) for name, rule in ENGINE_RULES.items()]
    return sorted(rows, key=lambda row: ("/" in row.rule, row.rule))


def rule_reference(workspace: Workspace) -> str:
    catalogue = workspace.catalogue
    return reference(catalogue.rule_class(name)() for name in catalogue.kinds)


def explain_rule(workspace: Workspace, name: str) -> str:
    recipes, kinds = workspace.recipes(), workspace.catalogue.kinds
    if name in ENGINE_RULES:
        return engine_page(name)
    if name not in recipes and name not in kinds:
        hint = suggest(name, [*recipes, *kinds, *ENGINE_RULES])
        raise ScanError(f"there is no rule `{name}`.{hint}")
    rule = (
        _built(workspace, recipes[name])
        if name in recipes
        else workspace.catalogue.rule_class(name)()
    )
    return page(rule, configured=True)


def run_examples(workspace: Workspace, ids: Sequence[str] = ()) -> list[Tested]:
    """Of the rules that `ids` select, or else of the project's own."""
    recipes, kinds = workspace.recipes(), workspace.catalogue.kinds
    own = [r for r in recipes.values() if r.kind != r.id or not kinds[r.kind].is_built_in]
    return [_test(workspace, r) for r in (select(recipes, selectors(ids)) if ids else own)]


def _test(workspace: Workspace, recipe: Recipe) -> Tested:
    with workspace.guard_set_up():
        rule = _built(workspace, recipe)
        if rule.table:
            recipe.verify(recipe.prepare(rule))
    found = list(faults(workspace, recipe, rule))
    if not (rule.failing or rule.table):
        found.append("it has no failing example, so nothing shows that it can report")
    return Tested(recipe.id, len(rule.passing) + len(rule.failing), found)


def _built(workspace: Workspace, recipe: Recipe) -> AnyRule:
    """A rule that is off may lack the options that it needs."""
    if recipe.on or recipe.kind != recipe.id:
        return recipe.build(workspace.catalogue)
    return workspace.catalogue.rule_class(recipe.id)()
