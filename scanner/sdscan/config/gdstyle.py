"""Takes the limits and rule switches of a `gdstyle.toml`."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from sdscan.config.settings import holder_of
from sdscan.config.toml import parse_toml
from sdscan.errors import ScanError
from sdscan.files.git import prefix_in_repository
from sdscan.files.protocol import FileSystem
from sdscan.files.reading import read_text
from sdscan.model.records import GDSTYLE_FAMILIES

_FILE_NAMES = ("gdstyle.toml", ".gdstyle.toml")
_SWITCHES = {"off": False, "warn": True, "error": True}


def inherited_settings(files: FileSystem, known: Container[str]) -> dict[str, dict[str, Any]]:
    """Settings by rule id. Keys and rules that are gdstyle's alone are passed over."""
    folders_above = prefix_in_repository(files.root).count("/")
    for levels in range(folders_above + 1):
        for name in _FILE_NAMES:
            if (holder := holder_of(files, path := "../" * levels + name)).has(path):
                return _settings(parse_toml(read_text(holder, path), name), name, known)
    return {}


def _settings(
    document: dict[str, Any], name: str, known: Container[str]
) -> dict[str, dict[str, Any]]:
    settings: dict[str, dict[str, Any]] = {}
    for key, limit in document.items():
        if key.startswith("max_") and (rule := f"quality/{key.replace('_', '-')}") in known:
            if type(limit) is not int or limit < 0:
                raise ScanError(f"`{key}` in {name} must be a whole number, not {limit!r}")
            settings[rule] = {"max": limit}
    switches = document.get("rules", {})
    for rule, switch in switches.items() if isinstance(switches, dict) else ():
        if rule.startswith(GDSTYLE_FAMILIES) and rule in known:
            if str(switch).lower() not in _SWITCHES:
                raise ScanError(f'`{rule}` in {name} must be "off", "warn" or "error"')
            # Naming and order are turned on only in sdscan's own configuration.
            if rule.startswith("quality/") or not _SWITCHES[switch.lower()]:
                settings.setdefault(rule, {})["enabled"] = _SWITCHES[switch.lower()]
    return settings
