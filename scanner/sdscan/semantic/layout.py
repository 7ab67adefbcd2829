"""What follows from the names of a project's files alone. All rules share it."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from sdscan.model.kinds import language_of
from sdscan.model.paths import folder_of, folders_of

_GODOT_LOADS, _RENPY_LOADS = ("gdscript", "resource", "asset", "uid"), ("renpy", "archive", "asset")
_GODOT_CODE = ("gdscript", "resource")
_LAST_LETTER = "\U0010ffff"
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

    def has_any(self, languages: Iterable[str]) -> bool:
        return not self._by_language.keys().isdisjoint(languages)

    def landmarks(self) -> list[str]:
        """The files that decide where the games are, and what each loads."""
        settings = [path for path in self.files_in("resource") if path.endswith("project.godot")]
        return [*sorted(settings + self.files_in("renpy")), "", *sorted(self.never_loaded)]

    @cached_property
    def by_folded_path(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for path in self.files:
            spellings.setdefault(path.casefold(), []).append(path)
        return spellings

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

    @cached_property
    def never_loaded(self) -> set[str]:
        """The scripts, scenes and assets that their engine passes over."""
        dotted = [path for path in self.files if "/." in path or path.startswith(".")]
        markers = [folder_of(path) for path in dotted if path.endswith("/.gdignore")]
        hidden = set(filter(self._is_dotted_in_its_game, dotted))
        ordered = sorted(self.files) if markers else []
        for folder in markers:
            if (game := self.godot_game(folder)) not in (None, folder):
                below = ordered[bisect(ordered, folder) : bisect(ordered, folder + _LAST_LETTER)]
                hidden.update(
                    path
                    for path in below
                    if language_of(path) in _GODOT_LOADS and self.godot_game(path) == game
                )
        return hidden

    def _is_dotted_in_its_game(self, path: str) -> bool:
        language = language_of(path)
        if language in _GODOT_LOADS and (game := self.godot_game(path)) is not None:
            return _has_dot_name(path, game) or self._is_template(path, game)
        game = self.renpy_game(path) if language in _RENPY_LOADS else None
        if game is None or game not in self.renpy_scripts:
            return False
        # An editor may keep copies of a game beside it, as in `.history/game/`.
        homes = (each for each in ("", *folders_of(game)) if f"{each}game/" in self._script_folders)
        return _has_dot_name(path, next(homes, game))

    def _is_template(self, path: str, game: str) -> bool:
        """Settings with no game beside them, such as those that a CI job copies into place."""
        if path != f"{game}project.godot":
            return False
        return not any(p.startswith(game) and p != path for p in self.files_in(*_GODOT_CODE))

    def renpy_game(self, path: str) -> str | None:
        if (folder := folder_of(path)) not in self._renpy_games:
            self._renpy_games[folder] = self._find_renpy_game(["", *folders_of(path)])
        return self._renpy_games[folder]

    def _find_renpy_game(self, folders: list[str]) -> str | None:
        if named := [folder for folder in folders if f"/{folder}".endswith("/game/")]:
            return next((folder for folder in named if folder in self._script_folders), named[-1])
        if any(f"{folder}game/" in self._script_folders for folder in folders):
            return None  # drafts, beside the game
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
            if not _has_dot_name(path, game or ""):
                games.setdefault(game, []).append(path)
        return games


def _has_dot_name(path: str, game: str) -> bool:
    return "/." in "/" + path.removeprefix(game)
