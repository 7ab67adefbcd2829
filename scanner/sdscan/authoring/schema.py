"""A JSON Schema for `sdscan.toml`, made from the options that the rules declare."""

from __future__ import annotations

from typing import Any

from sdscan.config.selection import family_names
from sdscan.config.settings import Exemption, Settings
from sdscan.engine.workspace import Workspace
from sdscan.options import Option, Table, Tables, Tiers, options_of, plain
from sdscan.rule import Rule

_STRINGS = {"type": ["array", "string"], "items": {"type": "string"}}
_SIMPLE: dict[type, dict[str, Any]] = {
    bool: {"type": "boolean"},
    int: {"type": "integer", "minimum": 0},
    float: {"type": "number"},
    str: {"type": "string"},
    list: _STRINGS,
    dict: {"type": "object", "additionalProperties": _STRINGS},
}


def schema(workspace: Workspace) -> dict[str, Any]:
    document = _table(Settings)
    rules, arrays = {}, {"exempt": _table(Exemption)}
    for name in sorted(workspace.catalogue.kinds):
        rule = workspace.catalogue.rule_class(name)
        described = {"description": rule().summary(), **_table(rule)}
        if rule.table:
            described["properties"]["id"] = {"type": "string", "description": "The rule's id."}
            arrays[name] = described | {"required": ["id", *described["required"]]}
        else:
            rules[name] = described
    families = sorted(family_names(workspace.catalogue))
    rules |= {name: {"description": f"Every {name} rule.", **_table(Rule)} for name in families}
    document["properties"]["rules"] = {
        "type": "object",
        "properties": rules,
        "additionalProperties": False,
    }
    document["properties"] |= {
        name: {"type": "array", "items": item} for name, item in arrays.items()
    }
    common = {name: _option(option) for name, option in options_of(Rule).items()}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sdscan.toml",
        **document,
        "definitions": common,
    }


def _table(table: type[Table]) -> dict[str, Any]:
    declared, common = options_of(table), options_of(Rule)
    return {
        "type": "object",
        "properties": {
            name: {"$ref": f"#/definitions/{name}"}
            if option is common.get(name)
            else _option(option)
            for name, option in declared.items()
        },
        "required": [
            name for name, option in declared.items() if option.required and not option.default
        ],
        "additionalProperties": False,
    }


def _option(option: Option) -> dict[str, Any]:
    if isinstance(option.default, Table):
        return {"description": option.help, **_table(type(option.default))}
    if isinstance(option.default, Tables):
        each = _table(option.default.shape)
        return {"description": option.help, "type": "object", "additionalProperties": each}
    if isinstance(option.default, Tiers):
        return {"description": option.help, "type": "array", "items": _STRINGS}
    default = plain(option.default)
    return {"description": option.help, **_SIMPLE[type(default)], "default": default}
