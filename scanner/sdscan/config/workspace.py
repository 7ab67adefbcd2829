"""An opened project: its files, configuration and rule catalogue."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cached_property

from sdscan.config.gdstyle import inherited_settings
from sdscan.config.plugins import Catalogue
from sdscan.config.selection import Recipe, recipes_for
from sdscan.config.settings import Config
from sdscan.errors import ScanError, Unreadable
from sdscan.files.disk import Tree
from sdscan.patterns import normalize_path
from sdscan.watchdog import watchdog


class Workspace(ExitStack):
    def __init__(self, tree: Tree, config: Config, *, staged: bool = False) -> None:
        super().__init__()
        self.tree = tree
        self.root = tree.root
        self.staged = staged
        self.config = config
        self.callback(tree.close)

    @cached_property
    def catalogue(self) -> Catalogue:
        folders = [self._plugin_location(path) for path in self.config.plugins]
        with self.guard_plugins():
            return Catalogue(folders)

    def guard_plugins(self) -> AbstractContextManager[None]:
        seconds = self.config.settings.timeout
        return watchdog("a plugin's set-up", seconds) if self.config.plugins else nullcontext()

    @cached_property
    def recipes(self) -> dict[str, Recipe]:
        inherited = inherited_settings(self.tree, self.catalogue.rules)
        return recipes_for(self.config, self.catalogue, inherited)

    def _plugin_location(self, path: str) -> str:
        """Where to import a plugin from. A staged one is copied out of the index."""
        folder = os.path.dirname(path) if path.endswith(".py") else path
        prefix = f"{folder}/" if folder else ""
        staged = [
            file
            for file in (self.tree.files if self.staged else ())
            if file.startswith(prefix) and (folder == path or file.endswith(".py"))
        ]
        if not any(file == path or file.startswith(f"{path}/") for file in staged):
            return os.path.normpath(os.path.join(self.root, path))
        from tempfile import TemporaryDirectory

        copy = self.enter_context(TemporaryDirectory(prefix="staged-"))
        for file in staged:
            os.makedirs(os.path.dirname(os.path.join(copy, file)), exist_ok=True)
            with open(os.path.join(copy, file), "wb") as written:
                try:
                    written.write(self.tree.read(file))
                except Unreadable as error:
                    raise ScanError(f"cannot read the plugin {file}: {error}") from error
        return os.path.normpath(os.path.join(copy, path))

    def relative(self, given: str) -> str:
        """A path from the command line, as the project names it. The root is the empty string."""
        absolute = os.path.abspath(given)
        folder, name = (absolute, "") if os.path.isdir(absolute) else os.path.split(absolute)
        absolute = os.path.normpath(os.path.join(os.path.realpath(folder), name))
        if not os.path.normcase(absolute + os.sep).startswith(
            os.path.normcase(os.path.join(self.root, ""))
        ):
            raise ScanError(f"{given} is outside the project, whose root is {self.root}")
        return normalize_path(absolute[len(self.root) :].replace(os.sep, "/").strip("/"))
