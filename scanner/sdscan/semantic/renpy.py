"""Ren'Py games: which scripts share a namespace, and what is in their store."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from functools import cache

from sdscan.errors import Unreadable
from sdscan.model.names import Reference
from sdscan.model.runs import Cause
from sdscan.model.summaries import Member, Registered
from sdscan.semantic.index import Index
from sdscan.semantic.python_modules import ASKABLE, Modules, exports
from sdscan.tuples import NamedTuple

_RANKS = {"assigned": 0, "import": 2}  # a definition stands between these
_MADE = r"""store\.(\w+)(?=[\s\\]*(?:,[^\n=()]*)?=(?!=))|["']([-\w ]+)(?=["'])"""


class Stored(NamedTuple):
    file: str
    member: Member


class Store(NamedTuple):
    """The names of one game. Those of a named store are dotted."""

    names: Mapping[str, Stored]
    star_imports: Mapping[str, list[str]]  # by store


class RenPyGames:
    """`project.renpy`: Ren'Py's games, and the names that each defines.

    A game is named by its `game/` folder. `None` stands for scripts outside any game.
    """

    def __init__(self, index: Index) -> None:
        self._index = index
        self._stores = cache(self._read_store)
        self._registered = cache(self._read_registered)
        self._starred = cache(self._read_starred)
        self._homes = cache(self._read_homes)
        self._modules = cache(self._read_modules)
        self._made_by_modules = cache(self._read_made_by_modules)

    def game_of(self, path: str) -> str | None:
        """The game that a file belongs to."""
        return self._index.layout.renpy_game(path)

    @property
    def scripts(self) -> Mapping[str | None, list[str]]:
        """The scripts that each game loads."""
        return self._index.layout.renpy_scripts

    def games(self) -> dict[str, list[str]]:
        """The scripts of each game. The rest count as unjudged by the rule that asks."""
        self._index.sources.pass_over(self.scripts.get(None, ()), Cause("is in no Ren'Py game"))
        return {game: scripts for game, scripts in self.scripts.items() if game is not None}

    def home_of(self, transfer: Reference) -> str | None:
        """The script that has the label or screen of one of a source's `transfers()`."""
        homes = self._homes(self.game_of(transfer.at.file))
        return homes.get((transfer.origin, transfer.name))

    def _read_homes(self, game: str | None) -> dict[tuple[str, str], str]:
        outlines = self._index.outlines(self.scripts.get(game, []))
        return {
            (outline[name].kind, name): path
            for path, outline in outlines.items()
            for name in outline
        }

    def registered(self, game: str | None) -> list[Registered]:
        """What the game's scripts and modules add to Ren'Py's language."""
        return self._registered(game)

    def _read_registered(self, game: str | None) -> list[Registered]:
        self._index.read_summaries(paths := [*self.scripts.get(game, []), *self._modules(game)])
        summaries = filter(None, map(self._index.script, paths))
        return [each for summary in summaries for each in summary.registered]

    def _read_modules(self, game: str | None) -> dict[str, bytes]:
        """The game's Python modules that name the engine. Most do not, and need no parse."""
        modules = {}
        for path in self._index.files.of_kinds("python"):
            with suppress(Unreadable):
                is_own = self.game_of(path) == game
                if is_own and b"renpy" in (content := self._index.sources.content(path)):
                    modules[path] = content
        return modules

    def module_may_make(self, game: str | None, name: str) -> bool:
        """Whether a Python module of the game sets a name in the store, or has it as a string."""
        return name in self._made_by_modules(game)

    def _read_made_by_modules(self, game: str | None) -> set[str]:
        texts = (content.decode(errors="replace") for content in self._modules(game).values())
        return {stored or quoted for text in texts for stored, quoted in re.findall(_MADE, text)}

    def own_statement(self, game: str | None, words: str) -> Registered | None:
        """The game's own statement, if any, that a line with these first words is."""
        known = (each for each in self.registered(game) if each.is_statement and each.words)
        fitting = [each for each in known if f"{words} ".startswith(f"{each.words} ")]
        return max(fitting, key=lambda each: len(each.words or ""), default=None)

    def is_script(self, game: str | None, unknown_around: str) -> bool:
        """Whether Ren'Py itself reads what lies in a place, from `RenPy.unknown_around`."""
        own = self.own_statement(game, unknown_around) if unknown_around else None
        return own.holds_script if own else not unknown_around

    def imports_name(self, game: str | None, name: str) -> bool:
        """Whether a `from module import *` in the game is known to bring a name."""
        return any(name in names for names in self._starred(game) if names)

    def imports_unread_names(self, game: str | None) -> bool:
        """Whether such an import is of a module whose names are not known."""
        return None in self._starred(game)

    def _read_starred(self, game: str | None) -> list[Container[str] | None]:
        modules, found = Modules(self._index.files), list[Container[str] | None]()
        stars = self.store(game).star_imports.values()
        pending = [(self.scripts[game][0], module) for listed in stars for module in listed]
        for origin, module in dict.fromkeys(pending):
            home = modules.find(origin, module)
            if summary := home and self._index.script(home.file):
                found += [
                    summary.classes[""].members,
                    *([None] if summary.star_imports.get("") else []),
                ]
            elif module.partition(".")[0] == "store":
                prefix = f"{module}.".removeprefix("store.")
                found.append({name.removeprefix(prefix) for name in self.store(game).names})
            else:
                found.append(exports(module) if module in ASKABLE else None)
        return found

    def store(self, game: str | None) -> Store:
        """What a game's scripts define and import."""
        return self._stores(game)

    def _read_store(self, game: str | None) -> Store:
        names: dict[str, Stored] = {}
        stars: dict[str, list[str]] = {}
        self._index.read_summaries(scripts := self.scripts.get(game, []))
        for path in scripts:
            if summary := self._index.script(path):
                for name, member in summary.classes[""].members.items():
                    if name not in names or _outranks(member, names[name].member):
                        names[name] = Stored(path, member)
                for store, modules in summary.star_imports.items():
                    stars.setdefault(store, []).extend(modules)
        return Store(names, stars)


def _outranks(member: Member, known: Member) -> bool:
    return member.kind == "import" or _RANKS.get(member.kind, 1) > _RANKS.get(known.kind, 1)
