"""Loads folders of rules: ours and the project's, in the same way."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from sdscan.config.plugin_files import files_below
from sdscan.config.plugin_inputs import PACKAGE, Inputs
from sdscan.errors import ScanError, describe
from sdscan.model.kinds import FILES
from sdscan.model.records import Input
from sdscan.rule import AnyRule, Rule
from sdscan.tuples import NamedTuple

_BUILT_IN = "sdscan_builtin_rules"
_RULE_ID = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)*")


def built_in_folder() -> str:
    """A checkout's own `rules/` comes first: an editable install holds only a stale copy."""
    source_folder, checkout = os.path.dirname(PACKAGE), os.path.dirname(os.path.dirname(PACKAGE))
    if os.path.basename(source_folder) == "scanner" and os.path.isdir(f"{checkout}/rules/quality"):
        return os.path.join(checkout, "rules")
    return os.path.join(PACKAGE, "builtin_rules")


def check_id(rule_id: object, where: str) -> str:
    if (
        not isinstance(rule_id, str)
        or not _RULE_ID.fullmatch(rule_id)
        or rule_id.startswith("scan/")
    ):
        raise ScanError(f"{where} needs an `id` made of letters, digits and `-`, not {rule_id!r}")
    return rule_id


class Plugins(NamedTuple):
    """Where a project's plugins can be imported from."""

    locations: tuple[str, ...] = ()
    digest: str = ""  # of their own files
    copy: str = ""  # the folder into which those that git holds were copied


class Kind(NamedTuple):
    """What is known of a rule without loading it."""

    module: str
    opt_in: bool
    is_table: bool

    @property
    def is_built_in(self) -> bool:
        return self.module.startswith(_BUILT_IN)


class Catalogue(NamedTuple):
    kinds: dict[str, Kind]  # by id, or by the name of their `[[table]]`
    plugins: Plugins
    inputs: Inputs
    inputs_at_load: tuple[Input, ...]

    def rule_class(self, name: str) -> type[AnyRule]:
        module = import_module(self.kinds[name].module)
        return next(rule for rule in _rules_in(module) if name == (rule.table or rule.id))


def built_in_kinds() -> dict[str, Kind]:
    """This loads every built-in rule, so the cache keeps its answer."""
    kinds: dict[str, Kind] = {}
    _load(kinds, _BUILT_IN, built_in_folder())
    return kinds


def load_catalogue(plugins: Plugins, built_in: Mapping[str, Kind]) -> Catalogue:
    """With plugins, call it once, and only in a worker."""
    kinds, inputs = dict(built_in), Inputs()
    _mount(_BUILT_IN, built_in_folder())
    if plugins.locations:
        inputs.watch(built_in_folder(), tuple(filter(None, (*plugins.locations, plugins.copy))))
    packages: dict[str, str] = {}
    for location in plugins.locations:
        folder = location if os.path.isdir(location) else os.path.dirname(location)
        package = packages.setdefault(folder, f"sdscan_plugin_{len(packages)}")
        if not _load(kinds, package, location):
            raise ScanError(f"the plugin path {location} defines no subclass of `sdscan.Rule`")
    return Catalogue(kinds, plugins, inputs, inputs.seen)


def _mount(package: str, folder: str) -> None:
    if package not in sys.modules:
        module = sys.modules[package] = ModuleType(package)
        module.__path__ = [folder]
        module.__spec__ = ModuleSpec(package, None, is_package=True)


def _load(kinds: dict[str, Kind], package: str, location: str) -> bool:
    """Add the rules of a folder or a file, and say whether it has any."""
    is_folder = os.path.isdir(location)
    _mount(package, folder := location if is_folder else os.path.dirname(location))
    seen: dict[str, type[AnyRule]] = {}
    for path in files_below(folder) if is_folder else [location]:
        if path.endswith(".py") and not os.path.basename(path).startswith("__"):
            module = package + path.removeprefix(folder).removesuffix(".py").replace(os.sep, ".")
            for rule in _rules_in(_import(module, path)):
                name = check_id(rule.table or rule.id, f"{rule.__name__} in {path}")
                kind = Kind(module, rule.opt_in, bool(rule.table))
                if kinds.setdefault(name, kind) != kind or seen.setdefault(name, rule) is not rule:
                    raise ScanError(f"{path} defines `{name}`, but that id is taken")
                _check_shape(rule, path)
    return bool(seen)


def _rules_in(module: ModuleType) -> Iterator[type[AnyRule]]:
    is_helper = module.__name__.rpartition(".")[2].startswith("_")
    for rule in vars(module).values():
        is_own = isinstance(rule, type) and rule.__module__ == module.__name__
        if is_own and issubclass(rule, Rule):
            is_base = is_helper or rule.__subclasses__()
            if rule.id or rule.table or not is_base:
                yield rule


def _check_shape(rule: type[AnyRule], path: str) -> None:
    if rule.check is Rule.check and rule.check_project is Rule.check_project:
        raise ScanError(f"{rule.__name__} in {path} has no `check` or `check_project` method")
    if isinstance(rule.languages, str) or not FILES.issuperset(rule.languages):
        raise ScanError(f"`languages` in {path} must be a set of: {', '.join(sorted(FILES))}")


def _import(name: str, path: str) -> ModuleType:
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        is_sibling = missing and os.path.exists(f"{os.path.dirname(path)}/{missing}.py")
        hint = f" Import a helper as `from . import {missing}`." if is_sibling else ""
        raise ScanError(f"cannot load the plugin {path}: {describe(error)}.{hint}") from error
