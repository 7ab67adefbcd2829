"""Tells whether an option has become looser, from its type and its direction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from sdscan.gate.path_sets import followers, gained, lost
from sdscan.gate.renames import Renames
from sdscan.options import Direction, Option, Patterns, Table, Tables, Tiers, options_of, plain
from sdscan.patterns import Names, Paths, Pattern, typed_path

# What the first word of an option's name says, when its declaration does not.
_LOOSER = {"allow", "allowed", "exclude", "exempt", "ignore", "max", "may", "provided", "skip"}
_STRICTER = {"banned", "enabled", "forbid", "forbidden", "min", "paths"}
_MOST_NAMED = 3


def loosenings(old: Table, new: Table, renames: Renames, prefix: str = "") -> Iterator[str]:
    for name, declared in options_of(type(new)).items():
        before, now = old.settings[name], new.settings[name]
        direction = _direction(name, declared)
        if direction == "neutral" or plain(before) == plain(now):
            continue
        if isinstance(now, Table):
            yield from loosenings(before, now, renames, f"{prefix}{name}.")
            continue
        if name == "paths" and isinstance(now, Paths):
            before, now = before or _everything(new), now or _everything(new)
        yield from (f"`{prefix}{name}` {how}" for how in _changes(before, now, direction, renames))


def _direction(name: str, declared: Option) -> Direction:
    word = name.partition("-")[0]
    guessed: Direction = "stricter" if word in _STRICTER else "unknown"
    return declared.more or ("looser" if word in _LOOSER else guessed)


def _everything(rule: Table) -> Paths:
    """What a rule with no `paths` checks."""
    skips: Paths = getattr(rule, "skips", Paths())
    return Paths(["*", *(f"!{pattern}" for pattern in skips.patterns)])


def _changes(old: Any, new: Any, direction: Direction, renames: Renames) -> Iterator[str]:
    if isinstance(new, Tiers):
        yield from _lost_orderings(old, new, renames)
    elif isinstance(new, Tables):
        # Only dropping a whole condition is known to widen a ban.
        if changed := [
            name for name in new if name not in old or plain(old[name]) != plain(new[name])
        ]:
            yield f"has changed for {listed(changed)}"
        elif direction != "looser":
            yield "has changed"
    elif isinstance(new, Paths | Names | tuple | dict):
        more, fewer = _difference(old, new, renames)
        if more and direction != "stricter":
            yield f"now takes in {listed(more)}"
        if fewer and direction != "looser":
            yield f"no longer takes in {listed(fewer)}"
    elif _is_looser(old, new, direction, renames):
        yield f"went from {_shown(old)} to {_shown(new)}"


def _lost_orderings(old: Tiers, new: Tiers, renames: Renames) -> Iterator[str]:
    followed = followers(sum(old, ()), sum(new, ()), renames)
    gone = set(Paths(sum(old, ())).unmatched(renames.now)) - followed.keys()
    before = {followed.get(each, each): rank for rank, tier in enumerate(old) for each in tier}
    now = {each: rank for rank, tier in enumerate(new) for each in tier}
    if dropped := sorted(before.keys() - now.keys() - gone):
        yield f"no longer takes in {listed(dropped)}"
    kept = permutations(sorted(before.keys() & now.keys()), 2)
    if freed := [f"{a} use {b}" for a, b in kept if before[a] >= before[b] and now[a] < now[b]]:
        yield f"now lets {listed(freed)}"
    # A new pattern may take files out of an old layer.
    if moved := sorted(Paths(now.keys() - before.keys()).among(Paths(before).among(renames.now))):
        yield f"may give another layer to {listed(moved)}"


def _is_looser(old: Any, new: Any, direction: Direction, renames: Renames) -> bool:
    if isinstance(new, str | Pattern):
        old, new = plain(old), plain(new)
        if old and new:
            former, latter = (typed_path(text).lstrip("/") for text in (old, new))
            return former not in renames.before or renames.successor(former) != latter
        old, new = bool(old), bool(new)
    return direction == "unknown" or (new > old) == (direction == "looser")


def _difference(old: Any, new: Any, renames: Renames) -> tuple[list[str], list[str]]:
    """What is new in it, and what has gone from it."""
    if isinstance(new, Paths):
        return gained(old, new, renames), lost(old, new, renames)
    if isinstance(new, Names):
        return _uncovered(new, old), _uncovered(old, new)
    before, now = _items(old), _items(new)
    followed = {} if isinstance(new, Patterns) else followers(_paths(before), _paths(now), renames)
    before = [followed.get(item, item) for item in before]
    more, fewer = sorted({*now} - {*before}), sorted({*before} - {*now})
    # An item that starts with `!` may take back what another gives.
    negations = [item for item in (*more, *fewer) if item.startswith("!")]
    return list(dict.fromkeys(more + negations)), list(dict.fromkeys(fewer + negations))


def _paths(items: list[str]) -> list[str]:
    return [item for item in items if "/" in item or "." in item]


def _items(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{key}: {item}" for key, items in value.items() for item in items]
    items: list[str] = plain(value)
    return items


def _uncovered(these: Names, those: Names) -> list[str]:
    typical = {name: name.replace("*", "some_thing.or_other") for name in these.names}
    return [name for name in typical if name not in those.names and not those.match(typical[name])]


def listed(items: Sequence[str]) -> str:
    rest = len(items) - _MOST_NAMED
    return ", ".join(items[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")


def _shown(value: object) -> str:
    if isinstance(value, str | Pattern):
        return f"`{plain(value)}`" if value else "nothing"
    return str(value).lower()
