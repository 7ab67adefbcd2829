"""Reads `sdscan.toml`, or `[tool.sdscan]` in `pyproject.toml`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from typing import Any

from sdscan.config.location import FILE_NAME, PYPROJECT, Location
from sdscan.config.toml import parse_toml
from sdscan.errors import ScanError
from sdscan.files.disk import Disk
from sdscan.files.protocol import REVISION, FileSystem
from sdscan.files.reading import read_text
from sdscan.model.findings import Finding
from sdscan.model.places import Place
from sdscan.options import Table, option
from sdscan.patterns import Paths, typed_path
from sdscan.tuples import NamedTuple


class Settings(Table):
    exclude = option(Paths(), "Files that no rule checks.")
    plugins = option(tuple[str, ...](), "Folders or files that hold the project's own rules.")
    baseline = option("baselines/sdscan.txt", "Where the accepted debt is kept.", required=True)
    base = option("", "The branch that `sdscan gate` compares with; else `main` or `master`.")
    timeout = option(30, "Seconds that the rules may spend on one file.", required=True)


class Exemption(Table):
    """A reasoned exception, for places that take no comment."""

    rule = option("", "The id of the rule to waive.", required=True)
    paths = option(Paths(), "The files in which it is waived.", required=True)
    contains = option("", "Waive it only on lines that contain this text.")
    reason = option("", "Why the exception is right.", required=True)

    def waives(self, rule: str, path: str) -> bool:
        return self.rule == rule and path in self.paths

    def admits(self, finding: Finding, line_of: Callable[[Finding], str]) -> bool:
        return not self.contains or self.contains in line_of(finding)


class Config(NamedTuple):
    file: str | None
    text: str
    settings: Settings
    rules: dict[str, dict[str, Any]]
    tables: dict[str, list[dict[str, Any]]]  # such as `[[ban]]`
    exemptions: list[Exemption]

    @property
    def baseline(self) -> str:
        return project_path(self.settings.baseline)

    @property
    def plugins(self) -> list[str]:
        return [project_path(path) for path in self.settings.plugins]

    def exemption_places(self) -> list[Place]:
        """The heading of each of `exemptions`, or the first line for an inline table."""
        headings = re.finditer(r"(?m)^[ \t]*\[\[.*\bexempt\s*\]\]", self.text)
        lines = [self.text.count("\n", 0, found.start()) + 1 for found in headings]
        lines += [1] * (len(self.exemptions) - len(lines))
        return [Place(self.file or "", line, 1, line, 1) for line in lines]


def project_path(typed: str) -> str:
    return posixpath.normpath(typed_path(typed).lstrip("/"))


def holder_of(files: FileSystem, path: str) -> FileSystem:
    """A file of the set-up is read as git holds it, unless git does not track it at all."""
    return files if files.has(path) or files.name == REVISION else Disk(files.root)


def load_config(location: Location, files: FileSystem) -> Config:
    name = location.file or (FILE_NAME if files.has(FILE_NAME) else None)
    text = read_text(holder_of(files, name), name) if name else ""
    document = parse_toml(text, name) if name else {}
    if name == PYPROJECT:
        document = document.get("tool", {}).get("sdscan", {})
    return parse_config(document, name, text)


def parse_config(document: Any, name: str | None, text: str = "") -> Config:
    if not isinstance(document, dict):
        raise ScanError(f"`tool.sdscan` in {name} must be a table")
    document = dict(document)
    rules = document.pop("rules", {})
    if not isinstance(rules, dict):
        raise ScanError(f"`rules` in {name} must hold one [rules.ID] table for each rule")
    for rule, table in rules.items():
        if not isinstance(table, dict):
            raise ScanError(f'`{rule}` in {name} must be a table: write [rules."{rule}"]')
    tables = {}
    for key, value in list(document.items()):
        if isinstance(value, dict):
            raise ScanError(
                f"{name} has an unknown table [{key}]. Write [[{key}]] or [rules.{key}]."
            )
        if value and isinstance(value, list) and all(isinstance(row, dict) for row in value):
            tables[key] = document.pop(key)
    exemptions = [Exemption(row, f"[[exempt]] in {name}") for row in tables.pop("exempt", ())]
    return Config(name, text, Settings(document, str(name)), rules, tables, exemptions)


def refuse_stray_config(files: FileSystem) -> None:
    """Running on defaults beside a configuration that was not found would be a false pass."""
    stray = re.search(r"(?im)^(?:.*/)?\.?sdscan\.toml(?:\.txt)?$", "\n".join(files.listing.paths))
    if stray:
        raise ScanError(
            f"there is no {FILE_NAME} in {files.root}, but there is {stray[0]}. "
            f"Pass `--config {stray[0]}`, or create {FILE_NAME} here with `sdscan init`."
        )
