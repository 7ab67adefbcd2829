"""Every way in which today's policy is looser than the base's."""

from __future__ import annotations

from collections.abc import Iterator

from sdscan.config.selection import Recipe, family_of, is_selected, with_texts
from sdscan.config.settings import Config
from sdscan.engine.scan import Scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.gate.options import listed, loosenings
from sdscan.gate.past import Past
from sdscan.gate.path_sets import gained
from sdscan.gate.plugins import changed_plugins, is_new_rule
from sdscan.model.records import GDSTYLE_FAMILIES
from sdscan.model.review import Loosening
from sdscan.rule import AnyRule


def looser_policy(workspace: Workspace, now: Scan, past: Past) -> list[Loosening]:
    file = workspace.config.file or past.config.file or "sdscan.toml"
    if past.fault:
        return [Loosening("", file, f"the base's policy cannot be compared: {past.fault}")]
    found = [Loosening("", file, change) for change in _settings(workspace, past)]
    found += changed_plugins(past, now, workspace.catalogue)
    with workspace.guard_set_up():
        for name, former in past.recipes.items():
            is_asked = is_selected(name, now.plan.chosen)
            if former.on and is_asked and not is_new_rule(past, workspace.catalogue, former.kind):
                changes = _rule(workspace, now, past, former)
                source = _source(workspace, past, name) or file
                found += [Loosening(name, source, change) for change in changes]
    return found + list(_exemptions(workspace.config, past))


def _source(workspace: Workspace, past: Past, rule: str) -> str:
    """A rule of gdstyle's whose own table is as it was has changed through its file."""
    tables = (rule, family_of(rule))
    is_same = all(
        workspace.config.rules.get(name) == past.config.rules.get(name) for name in tables
    )
    return "gdstyle.toml" if is_same and rule.startswith(GDSTYLE_FAMILIES) else ""


def _settings(workspace: Workspace, past: Past) -> Iterator[str]:
    old, new = past.config.settings, workspace.config.settings
    if old.exclude.patterns != new.exclude.patterns and (
        more := gained(old.exclude, new.exclude, past.renames)
    ):
        yield f"`exclude` now takes in {listed(more)}"
    if old.base != new.base and {old.base, new.base} - {"", "main", "master"}:
        yield f"`base` went from `{old.base or 'main'}` to `{new.base or 'main'}`"


def _rule(workspace: Workspace, now: Scan, past: Past, former: Recipe) -> list[str]:
    if not (recipe := _successor(now, past, former)):
        return ["it is off" if former.id in now.plan.all_recipes else "it is gone"]
    if former.settings == recipe.settings and not recipe.texts:
        return []
    rule = now.plan.load(recipe.id)
    try:
        old = former.build(workspace.catalogue)
        former = with_texts(former, old.reads(), past.files)
        changes = list(loosenings(old, rule, past.renames))
        if (former.settings, former.texts) != (recipe.settings, recipe.texts):
            changes += _lost_demands(former, former.prepare(old), recipe, rule)
    except ScanError as error:
        return [f"it cannot be compared with the base's: {error}"]
    return changes


def _successor(now: Scan, past: Past, former: Recipe) -> Recipe | None:
    """A table may have been given another id."""
    if (recipe := now.plan.recipes.get(former.id)) and recipe.kind == former.kind:
        return recipe
    fresh = (each for name, each in now.plan.recipes.items() if name not in past.recipes)
    return next((r for r in fresh if (r.kind, r.settings) == (former.kind, former.settings)), None)


def _lost_demands(former: Recipe, old: AnyRule, recipe: Recipe, rule: AnyRule) -> Iterator[str]:
    before, now = old.demands(former.texts), rule.demands(recipe.texts)
    if before is None or now is None:
        if sorted(former.texts.values()) != sorted(recipe.texts.values()):
            yield f"{listed(list(recipe.texts or former.texts))}, which it reads, has changed"
    elif gone := sorted(set(before).difference(now)):
        yield f"it no longer has {listed(gone)}"


def _exemptions(config: Config, past: Past) -> Iterator[Loosening]:
    """Each that waives more than any one of the base's did."""
    for new, at in zip(config.exemptions, config.exemption_places(), strict=False):
        alike = (
            e for e in past.config.exemptions if e.rule == new.rule and e.contains in new.contains
        )
        if all(gained(old.paths, new.paths, past.renames) for old in alike):
            change = f"a new or wider [[exempt]] covers {listed(new.paths.patterns)}"
            yield Loosening(new.rule, at.file, change, at.line)
