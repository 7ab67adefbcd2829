"""What follows from the names of a project's files alone. All rules share it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property

from sdscan.model.paths import folder_of, folders_of

_STOCK_SCRIPTS = ("options.rpy", "screens.rpy", "script.rpy")


class Layout:
    """A project may hold several games. Each is named by its folder, with a closing `/`."""

    def __init__(self, files: Collection[str], by_language: Mapping[str, list[str]]) -> None:
        self.files = files
        self._by_language = by_language
        self._godot_games: dict[str, str | None] = {}
        self._renpy_games: dict[str, str | None] = {}
        self._in_godot_games: dict[str, dict[str | None, list[str]]] = {}

    def files_in(self, *languages: str) -> list[str]:
        return [path for language in languages for path in self._by_language.get(language, ())]

    def godot_game(self, path: str) -> str | None:
        if (folder := folder_of(path)) not in self._godot_games:
            above = reversed(["", *folders_of(path)])
            games = (each for each in above if f"{each}project.godot" in self.files)
            self._godot_games[folder] = next(games, None)
        return self._godot_games[folder]

    def in_godot_game(self, game: str | None, language: str) -> list[str]:
        if language not in self._in_godot_games:
            grouped = self._in_godot_games[language] = {}
            for path in self.files_in(language):
                grouped.setdefault(self.godot_game(path), []).append(path)
        return self._in_godot_games[language].get(game, [])

    def is_hidden_from_godot(self, path: str) -> bool:
        return path.startswith(self._gdignored.get(self.godot_game(path), ()))

    @cached_property
    def _gdignored(self) -> dict[str | None, tuple[str, ...]]:
        hidden: dict[str | None, tuple[str, ...]] = {}
        for path in self.files_in("unknown"):
            if path.endswith("/.gdignore") and (game := self.godot_game(path)) != folder_of(path):
                hidden[game] = (*hidden.get(game, ()), folder_of(path))
        return hidden

    def renpy_game(self, path: str) -> str | None:
        if (folder := folder_of(path)) not in self._renpy_games:
            self._renpy_games[folder] = self._find_renpy_game(["", *folders_of(path)])
        return self._renpy_games[folder]

    def _find_renpy_game(self, folders: list[str]) -> str | None:
        if named := [folder for folder in folders if f"/{folder}".endswith("/game/")]:
            return next((folder for folder in named if folder in self._script_folders), named[-1])
        return next(filter(self._is_renamed_game, folders), None)

    def _is_renamed_game(self, folder: str) -> bool:
        if not folder:
            return folder in self._script_folders
        return any(folder + name in self.files for name in _STOCK_SCRIPTS)

    @cached_property
    def _script_folders(self) -> set[str]:
        return set(map(folder_of, self.files_in("renpy")))

    @cached_property
    def renpy_scripts(self) -> dict[str | None, list[str]]:
        """The scripts of each game. The engine passes over names that start with a dot."""
        games: dict[str | None, list[str]] = {}
        for path in sorted(self.files_in("renpy")):
            game = self.renpy_game(path)
            if "/." not in "/" + path.removeprefix(game or ""):
                games.setdefault(game, []).append(path)
        return games
