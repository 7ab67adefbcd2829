"""Ren'Py games: which scripts share a namespace, and what is in their store."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

Store = tuple[dict[str, tuple[str, str | None]], dict[str, list[str]]]
_STOCK_SCRIPTS = ("options.rpy", "screens.rpy", "script.rpy")


class RenPyGames:
    """A game is named by its `game/` folder. `None` stands for scripts outside any game."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._stores: dict[str | None, Store] = {}

    @cached_property
    def _script_folders(self) -> set[str]:
        return {path[: path.rfind("/") + 1] for path in self._project.files_in("renpy")}

    def game_of(self, path: str) -> str | None:
        parts = path.split("/")[:-1]
        folders = ["", *("/".join(parts[: size + 1]) + "/" for size in range(len(parts)))]
        if named := [folder for folder in folders if f"/{folder}".endswith("/game/")]:
            return next((folder for folder in named if folder in self._script_folders), named[-1])
        return next(filter(self._is_renamed_game, folders), None)

    def _is_renamed_game(self, folder: str) -> bool:
        if not folder:
            return folder in self._script_folders
        return any(folder + name in self._project.files for name in _STOCK_SCRIPTS)

    @cached_property
    def scripts(self) -> dict[str | None, list[str]]:
        """The scripts of each game. The engine passes over names that start with a dot."""
        games: dict[str | None, list[str]] = {}
        for path in sorted(self._project.files_in("renpy")):
            game = self.game_of(path)
            if "/." not in "/" + path[len(game or "") :]:
                games.setdefault(game, []).append(path)
        return games

    def games(self, *, without_archives: bool = False) -> list[list[str]]:
        """The scripts of each game. The rest do not count as checked by the rule that asks.

        What an `.rpa` archive holds cannot be seen.
        """
        games = []
        for game, scripts in self.scripts.items():
            if game is None or (without_archives and self._project.with_ignored(game, (".rpa",))):
                self._project.pass_over(scripts)
            else:
                games.append(scripts)
        return games

    def store(self, game: str | None) -> Store:
        """Each name's file and what it was imported as; and each store's star imports."""
        if game not in self._stores:
            names, stars = self._stores[game] = ({}, {})
            for path, summary in self._project.summaries(self.scripts.get(game, ())).items():
                for name, target in summary[0].items() if summary else ():
                    # An import outranks a definition, and that an assignment as the story runs.
                    if target or name not in names or (target == "" and names[name][1] is None):
                        names[name] = (path, target)
                for store, modules in summary[1].items() if summary else ():
                    stars.setdefault(store, []).extend(modules)
        return self._stores[game]
