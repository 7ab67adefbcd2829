"""Python's names across files: re-exports, star imports and Ren'Py's store."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Mapping, Sequence
from itertools import takewhile

from sdscan.model.kinds import language_of
from sdscan.model.summaries import Member
from sdscan.model.terms import Term, spell
from sdscan.semantic.index import Index
from sdscan.semantic.python_modules import ASKABLE, Modules, exports, module_name
from sdscan.semantic.renpy import RenPyGames
from sdscan.tuples import NamedTuple

_LONGEST_CHAIN = 16
_MOST_STARS = 4  # modules in a row that import `*` from the next
WELL_KNOWN = frozenset({*sys.stdlib_module_names, *dir(builtins), "numpy", "renpy"})


class Traced(NamedTuple):
    """A dotted name, followed through every import."""

    name: str
    spellings: tuple[str, ...]
    through: str | None = None  # the first file of the project on the way
    home: str | None = None  # the file in which it ends; `None` if that is outside the project
    member: str = ""  # its name there, with what follows it


class _Module(NamedTuple):
    members: Mapping[str, Member] = {}
    stars: Sequence[str] = ()


def dotted_start(first_word: str, steps: Term) -> str:
    """A name up to its first call or index."""
    return first_word + spell(takewhile(lambda step: step.kind == "member", steps))


def _imported_as(member: Member | None) -> str:
    return member.term[0].text if member and member.kind == "import" else ""


class PythonNames:
    def __init__(self, index: Index, modules: Modules, renpy: RenPyGames) -> None:
        self._index = index
        self._modules = modules
        self._renpy = renpy

    def _module(self, path: str) -> _Module:
        summary = self._index.script(path)
        return (
            _Module(summary.classes[""].members, summary.star_imports.get("", ()))
            if summary
            else _Module()
        )

    def unbound(self, path: str, name: str, store: str) -> Traced:
        """A name that its own file does not bind."""
        if language_of(path) == "renpy":
            return self._in_store(path, name, store)
        return self._through_stars(
            path, name, self._module(path).stars, is_last_resort=True
        ) or _outside(name)

    def _in_store(self, path: str, name: str, store: str, depth: int = 0) -> Traced:
        names, stars = self._renpy.store(self._renpy.game_of(path))
        for prefix in ("renpy.store.", "store."):
            if name.startswith(prefix):
                name, store = name.removeprefix(prefix), ""
        key = full = f"{store}.{name}" if store else name
        while key != store and key not in names:
            key = key.rpartition(".")[0]
        if key == store:
            return self._through_stars(path, name, stars.get(store, ())) or _outside(name)
        home, member = names[key]
        if (module := _imported_as(member)) and depth < _LONGEST_CHAIN:
            return self.imported(home, module + full.removeprefix(key), depth=depth + 1)
        if (own := self._module(path).members.get(key)) and own.kind not in ("assigned", "import"):
            home = path
        hides_another = key.rpartition(".")[2] in WELL_KNOWN
        return Traced(full, () if hides_another else (full,), home, home, full)

    def imported(self, origin: str, name: str, store: str = "", depth: int = 0) -> Traced:
        """A name that begins with a module."""
        if language_of(origin) == "renpy" and name.startswith(("store.", "renpy.store.")):
            return self._in_store(origin, name, store, depth)
        if not (found := self._modules.find(origin, name)):
            return _outside(name)
        path, rest = found
        full = f"{module_name(path)}.{rest}".rstrip(".")
        spellings = (name.lstrip("."), full)
        if depth < _LONGEST_CHAIN and (further := self._passed_on(path, rest, depth + 1)):
            return further._replace(spellings=spellings + further.spellings, through=path)
        return Traced(full, spellings, path, path, rest)

    def _passed_on(self, path: str, name: str, depth: int) -> Traced | None:
        """What a module gives under `name`, if it has only imported that."""
        word, (members, stars) = name.partition(".")[0], self._module(path)
        if module := _imported_as(members.get(word)):
            return self.imported(path, module + name.removeprefix(word), depth=depth)
        return (
            self._through_stars(path, name, stars, depth=depth)
            if word and word not in members
            else None
        )

    def _through_stars(
        self,
        origin: str,
        name: str,
        stars: Sequence[str],
        *,
        is_last_resort: bool = False,
        depth: int = 0,
    ) -> Traced | None:
        """As a last resort, a name must come from the one star import that cannot be read."""
        word, unread = name.partition(".")[0], []
        for module in reversed(stars):
            full = module + name if module.endswith(".") else f"{module}.{name}"
            if found := self._modules.find(origin, module):
                members, further = self._module(found.file)
                if word in members:
                    return self.imported(origin, full, depth=depth + 1)
                if depth < _MOST_STARS and (
                    traced := self._through_stars(found.file, name, further, depth=depth + 1)
                ):
                    return traced
            elif module not in ASKABLE:
                unread.append(full)
            elif word in exports(module):
                return _outside(full)
        is_only_source = is_last_resort and len(unread) == 1 and not hasattr(builtins, word)
        return _outside(unread[0]) if is_only_source else None


def _outside(name: str) -> Traced:
    name = name.removeprefix("builtins.").replace("renpy.exports.", "renpy.")
    return Traced(name, (name,))
