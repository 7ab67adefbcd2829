"""Godot games: their roots, paths, UIDs, autoloads and global classes."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping, Sequence
from functools import cache

from sdscan.model.kinds import language_of
from sdscan.model.paths import folder_of
from sdscan.model.summaries import Link
from sdscan.patterns import normalize_path
from sdscan.semantic.index import Index


class Godot:
    """`project.godot`: Godot's games, paths, UIDs and global names.

    A repository may hold several games. Each is named by its folder, with a closing `/`.
    """

    def __init__(self, index: Index) -> None:
        self._index = index
        self._layout = index.layout
        self._files = index.files
        self._classes = cache(self._read_classes)
        self._located = cache(self._locate)
        self._global_class = cache(self._read_global_class)

    def game_of(self, path: str) -> str | None:
        """The nearest folder at or above `path` that has a `project.godot`."""
        return self._layout.godot_game(path)

    def files_of(self, game: str | None, *languages: str) -> list[str]:
        """A game's files of these kinds."""
        return self._files.of_game(game, languages)

    def is_hidden(self, path: str) -> bool:
        """Whether a dot folder or a `.gdignore` hides `path` from its game."""
        return path in self._layout.never_loaded

    def expected_path(self, origin: str, written: str) -> str | None:
        """Where a `res://` or relative path points. `None` if that is outside the project."""
        if written.startswith("res://"):
            path = (self.game_of(origin) or "") + written.removeprefix("res://").lstrip("/")
        elif ":" in written or written.startswith("/"):
            return None
        else:
            path = folder_of(origin) + written
        if "./" in path or "//" in path or "\\" in path:
            path = posixpath.normpath(path.replace("\\", "/"))
        return None if path.startswith("../") else normalize_path(path)

    def locate(self, origin: str, link: Link) -> str | None:
        """The file that a link names, as seen from `origin`. A known UID wins over the path."""
        # Only a relative path needs its file, so all the files of a game share the other answers.
        is_relative = link.path and not link.path.startswith("res://")
        return self._located(origin if is_relative else self.game_of(origin) or "", link)

    def _locate(self, origin: str, link: Link) -> str | None:
        expected = self.expected_path(origin, link.path) if link.path else None
        by_path = expected if expected and expected in self._files else None
        if not link.uid or (by_path and self.uid_of(by_path) == link.uid):
            return by_path
        game = self.game_of(origin)
        for language in ("resource", "uid"):
            # Of two that have one UID, a script's wins over an imported file's.
            holders = sorted(self._index.holders(game, language, link.uid), key=_is_of_a_script)
            if holder := next(filter(self._is_read, reversed(holders)), None):
                return _owner(holder)
        return by_path

    def uid_of(self, path: str) -> str:
        """A resource holds its own UID; that of any other file is in a file beside it."""
        holders = [path] if language_of(path) == "resource" else [f"{path}.uid", f"{path}.import"]
        return next(iter(self._index.identities(holders).values()), "")

    def uid_holders(self, paths: Sequence[str]) -> dict[str, str]:
        """The UID in each of these resources, `.uid` and `.import` files that Godot reads."""
        named = self._index.identities(paths)
        return {path: uid for path, uid in named.items() if self._is_read(path)}

    def _is_read(self, holder: str) -> bool:
        return (owner := _owner(holder)) in self._files and not self.is_hidden(owner)

    def class_names(self, scripts: Sequence[str]) -> dict[str, str]:
        """The `class_name` of each that has one."""
        return self._index.identities(scripts)

    def autoloads(self, game: str | None) -> Mapping[str, Link]:
        """Those that have a global name, by that name."""
        settings = None if game is None else self._index.resource(f"{game}project.godot")
        return settings.autoloads if settings else {}

    def is_godot_3(self, path: str) -> bool:
        """Whether a file is in a game for Godot 3, whose classes are not those known here."""
        game = self.game_of(path)
        settings = None if game is None else self._index.resource(f"{game}project.godot")
        return bool(settings and settings.is_godot_3)

    def global_class(self, game: str | None, name: str) -> str | None:
        """The file of a `class_name`."""
        return self._global_class(game, name)

    def _read_global_class(self, game: str | None, name: str) -> str | None:
        holders = reversed(self._index.holders(game, "gdscript", name))
        return next((path for path in holders if not self.is_hidden(path)), None)

    def global_classes(self, game: str | None) -> Mapping[str, str]:
        """The file of each `class_name` in a game."""
        return self._classes(game)

    def _read_classes(self, game: str | None) -> dict[str, str]:
        named = self._index.identities(self.files_of(game, "gdscript"))
        return {name: path for path, name in named.items() if not self.is_hidden(path)}


def _is_of_a_script(holder: str) -> bool:
    return holder.endswith(".uid")


def _owner(holder: str) -> str:
    return holder.rpartition(".")[0] if language_of(holder) == "uid" else holder
