"""Typed options: how a rule declares them, and how a TOML table is checked against them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self, TypeVar

from sdscan.errors import ScanError, suggest
from sdscan.patterns import Names, Paths, Pattern
from sdscan.tuples import NamedTuple

T = TypeVar("T")
# What more of an option does to its rule: a larger number, another item, `true`, a first pattern.
Direction = Literal["looser", "stricter", "neutral", "unknown"]


class Option(NamedTuple):
    default: Any  # its type is the option's type
    help: str
    required: bool = False
    must_match: bool = False
    more: Direction | None = None


def option(
    default: T,
    help: str,
    *,
    required: bool = False,
    must_match: bool = False,
    more: Direction | None = None,
) -> T:
    """Declare an option of a rule, in its class body.

    The default gives the type: `bool`, `int`, `float`, `str`, a tuple of strings, a dict of such
    tuples, `Paths`, `Names`, `Pattern`, a tuple of patterns (`Patterns`) or a `Table`. With
    `must_match`, a path pattern that matches no file fails the self-check. `more` tells
    `sdscan gate` which way is looser, where the option's name does not.
    """
    if not isinstance(default, _KINDS):
        raise TypeError(
            f"an option's default gives its type, and {default!r} has none that TOML can give: "
            "use a bool, int, float, str, tuple of strings, `Paths`, `Names` or `Pattern`"
        )
    return Option(default, help, required, must_match, more)  # type: ignore[return-value]


class Patterns(tuple[Pattern, ...]):
    """A list of regular expressions."""


class Value:
    """An option's value that has a form of its own in TOML."""

    @classmethod
    def from_toml(cls, value: Any, where: str) -> Self:
        raise NotImplementedError

    def as_toml(self) -> Any:
        raise NotImplementedError


class Tiers(tuple[tuple[str, ...], ...], Value):
    """Path patterns in ranks. In TOML, a list of patterns and of lists of them."""

    @classmethod
    def from_toml(cls, value: Any, where: str) -> Self:
        if not isinstance(value, list | tuple):
            raise ScanError(f"{where} must be a list, not {value!r}")
        return cls(_convert(each, (), where) for each in value)

    def as_toml(self) -> list[str | list[str]]:
        return [tier[0] if len(tier) == 1 else list(tier) for tier in self]


class Table:
    """A group of options. Each becomes an attribute, with `_` for `-`."""

    def __init__(self, settings: Mapping[str, Any] | None = None, where: str = "") -> None:
        declared = options_of(type(self))
        # Each option's value, by its name in TOML.
        self.settings = {name: spec.default for name, spec in declared.items()}
        for key, value in (settings or {}).items():
            if (name := key.replace("_", "-")) not in declared:
                raise ScanError(f"{where} has no option `{key}`.{suggest(key, declared)}")
            self.settings[name] = _convert(value, declared[name].default, f"`{key}` in {where}")
        for name, value in self.settings.items():
            if settings is not None and declared[name].required and not value:
                raise ScanError(f"{where} needs `{name}`: {declared[name].help}")
            setattr(self, name.replace("-", "_"), value)

    def patterns(self) -> list[Pattern]:
        """All the regular expressions among its options."""
        found = []
        for value in self.settings.values():
            if isinstance(value, Table | Tables):
                tables = [value] if isinstance(value, Table) else value.values()
                found += [pattern for table in tables for pattern in table.patterns()]
            elif isinstance(value, Pattern | Patterns):
                found += [value] if isinstance(value, Pattern) else value
        return [pattern for pattern in found if pattern]

    def __bool__(self) -> bool:
        return any(self.settings.values())


Shaped = TypeVar("Shaped", bound=Table)


class Tables(dict[str, Shaped], Value):
    """Tables of one `shape`, by names that the user picks."""

    shape: type[Shaped]

    @classmethod
    def from_toml(cls, value: Any, where: str) -> Self:
        if not isinstance(value, dict):
            raise ScanError(f"{where} must be a table, not {value!r}")
        blank = cls.shape()
        return cls(
            {k.lstrip("?"): _convert(each, blank, f"`{k}` of {where}") for k, each in value.items()}
        )

    def as_toml(self) -> dict[str, Any]:
        return {name: plain(table) for name, table in self.items()}


_KINDS = (bool, int, float, str, tuple, dict, Paths, Names, Pattern, Table)


def options_of(table: type) -> dict[str, Option]:
    declared: dict[str, Option] = {}
    for owner in reversed(table.__mro__):
        for attribute, value in vars(owner).items():
            name = attribute.replace("_", "-")
            if isinstance(value, Option):
                declared[name] = value
            elif known := declared.get(name):  # a subclass gives a new default
                if type(value) is not type(known.default):
                    value = _convert(value, known.default, f"`{attribute}` in {owner.__name__}")
                declared[name] = known._replace(default=value)
    return declared


def plain(value: Any) -> Any:
    """An option's value as TOML would give it."""
    if isinstance(value, Value):
        return value.as_toml()
    if isinstance(value, Table | dict):
        items = value.settings if isinstance(value, Table) else value
        return {key: plain(each) for key, each in items.items()}
    if isinstance(value, Paths | Names):
        return list(value.patterns if isinstance(value, Paths) else value.names)
    if isinstance(value, tuple):
        return list(map(plain, value))
    return value.text if isinstance(value, Pattern) else value


def _convert(value: Any, default: Any, where: str) -> Any:
    kind = type(default)
    if isinstance(default, Value):
        return default.from_toml(value, where)
    if isinstance(default, Table | dict):
        if not isinstance(value, dict):
            raise ScanError(f"{where} must be a table, not {value!r}")
        if isinstance(default, Table):
            return kind(value, where)
        return {key: _convert(each, (), where) for key, each in value.items()}
    if isinstance(default, tuple | Paths | Names):
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
            raise ScanError(f"{where} must be a list of strings, not {value!r}")
        items = [item for item in items if item.strip()]
        return kind(map(Pattern if kind is Patterns else str.strip, items))
    if kind is float and type(value) in (int, float):
        return float(value)
    if type(value) is not (str if kind is Pattern else kind) or (
        isinstance(value, int) and value < 0
    ):
        wanted = {bool: "true or false", int: "a whole number, 0 or more", float: "a number"}.get(
            kind, "a string"
        )
        raise ScanError(f"{where} must be {wanted}, not {value!r}")
    return Pattern(value) if kind is Pattern else value.strip() if kind is str else value
