"""Which rule covers which file, and the self-checks that keep a blind rule from passing."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from sdscan.config.selection import Recipe, is_selected, select
from sdscan.config.settings import project_path, refuse_stray_config
from sdscan.config.workspace import Workspace
from sdscan.errors import ScanError, suggest
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.options import Table, options_of
from sdscan.patterns import Paths
from sdscan.rule import Rule

ALWAYS_READ = SCRIPTS | {"resource"}


class Plan:
    def __init__(self, workspace: Workspace, chosen: Collection[str]) -> None:
        self.workspace = workspace
        self.chosen = chosen
        self.recipes: dict[str, Recipe] = {}
        self.rules: dict[str, Rule] = {}
        with workspace.guard_plugins():
            self._build_rules()
        self.reported = {name for name in self.rules if is_selected(name, chosen)}

        tree, exclude = workspace.tree, workspace.config.settings.exclude
        if not workspace.config.file:
            refuse_stray_config(tree)
        self.by_language: dict[str, list[str]] = {}  # every file, excluded or not
        for path in tree.files:
            self.by_language.setdefault(language_of(path), []).append(path)
        wanted = ALWAYS_READ.union(*(rule.languages for rule in self.rules.values()))
        self._included = {
            language: exclude.without(files)
            for language, files in self.by_language.items()
            if language in wanted
        }
        # Rules that cover the same files share one list, so that each is gone through once.
        self.groups: list[tuple[list[str], list[str]]] = [
            (files, []) for language, files in self._included.items() if language in ALWAYS_READ
        ]
        self.covered = {name: self._cover(rule) for name, rule in self.rules.items()}
        self._check_self()

    def _build_rules(self) -> None:
        workspace = self.workspace
        selected = select(workspace.recipes, self.chosen)
        for recipe in workspace.recipes.values():
            if recipe.named and recipe.on and recipe not in selected:
                recipe.build(workspace.catalogue)  # a mistyped option is an error in any run
        for recipe in selected:
            rule = recipe.build(workspace.catalogue)
            texts = {path: self._read(recipe, project_path(path)) for path in rule.reads()}
            self.recipes[recipe.id] = recipe = recipe._replace(texts=texts)
            self.rules[recipe.id] = recipe.prepare(rule)

    def _read(self, recipe: Recipe, path: str) -> str:
        tree = self.workspace.tree
        if path not in tree.files and not tree.has(path):
            hint = " Is it staged?" if self.workspace.staged else suggest(path, tree.files)
            raise ScanError(f"{recipe.where} needs {path}, which does not exist.{hint}")
        return tree.text(path)

    def _cover(self, rule: Rule) -> list[list[str]]:
        config = self.workspace.config
        if not rule.languages:
            return [rule.among(self._all_included)]
        own = [project_path(path) for path in rule.reads()]
        if rule.skips_setup:
            own += [config.file or "", config.baseline, *config.plugins]
        own_files, own_folders = set(own), tuple(f"{path}/" for path in own)
        # A scene can hold GDScript.
        languages = {*rule.languages, *["resource"] * ("gdscript" in rule.languages)}
        covered = []
        for language in sorted(languages & self._included.keys()):
            files = rule.among(self._included[language])
            if own:
                files = [f for f in files if f not in own_files and not f.startswith(own_folders)]
            group = next(
                (group for group in self.groups if group[0] is files or group[0] == files), None
            )
            if group is None:
                self.groups.append(group := (files, []))
            group[1].append(rule.id)
            covered.append(files)
        return covered

    @cached_property
    def _all_included(self) -> list[str]:
        return self.workspace.config.settings.exclude.without(list(self.workspace.tree.files))

    def counted(self, name: str) -> list[list[str]]:
        """The files that a rule covers, less the scenes in which it only looks for scripts."""
        languages = self.rules[name].languages
        return [
            files
            for files in self.covered[name]
            if files and (not languages or language_of(files[0]) in languages)
        ]

    def _check_self(self) -> None:
        if not any(files for files, _ in self.groups) and not any(map(any, self.covered.values())):
            raise ScanError(
                f"there is no file to scan in {self.workspace.root}. Check the working directory, "
                "`exclude`, what git ignores and, for --tracked or --staged, what is added."
            )
        for name, rule in self.rules.items():
            recipe = self.recipes[name]
            self._check_patterns(rule, recipe)
            if recipe.named and not any(self.counted(name)):
                kinds = ", ".join(sorted(rule.languages))
                raise ScanError(f"{recipe.where} covers no file (it reads these kinds: {kinds})")

    def _check_patterns(self, table: Table, recipe: Recipe) -> None:
        for name, option in options_of(type(table)).items():
            value = table.settings[name]
            if isinstance(value, Table):
                self._check_patterns(value, recipe)
            elif option.must_match and isinstance(value, Paths) and value:
                # Code may depend on an excluded folder, but no rule can check one.
                among = self._all_included if name == "paths" else self.workspace.tree.files
                for pattern in value.unmatched(among):
                    raise ScanError(
                        f"`{pattern}` in `{name}` of {recipe.where} matches no file that is "
                        f"scanned.{_nearest_path(pattern, list(among))}"
                    )


def _nearest_path(pattern: str, files: Sequence[str]) -> str:
    name = pattern.strip("/").rpartition("/")[2].casefold()
    folders = sorted({path.rpartition("/")[0] + "/" for path in files})
    same_name = [
        p for p in (*folders, *files) if p.strip("/").rpartition("/")[2].casefold() == name
    ]
    return f" Did you mean `{same_name[0]}`?" if same_name else suggest(pattern, folders)
