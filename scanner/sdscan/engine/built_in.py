"""What is known of the built-in rules. A wheel ships it, so that no run need import them all."""

from __future__ import annotations

import marshal
import os
import sys
from contextlib import suppress
from typing import TypeVar

from sdscan.config.catalogue import Kind, Plugins, built_in_folder, built_in_kinds, load_catalogue
from sdscan.config.ruleset import build_rules
from sdscan.config.selection import Recipe
from sdscan.config.traits import Traits
from sdscan.engine.cache import Cache, Memo
from sdscan.engine.codec.records import pack_kinds, pack_traits, unpack_kinds, unpack_traits
from sdscan.files.atomic import write_atomically

T = TypeVar("T")

_KINDS = Memo("rules", pack_kinds, unpack_kinds)
TRAITS = Memo("traits", pack_traits, unpack_traits)


def known_kinds(cache: Cache) -> dict[str, Kind]:
    if not (kinds := _shipped(_KINDS) or cache.recall(_KINDS, "")):
        cache.remember(_KINDS, "", kinds := built_in_kinds())
    return kinds


def known_traits(cache: Cache) -> dict[str, Traits]:
    return cache.recall(TRAITS, "") or _shipped(TRAITS) or {}


def _shipped(memo: Memo[T]) -> T | None:
    """A checkout has none."""
    with suppress(OSError), open(os.path.join(built_in_folder(), _name(memo)), "rb") as file:
        return memo.unpack(file.read())
    return None


def _name(memo: Memo[T]) -> str:
    return f"{memo.name}.marshal{marshal.version}"


def ship(folder: str) -> None:
    """Write the files for a wheel's folder of rules."""
    from sdscan.files.overlay import Memory

    kinds = built_in_kinds()
    defaults = (name for name, kind in kinds.items() if not (kind.opt_in or kind.is_table))
    recipes = {name: Recipe(name, name, {}, name, named=False, on=True) for name in defaults}
    rules = build_rules(recipes, (), load_catalogue(Plugins(), kinds), Memory("", {}), {})
    write_atomically(os.path.join(folder, _name(_KINDS)), _KINDS.pack(kinds))
    write_atomically(os.path.join(folder, _name(TRAITS)), TRAITS.pack(rules.traits))


if __name__ == "__main__":
    ship(sys.argv[1])
