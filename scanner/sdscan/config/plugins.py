"""Loads folders of rules: ours and the project's, in the same way."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib import import_module
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

from sdscan.errors import ScanError, describe
from sdscan.model.kinds import FILES
from sdscan.rule import Rule

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_BUILT_IN = "sdscan_builtin_rules"
_RULE_ID = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)*")


def built_in_folder() -> str:
    """A checkout's own `rules/` comes first: an editable install holds only a stale copy."""
    source_folder, checkout = os.path.dirname(PACKAGE), os.path.dirname(os.path.dirname(PACKAGE))
    if os.path.basename(source_folder) == "scanner" and os.path.isdir(f"{checkout}/rules/quality"):
        return os.path.join(checkout, "rules")
    return os.path.join(PACKAGE, "builtin_rules")


def files_below(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.is_dir(follow_symlinks=False):
            yield entry.path
        elif not entry.name.startswith((".", "__pycache__")):
            yield from files_below(entry.path)


def is_built_in(rule: type[Rule]) -> bool:
    return rule.__module__.startswith(_BUILT_IN)


def check_id(rule_id: object, where: str) -> str:
    if not isinstance(rule_id, str) or not _RULE_ID.fullmatch(rule_id) or rule_id[:5] == "scan/":
        raise ScanError(f"{where} needs an `id` made of letters, digits and `-`, not {rule_id!r}")
    return rule_id


class Catalogue:
    """Every rule class, by its id or by the name of its `[[table]]`."""

    def __init__(self, plugins: Sequence[str]) -> None:
        self.plugins = plugins
        self.rules: dict[str, type[Rule]] = {}
        self._load(_BUILT_IN, built_in_folder(), None)
        self.plugin_digest = self._load_plugins() if plugins else ""

    def _load_plugins(self) -> str:
        """Load them, and return a digest of all that they are made of."""
        already_loaded = set(sys.modules)
        digests = []
        for path in self.plugins:
            if not os.path.exists(path):
                raise ScanError(f"the plugin path {path} does not exist")
            folder, only = (path, None) if os.path.isdir(path) else os.path.split(path)
            beside = [
                os.path.join(folder, n) for n in sorted(os.listdir(folder)) if n[-3:] == ".py"
            ]
            digests.append(_digest_files(beside if only else list(files_below(folder)), folder))
            _bypass_bytecode(folder, whole=not only)
            # The name changes with the content, so a long-lived process sees an edit.
            package = f"sdscan_plugin_{sha256((folder + digests[-1]).encode()).hexdigest()[:12]}"
            if not self._load(package, folder, only):
                raise ScanError(f"the plugin path {path} defines no subclass of `sdscan.Rule`")
        _helpers.update(
            file
            for name in set(sys.modules) - already_loaded
            if name.partition(".")[0] not in (*sys.stdlib_module_names, "sdscan")
            and (file := getattr(sys.modules[name], "__file__", None))
        )
        return sha256(repr((digests, _digest_files(sorted(_helpers), None))).encode()).hexdigest()

    def _load(self, package: str, folder: str, only: str | None) -> int:
        if package not in sys.modules:
            module = sys.modules[package] = ModuleType(package)
            module.__path__ = [folder]
            module.__spec__ = ModuleSpec(package, None, is_package=True)
        count = 0
        for path in [os.path.join(folder, only)] if only else files_below(folder):
            if path.endswith(".py") and not os.path.basename(path).startswith("__"):
                name = path[len(folder) : -len(".py")].replace(os.sep, ".")
                count += self._register(_import(package + name, path), path)
        return count

    def _register(self, module: ModuleType, path: str) -> int:
        defined = [
            value
            for value in vars(module).values()
            if isinstance(value, type)
            and issubclass(value, Rule)
            and value.__module__ == module.__name__
        ]
        count = 0
        for rule in defined:
            is_base = os.path.basename(path)[0] == "_" or rule.__subclasses__()
            if rule.id or rule.table or not is_base:
                name = check_id(rule.table or rule.id, f"{rule.__name__} in {path}")
                if self.rules.setdefault(name, rule) is not rule:
                    raise ScanError(f"{path} defines `{name}`, but that id is taken")
                _check_shape(rule, path)
                count += 1
        return count


_helpers: set[str] = set()  # the files of every module that loading a plugin has imported


def _check_shape(rule: type[Rule], path: str) -> None:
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


def _digest_files(paths: Sequence[str], folder: str | None) -> str:
    digest = sha256()
    for path in filter(os.path.isfile, paths):
        name = os.path.relpath(path, folder) if folder else os.path.basename(path)
        with open(path, "rb") as file:
            digest.update(os.fsencode(name) + b"\0" + sha256(file.read()).digest())
    return digest.hexdigest()


class _SourceOnlyLoader(SourceFileLoader):
    """Bytecode is trusted by size and time, so it can hide an edit. It also litters the project."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


def _bypass_bytecode(folder: str, *, whole: bool) -> None:
    for parent, folders, _ in os.walk(folder):
        # Beside a single file may lie the whole project, of which only packages can be helpers.
        folders[:] = [n for n in folders if whole or os.path.exists(f"{parent}/{n}/__init__.py")]
        sys.path_importer_cache[parent] = FileFinder(parent, (_SourceOnlyLoader, [".py"]))
