"""Writes TOML."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item


def toml_value(value: Any) -> str:
    return _item(value).as_string()


def toml_lines(table: Mapping[str, Any]) -> list[str]:
    """One `key = value` line for each entry."""
    return tomlkit.dumps({key: _item(value) for key, value in table.items()}).splitlines()


def _item(value: Any) -> Item:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, str):
        # A regular expression reads better without doubled backslashes.
        return tomlkit.string(
            value, literal="\\" in value and "'" not in value and value.isprintable()
        )
    item: Item = tomlkit.item(value)
    return item
