"""The rules of one run. One that is as it was in an earlier run loads only when it has work."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256

from sdscan.config.catalogue import Catalogue
from sdscan.config.plugin_inputs import installed_stamps
from sdscan.config.selection import Recipe, select, with_texts
from sdscan.config.traits import Traits, traits_of
from sdscan.files.protocol import FileSystem
from sdscan.model.facts import ENGINE_TASKS
from sdscan.rule import AnyRule


class Ruleset:
    def __init__(
        self, all_recipes: Mapping[str, Recipe], chosen: Collection[str], catalogue: Catalogue
    ) -> None:
        self.all_recipes = all_recipes
        self.chosen = chosen
        self.recipes: dict[str, Recipe] = {}
        self.traits: dict[str, Traits] = {}
        self._catalogue = catalogue
        self._loaded: dict[str, AnyRule] = {}

    @property
    def task_keys(self) -> dict[str, str]:
        """Each changes whenever its task could give another result."""
        return dict.fromkeys(ENGINE_TASKS, "") | {name: t.key for name, t in self.traits.items()}

    @property
    def plugin_rules(self) -> set[str]:
        return {name for name, recipe in self.recipes.items() if not self._is_built_in(recipe)}

    def load(self, name: str) -> AnyRule:
        if name not in self._loaded:
            recipe = self.recipes[name]
            self._loaded[name] = recipe.prepare(recipe.build(self._catalogue))
        return self._loaded[name]

    def add(self, recipe: Recipe, files: FileSystem, earlier: Traits | None) -> None:
        earlier = earlier if self._is_built_in(recipe) else None
        is_alike = earlier and earlier.settings == _settings_of(recipe)
        if earlier and is_alike and self._take(recipe, earlier.reads, files) == earlier.key:
            self.traits[recipe.id] = earlier
            return
        rule = recipe.build(self._catalogue)
        key = self._take(recipe, rule.reads(), files)
        self._loaded[recipe.id] = self.recipes[recipe.id].prepare(rule)
        self.traits[recipe.id] = traits_of(rule, _settings_of(recipe), key)

    def _take(self, recipe: Recipe, reads: Iterable[str], files: FileSystem) -> str:
        """Keep a recipe with the texts that it reads, and give its task's key."""
        self.recipes[recipe.id] = recipe = with_texts(recipe, reads, files)
        plugins = self._catalogue.plugins
        code = None if self._is_built_in(recipe) else (plugins.digest, installed_stamps())
        return sha256(ascii((_settings_of(recipe), recipe.texts, code)).encode()).hexdigest()

    def _is_built_in(self, recipe: Recipe) -> bool:
        return self._catalogue.kinds[recipe.kind].is_built_in


def build_rules(
    known: Mapping[str, Recipe],
    chosen: Collection[str],
    catalogue: Catalogue,
    files: FileSystem,
    earlier: Mapping[str, Traits],
) -> Ruleset:
    ruleset, selected = Ruleset(known, chosen, catalogue), select(known, chosen)
    for name, recipe in known.items():
        is_sound = name in earlier and earlier[name].settings == _settings_of(recipe)
        if recipe.named and recipe.on and not is_sound and recipe not in selected:
            recipe.build(catalogue)  # a mistyped option is an error in any run
    for recipe in selected:
        ruleset.add(recipe, files, earlier.get(recipe.id))
    return ruleset


def _settings_of(recipe: Recipe) -> str:
    return ascii((recipe.kind, recipe.settings))
