"""The base: its files and policy from git's objects, and its findings under today's rules."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Any

from sdscan.config.gdstyle import inherited_settings
from sdscan.config.plan import Plan, make_plan
from sdscan.config.ruleset import build_rules
from sdscan.config.selection import Recipe, family_names, recipes_for
from sdscan.config.settings import Config, Settings, parse_config
from sdscan.engine.scan import Scan, scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.git import Git, prefix_in_repository
from sdscan.files.objects import Revision
from sdscan.gate.base import config_at
from sdscan.gate.path_sets import followers, under_old_names
from sdscan.gate.renames import Renames, renames_between
from sdscan.options import Table, Tiers, plain
from sdscan.patterns import Paths
from sdscan.tuples import NamedTuple


class Past(NamedTuple):
    files: Revision
    renames: Renames
    config: Config
    recipes: Mapping[str, Recipe]  # of the rules that still exist
    fault: str  # why its policy is not known
    is_ungated: bool  # it had neither a configuration nor a baseline


def read_past(workspace: Workspace, files: Revision) -> Past:
    renames = renames_between(files, files.commit, workspace.files)
    kinds = workspace.catalogue.kinds
    names = {*kinds, *family_names(workspace.catalogue)}
    try:
        config = config_at(files, workspace.config.file)
        known = config._replace(
            rules={name: table for name, table in config.rules.items() if name in names},
            tables={name: rows for name, rows in config.tables.items() if name in kinds},
            exemptions=[],
        )
        recipes = recipes_for(known, workspace.catalogue, inherited_settings(files, kinds))
    except ScanError as error:
        return Past(files, renames, parse_config({}, None), {}, str(error), is_ungated=False)
    if config.file or files.has(config.baseline):
        return Past(files, renames, config, recipes, "", is_ungated=False)
    elsewhere = _other_configuration(files.root, files.commit)
    fault = elsewhere and f"this code was configured by {elsewhere}"
    return Past(files, renames, config, recipes, fault, is_ungated=not fault)


def _other_configuration(root: str, commit: str) -> str:
    """One that covered this folder from above, or that has gone since."""
    prefix, git = prefix_in_repository(root), Git(root)
    names = os.fsdecode(git.run("ls-tree", "-rz", "--full-tree", "--name-only", commit))
    top = root[: len(root) - len(prefix)]
    for found in re.finditer(r"(?:^|\0)(([^\0]*/)?sdscan\.toml)(?=\0)", names):
        if prefix.startswith(found[2] or "") or not os.path.exists(os.path.join(top, found[1])):
            return found[1]
    return ""


def scan_past(workspace: Workspace, today: Plan, past: Past) -> Scan:
    """No self-check applies: today's patterns may well match nothing there."""
    exclude = under_old_names(
        past.config.settings.exclude, today.config.settings.exclude, past.renames
    )
    config = today.config._replace(
        settings=Settings(plain(today.config.settings) | {"exclude": exclude}),
        exemptions=past.config.exemptions,
    )
    then = workspace._replace(files=past.files, config=config)
    with workspace.guard_set_up():
        recipes = {name: _for_old_names(workspace, today, past, name) for name in today.all_recipes}
        rules = build_rules(recipes, today.chosen, workspace.catalogue, today.files, today.rules)
        plan = make_plan(past.files, config, rules, verify=False)
    then.cache.adopt(plan.task_keys)
    return scan(then, plan)


def _for_old_names(workspace: Workspace, today: Plan, past: Past, name: str) -> Recipe:
    recipe, former = today.all_recipes[name], past.recipes.get(name)
    is_comparable = former and former.on and former.kind == recipe.kind and name in today.rules
    if not (former and is_comparable) or former.settings == recipe.settings:
        return recipe
    try:
        old = former.build(workspace.catalogue)
    except ScanError:
        return recipe
    return recipe._replace(settings=_settings_then(old, today.load(name), past.renames))


def _settings_then(old: Table, new: Table, renames: Renames) -> dict[str, Any]:
    settings: dict[str, Any] = plain(new)
    for name, value in new.settings.items():
        before = old.settings[name]
        if isinstance(value, Paths):
            settings[name] = under_old_names(before, value, renames)
        elif isinstance(value, Table):
            settings[name] = _settings_then(before, value, renames)
        elif isinstance(value, Tiers):
            was = {
                now: then
                for then, now in followers(sum(before, ()), sum(value, ()), renames).items()
            }
            settings[name] = [[was.get(each, each) for each in tier] for tier in value]
        elif name == "imports":
            settings[name] += list(followers(before, value, renames))
    return settings
