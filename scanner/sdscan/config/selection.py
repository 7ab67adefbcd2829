"""The rules that a configuration asks for, narrowed to `--select`."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sdscan.config.catalogue import Catalogue, check_id
from sdscan.config.settings import Config, project_path
from sdscan.errors import ScanError, describe, suggest
from sdscan.files.protocol import FileSystem
from sdscan.files.reading import read_text
from sdscan.model.findings import ENGINE_RULES, SUPPRESSION
from sdscan.rule import AnyRule, Rule
from sdscan.tuples import NamedTuple


class Recipe(NamedTuple):
    """All that it takes to build a rule, here or in a worker process."""

    id: str
    kind: str  # its key in the catalogue
    settings: dict[str, Any]
    where: str
    named: bool  # the project asked for it, so it must cover a file
    on: bool
    texts: Mapping[str, str] = {}

    @property
    def is_own(self) -> bool:
        """Whether it is more than a default rule as sdscan ships it."""
        return self.named or bool(self.settings) or not self.on

    def build(self, catalogue: Catalogue) -> AnyRule:
        try:
            rule = catalogue.rule_class(self.kind)(self.settings, self.where)
        except ScanError:
            raise
        except Exception as error:
            raise ScanError(f"the rule {self.id} crashed: {describe(error)}") from error
        rule.id = self.id
        return rule

    def prepare(self, rule: AnyRule) -> AnyRule:
        with self._blamed():
            rule.prepare(self.texts)
        return rule

    def verify(self, rule: AnyRule) -> None:
        with self._blamed():
            for pattern in rule.patterns():
                pattern.search("")
            rule.verify()

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except ScanError as error:
            raise ScanError(f"{self.where}: {error}") from error
        except (Exception, SystemExit) as error:
            raise ScanError(f"the rule {self.id} crashed: {describe(error)}") from error


def recipes_for(
    config: Config, catalogue: Catalogue, inherited: Mapping[str, dict[str, Any]]
) -> dict[str, Recipe]:
    recipes, families = {}, _families(config, catalogue)
    for name, rule in catalogue.kinds.items():
        if not rule.is_table:
            named = name in config.rules
            family = families.get(family_of(name))
            # What gdstyle.toml has turned off stays off, unless it has a table of its own.
            settings = {} if family is None else {"enabled": True} | family
            settings = inherited.get(name, {}) | settings | _only_off(inherited.get(name, {}))
            settings |= {"enabled": True} | config.rules[name] if named else {}
            where = f"[rules.{name}] in {config.file or 'sdscan.toml'}"
            on = settings.get("enabled", not rule.opt_in) is not False
            recipes[name] = Recipe(name, name, settings, where, named or not rule.is_built_in, on)
    for name in config.rules.keys() - recipes.keys() - families.keys():
        hint = suggest(name, [*recipes, *family_names(catalogue)])
        raise ScanError(f"{config.file} names an unknown rule `{name}`.{hint}")
    _add_tables(recipes, config, catalogue)
    for exemption in config.exemptions:
        if (name := exemption.rule) not in recipes:
            raise ScanError(f"[[exempt]] names an unknown rule `{name}`.{suggest(name, recipes)}")
    return recipes


def _add_tables(recipes: dict[str, Recipe], config: Config, catalogue: Catalogue) -> None:
    kinds = [name for name, rule in catalogue.kinds.items() if rule.is_table]
    for kind, rows in config.tables.items():
        if kind not in kinds:
            hint = suggest(kind, [*kinds, "exempt"])
            raise ScanError(f"{config.file} has an unknown table [[{kind}]].{hint}")
        for row in rows:
            settings = dict(row)
            name = check_id(settings.pop("id", None), f"each [[{kind}]] in {config.file}")
            if name in recipes:
                raise ScanError(f"[[{kind}]] `{name}` in {config.file}: that id is taken")
            where = f"[[{kind}]] `{name}` in {config.file}"
            recipes[name] = Recipe(
                name, kind, settings, where, True, row.get("enabled") is not False
            )


def family_of(rule: str) -> str:
    return rule.partition("/")[0] + "/"


def family_names(catalogue: Catalogue) -> set[str]:
    return {family_of(name) for name in catalogue.kinds if "/" in name}


def _families(config: Config, catalogue: Catalogue) -> dict[str, dict[str, Any]]:
    """A table such as `[rules."naming/"]` is for every rule whose id starts so."""
    families = {name: config.rules[name] for name in family_names(catalogue) & config.rules.keys()}
    for name, table in families.items():
        Rule(table, f'[rules."{name}"] in {config.file}')
    return families


def _only_off(settings: Mapping[str, Any]) -> dict[str, bool]:
    return {"enabled": False} if settings.get("enabled") is False else {}


def selectors(given: Sequence[str]) -> list[str]:
    return [part.strip() for text in given for part in text.split(",") if part.strip()]


def is_selected(rule: str, chosen: Collection[str]) -> bool:
    return (
        not chosen or rule in chosen or rule.startswith(tuple(c for c in chosen if c.endswith("/")))
    )


def select(recipes: Mapping[str, Recipe], chosen: Collection[str]) -> list[Recipe]:
    """A full id also turns a rule on; a prefix picks among those that are on."""
    known = [*recipes, *ENGINE_RULES]
    for selector in chosen:
        if not any(is_selected(rule, [selector]) for rule in known):
            prefixes = {rule.rpartition("/")[0] + "/" for rule in known}
            hint = suggest(selector, [*known, *prefixes])
            raise ScanError(f"--select names an unknown rule `{selector}`.{hint}")
    selected = [
        recipe
        for name, recipe in recipes.items()
        # Only running a rule shows whether a suppression of it is idle.
        if name in chosen
        or (recipe.on and (is_selected(name, chosen) or is_selected(SUPPRESSION, chosen)))
    ]
    if not selected and not (chosen and any(is_selected(rule, chosen) for rule in ENGINE_RULES)):
        raise ScanError("no rule would run: every rule that was selected is turned off")
    return selected


def with_texts(recipe: Recipe, reads: Iterable[str], files: FileSystem) -> Recipe:
    texts = {path: _read(files, recipe, project_path(path)) for path in reads}
    return recipe._replace(texts=texts)


def _read(files: FileSystem, recipe: Recipe, path: str) -> str:
    if not (files.has(path) or path in files.listing.paths):
        is_untracked = os.path.exists(os.path.join(files.root, path))
        hint = " Is it staged?" if is_untracked else suggest(path, files.listing.paths)
        raise ScanError(f"{recipe.where} needs {path}, which does not exist.{hint}")
    return read_text(files, path)
