"""Godot games: their roots, paths, UIDs, autoloads and scenes."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from sdscan.model.kinds import language_of
from sdscan.patterns import normalize_path

if TYPE_CHECKING:
    from sdscan.semantic.gdscript import ScriptNames
    from sdscan.semantic.project import Project

_DEEPEST_INSTANCE = 32
_PLAIN_NODE = (None, "")


class Godot:
    """A repository may hold several games. Each is named by its folder, with a closing `/`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._games: dict[str, str | None] = {}
        self._grouped: dict[str, dict[str | None, list[str]]] = {}
        self._replaced: dict[str | None, set[tuple[str, str]]] = {}
        self._uids: dict[tuple[str | None, str], dict[str, str]] = {}
        self._autoloads: dict[str | None, dict[str, str]] = {}

    @cached_property
    def names(self) -> ScriptNames:
        from sdscan.semantic.gdscript import ScriptNames

        return ScriptNames(self._project)

    def game_of(self, path: str) -> str | None:
        """The nearest folder at or above `path` that has a `project.godot`."""
        folder = path[: path.rfind("/") + 1]
        if folder not in self._games:
            is_game = f"{folder}project.godot" in self._project.files
            self._games[folder] = (
                folder if is_game else self.game_of(folder[:-1]) if folder else None
            )
        return self._games[folder]

    def files_of(self, game: str | None, *languages: str) -> list[str]:
        return [path for language in languages for path in self._by_game(language).get(game, ())]

    def _by_game(self, language: str) -> dict[str | None, list[str]]:
        if language not in self._grouped:
            grouped = self._grouped[language] = {}
            for path in self._project.files_in(language):
                grouped.setdefault(self.game_of(path), []).append(path)
        return self._grouped[language]

    def is_hidden(self, path: str) -> bool:
        """Whether a `.gdignore` hides `path` from its game."""
        hidden = self._hidden.get(self.game_of(path))
        return bool(hidden and path.startswith(hidden))

    @cached_property
    def _hidden(self) -> dict[str | None, tuple[str, ...]]:
        hidden: dict[str | None, tuple[str, ...]] = {}
        for path in self._project.files_in("unknown"):
            if path.endswith("/.gdignore"):
                game, folder = self.game_of(path), path.removesuffix(".gdignore")
                hidden[game] = (*hidden.get(game, ()), *[folder] * (folder != game))
        return hidden

    def expected_path(self, origin: str, written: str) -> str | None:
        """Where a `res://` or relative path points. `None` if that is outside the project."""
        if written.startswith("res://"):
            path = (self.game_of(origin) or "") + written[len("res://") :].lstrip("/")
        elif ":" in written or written.startswith("/"):
            return None
        else:
            path = origin[: origin.rfind("/") + 1] + written
        if "./" in path or "//" in path or "\\" in path:
            path = posixpath.normpath(path.replace("\\", "/"))
        return None if path.startswith("../") else normalize_path(path)

    def locate(self, origin: str, written: str) -> str | None:
        """The file that a path, a UID, or both joined by `::` names, as seen from `origin`."""
        uid, path = self.split(written)
        if path and (expected := self.expected_path(origin, path)) in self._project.files:
            return expected
        game = self.game_of(origin)
        found = (self._uids_of(game, kind).get(uid) for kind in ("uid", "resource") if uid)
        return next(filter(None, found), None)

    @staticmethod
    def split(written: str) -> tuple[str, str]:
        """The UID and the path, either of which may be empty."""
        uid = path = ""
        for part in written.split("::"):
            if part.startswith("uid://"):
                uid = part
            else:
                path = path or part  # what follows a path names a part of that file
        return uid, path

    def _uids_of(self, game: str | None, language: str) -> dict[str, str]:
        """A resource holds its own UID; that of any other file is in a file beside it."""
        if (game, language) not in self._uids:
            uids = self._uids[game, language] = {}
            for path, summary in self._project.summaries(self.files_of(game, language)).items():
                owner = path.rpartition(".")[0] if language == "uid" else path
                if summary and summary[0] and owner in self._project.files:
                    uids[summary[0]] = owner
        return self._uids[game, language]

    def autoloads(self, game: str | None) -> dict[str, str]:
        """The global name of each autoload, and its path as written."""
        if game not in self._autoloads:
            summary = game is not None and self._project.summary(f"{game}project.godot")
            listed = summary[1] if summary else {}
            self._autoloads[game] = {name: to[1:] for name, to in listed.items() if to[:1] == "*"}
        return self._autoloads[game]

    def script_of(self, scene: str, node: str = ".") -> str | None:
        """The script on a scene's node, through instanced scenes.

        It is a file, `scene#id` for a built-in one, empty for none, or `None` if that is not known.
        """
        for path, inner in chain([(scene, node)], self._origins(scene, node)):
            script = self._nodes(path).get(inner, _PLAIN_NODE)[0]
            if script is not None:
                return script and (path + script if script[0] == "#" else self.locate(path, script))
        return None

    def _nodes(self, scene: str) -> dict[str, tuple[str | None, str]]:
        summary = language_of(scene) == "resource" and self._project.summary(scene)
        return summary[2] if summary else {}

    def _origins(self, scene: str, node: str) -> Iterator[tuple[str, str]]:
        """The same node in the scene that it is instanced from, and so on inwards."""
        for _ in range(_DEEPEST_INSTANCE):
            holder, nodes = node, self._nodes(scene)
            while not (instance := nodes.get(holder, _PLAIN_NODE)[1]) and holder != ".":
                holder = holder.rpartition("/")[0] or "."
            if not (inner := instance and self.locate(scene, instance)):
                return
            scene, node = inner, node if holder == "." else node[len(holder) + 1 :] or "."
            yield scene, node

    def is_script_replaced(self, scene: str, node: str) -> bool:
        """Whether a scene that instances or inherits `scene` gives that node another script."""
        game = self.game_of(scene)
        if game not in self._replaced:
            self._replaced[game] = {
                origin
                for path, summary in self._project.summaries(
                    self.files_of(game, "resource")
                ).items()
                for holder, (script, _) in (summary[2].items() if summary else ())
                if script
                for origin in self._origins(path, holder)
            }
        return (scene, node) in self._replaced[game]
