"""Which rule covers which file."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping

from sdscan.config.ruleset import Ruleset
from sdscan.config.selection import Recipe, is_selected
from sdscan.config.self_checks import check_coverage, check_patterns, nothing_to_scan
from sdscan.config.settings import Config, project_path, refuse_stray_config
from sdscan.config.traits import Traits
from sdscan.files.protocol import FileSystem
from sdscan.model.facts import IDENTITY, LINKS, READ, SUMMARY, UNTYPED
from sdscan.model.kinds import SCRIPTS, by_language, language_of
from sdscan.model.records import Tasks
from sdscan.patterns import Paths
from sdscan.rule import AnyRule
from sdscan.semantic.layout import Layout
from sdscan.tuples import NamedTuple

_ALWAYS_READ = SCRIPTS | {"resource"}
_HAVE_UNTYPED_SUMMARY = frozenset({"gdscript", "renpy"})
_ANY_KIND = ""  # for a rule that reads only names

_Narrowing = Callable[[list[str]], list[str]]


class Plan(NamedTuple):
    files: FileSystem
    config: Config
    all_recipes: Mapping[str, Recipe]  # also of the rules that do not run
    chosen: Collection[str]  # by `--select`
    recipes: Mapping[str, Recipe]
    rules: Mapping[str, Traits]
    load: Callable[[str], AnyRule]
    plugin_rules: Collection[str]
    task_keys: Mapping[str, str]
    reported: Collection[str]  # the rest run only to show which suppressions are idle
    layout: Layout  # of every file, excluded or not
    gaps: Mapping[str, str]  # those that are not excluded
    covered: Mapping[str, Mapping[str, list[str]]]  # by rule and language
    needs: Mapping[str, Tasks]  # the files to scan
    is_own_project: bool  # not its base, or an example, which may lack what the options name

    def counted(self, name: str) -> list[list[str]]:
        """The files that a rule covers, less the scenes in which it only looks for scripts."""
        kinds = self.rules[name].languages or {_ANY_KIND}
        return [files for kind, files in self.covered[name].items() if kind in kinds]

    def among(self, name: str, files: list[str]) -> list[str]:
        """Those of `files` that a rule would check, if they were of a kind that it reads."""
        return _among(self.rules[name], self.load)(files)

    def late_tasks(self, task: str) -> Tasks:
        """With a task that is asked for late, those that would soon cost another parse."""
        return Tasks([task, IDENTITY] if task in (SUMMARY, UNTYPED) else [task])

    def would_check(self, rule: Traits, path: str) -> bool:
        """Whether `rule` may cover a file, listed or not."""
        is_read = not rule.languages or language_of(path) in _kinds_read_by(rule)
        return is_read and bool(self.among(rule.id, [path]))

    def may_report(self, rule: Traits, path: str) -> bool:
        """Whether `rule` may report in `path`, which need not be a file that it reads."""
        if rule.id in self.needs.get(path, ()):
            return True
        is_left_out = path in self.config.settings.exclude or path in self.layout.never_loaded
        return not is_left_out and bool(rule.selection.among([path]))


def make_plan(files: FileSystem, config: Config, ruleset: Ruleset, *, verify: bool = True) -> Plan:
    """With `verify`, it raises `ScanError` if a self-check fails."""
    rules, listed, exclude = ruleset.traits, files.listing.paths, config.settings.exclude
    if verify and not config.file:
        refuse_stray_config(files)
    layout = Layout(listed, grouped := by_language(listed))
    layout.never_loaded -= _asked_for(layout, rules.values())
    wanted = _ALWAYS_READ.union(*(rule.languages or {_ANY_KIND} for rule in rules.values()))
    candidates = grouped | {_ANY_KIND: list(listed)}
    included = {
        k: _included(each, exclude, layout) for k, each in candidates.items() if k in wanted
    }
    covered = {
        name: _cover(rule, _among(rule, ruleset.load), config, included)
        for name, rule in rules.items()
    }
    plan = Plan(
        files=files,
        config=config,
        all_recipes=ruleset.all_recipes,
        chosen=ruleset.chosen,
        recipes=ruleset.recipes,
        rules=rules,
        load=ruleset.load,
        plugin_rules=ruleset.plugin_rules,
        task_keys=ruleset.task_keys,
        reported={name for name in rules if is_selected(name, ruleset.chosen)},
        layout=layout,
        gaps={path: why for path, why in files.listing.gaps.items() if path not in exclude},
        covered=covered,
        needs=_needs(rules, included, covered),
        is_own_project=verify,
    )
    if verify:
        _verify(plan, has_code=any(included.get(kind) for kind in _ALWAYS_READ))
    return plan


def _verify(plan: Plan, *, has_code: bool) -> None:
    counted = {name: any(plan.counted(name)) for name in plan.rules}
    is_asked_for = plan.chosen or any(recipe.named for recipe in plan.recipes.values())
    if not (has_code or (is_asked_for and any(counted.values()))):
        raise nothing_to_scan(plan.files.root)
    listed, exclude = plan.files.listing.paths, plan.config.settings.exclude
    for name, rule in plan.rules.items():
        check_patterns(rule, plan.recipes[name], listed, exclude)
        check_coverage(rule, plan.recipes[name], covers_a_file=counted[name])


def _asked_for(layout: Layout, rules: Iterable[Traits]) -> set[str]:
    """The files that no engine loads, but that are all that a pattern in `paths` can mean."""
    hidden = layout.never_loaded
    patterns = {each for rule in rules for each in rule.selection.paths.patterns} if hidden else ()
    alone = [paths for each in patterns if (paths := Paths([each])).among(hidden)]
    code = layout.files_in(*_ALWAYS_READ) if alone else ()
    return {path for paths in alone if (meant := paths.among(code)) <= hidden for path in meant}


def _included(files: list[str], exclude: Paths, layout: Layout) -> list[str]:
    hidden = layout.never_loaded
    return exclude.without([path for path in files if path not in hidden] if hidden else files)


def _kinds_read_by(rule: Traits) -> frozenset[str]:
    """A scene can hold scripts."""
    return rule.languages | {"resource"} if "gdscript" in rule.languages else rule.languages


def _among(rule: Traits, load: Callable[[str], AnyRule]) -> _Narrowing:
    return load(rule.id).among if rule.overrides("among") else rule.selection.among


def _cover(
    rule: Traits, among: _Narrowing, config: Config, included: Mapping[str, list[str]]
) -> dict[str, list[str]]:
    if not rule.languages:
        return {_ANY_KIND: among(included[_ANY_KIND])}
    own = [project_path(path) for path in rule.reads]
    if rule.skips_setup:
        own += [config.file or "", config.baseline, *config.plugins]
    own_files, own_folders = set(own), tuple(f"{path}/" for path in own)
    covered = {}
    for language in sorted(_kinds_read_by(rule) & included.keys()):
        files = among(included[language])
        if own:
            files = [f for f in files if f not in own_files and not f.startswith(own_folders)]
        covered[language] = files
    return covered


def _needs(
    rules: Mapping[str, Traits],
    included: Mapping[str, list[str]],
    covered: Mapping[str, Mapping[str, list[str]]],
) -> dict[str, Tasks]:
    needs: dict[str, Tasks] = {}
    for language, files in included.items():
        if language == _ANY_KIND:
            continue
        shares = {name: each[language] for name, each in covered.items() if language in each}
        # Most rules cover every file of a language, and are given to all of them at once.
        everywhere = [name for name, share in shares.items() if share is files or share == files]
        if everywhere or language in _ALWAYS_READ:
            needs |= dict.fromkeys(files, _tasks(language, everywhere, rules))
        for name in shares.keys() - everywhere:
            _add_tasks(needs, shares[name], _tasks(language, [name], rules))
    return needs


def _tasks(language: str, names: Collection[str], rules: Mapping[str, Traits]) -> Tasks:
    """The project stage would get a summary anyway, but by parsing the file again."""
    askers = rules.values() if language in SCRIPTS else [rules[name] for name in names]
    is_asked = language in _ALWAYS_READ and any(
        (rule.overrides("collect") or rule.uses_graph) and language in rule.languages
        for rule in askers
    )
    is_typed = language not in untyped_languages(rules.values())
    summary = [SUMMARY if is_typed else UNTYPED, IDENTITY] if is_asked else []
    summary += [IDENTITY] if language == "uid" else []
    return Tasks(
        [READ, *summary, *(task for name in names for task in _with_companions(name, rules))]
    )


def untyped_languages(rules: Iterable[Traits]) -> frozenset[str]:
    """Those that have a cheaper summary, if no rule that gathers facts there needs its types."""
    typed = (rule.languages for rule in rules if rule.uses_types and rule.overrides("collect"))
    return _HAVE_UNTYPED_SUMMARY.difference(*typed)


def _with_companions(task: str, rules: Mapping[str, Traits]) -> Tasks:
    return Tasks([task, LINKS] if task in rules and rules[task].uses_graph else [task])


def _add_tasks(needs: dict[str, Tasks], paths: list[str], tasks: Tasks) -> None:
    """Files with the same tasks share one set of them."""
    joined: dict[Tasks | None, Tasks] = {None: tasks}
    for path in paths:
        before = needs.get(path)
        needs[path] = joined.get(before) or joined.setdefault(before, tasks.union(before or ()))
