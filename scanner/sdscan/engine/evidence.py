"""The code behind findings, read only when the baseline or a report asks for it."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from sdscan.baseline.fingerprint import features_of, fingerprint
from sdscan.baseline.marks import mark
from sdscan.config.plan import Plan
from sdscan.engine.records import Records
from sdscan.errors import Unreadable
from sdscan.files.reading import gap_at
from sdscan.languages.document import Document, unify_line_ends
from sdscan.model.facts import IDENTITY, READ, SUMMARY
from sdscan.model.findings import Finding, Key
from sdscan.model.kinds import SCRIPTS, holds_python, language_of
from sdscan.model.paths import name_of
from sdscan.model.subjects import Renaming

if TYPE_CHECKING:
    from sdscan.model.summaries import Outline


class Evidence:
    def __init__(self, plan: Plan, records: Records) -> None:
        self._plan = plan
        self._files = plan.files
        self._records = records
        self._fingerprints: dict[tuple[str, str], str | None] = {}
        self._data = lru_cache(maxsize=64)(self._read)
        self._lines = lru_cache(maxsize=16)(lambda path: self._data(path).split(b"\n"))
        self._outline = lru_cache(maxsize=64)(self._read_outline)
        self._declared = lru_cache(maxsize=16)(self._read_declared)
        self._features = lru_cache(maxsize=256)(self._read_features)

    def _read(self, path: str) -> bytes:
        content = b""
        try:
            content = self._files.read(path)
            return Document(content, language_of(path)).data
        except Unreadable:
            return unify_line_ends(content)

    def _read_outline(self, path: str) -> Outline:
        outline: Outline = self._records.facts(READ, [path]).get(path, {})
        return outline

    def exists(self, path: str) -> bool:
        """Listed or not. A file that was renamed to another letter case is gone on any system."""
        if path in self._files.listing.paths or gap_at(self._files, path):
            return True
        return self._files.has(path) and path.casefold() not in self._plan.layout.by_folded_path

    def line(self, finding: Finding) -> str:
        lines = () if finding.is_whole_file else self._lines(finding.file)
        return b"".join(lines[finding.line - 1 : finding.line]).decode(errors="replace")

    def mark(self, finding: Finding) -> str:
        """Empty for a finding that has no line of its own."""
        if finding.is_whole_file:
            return ""
        lines = self._lines(finding.file)
        return mark(finding.subject, lines, min(finding.line, len(lines)) - 1)

    def fingerprint(self, path: str, scope: str) -> str | None:
        if (path, scope) not in self._fingerprints:
            features = self._features(path, scope)
            self._fingerprints[path, scope] = None if features is None else fingerprint(features)
        return self._fingerprints[path, scope]

    def features(self, path: str, scope: str) -> Collection[bytes]:
        return self._features(path, scope) or ()

    def _read_features(self, path: str, scope: str) -> set[bytes] | None:
        if not scope:
            return features_of(self._data(path)) if self.exists(path) else None
        if path in self._files.listing.paths and (region := self._outline(path).get(scope)):
            return features_of(self._data(path)[region.start : region.end], name=scope)
        return None

    def adds_up(self, rule: str) -> bool:
        return rule not in self._plan.rules or self._plan.load(rule).metric_adds_up

    def is_gone(self, renaming: Renaming, key: Key) -> bool:
        if renaming.is_path:
            namesakes = self._by_name.get(name_of(renaming.old), ())
            is_there = any(f"/{path}".endswith(f"/{renaming.old}") for path in namesakes)
            return not (is_there or gap_at(self._files, renaming.old))
        declared = self._declared(key.file)
        if renaming.new in (own := declared.get(key.scope, ())):
            return renaming.old not in own  # a member may well keep the name that a local had
        everywhere = self._python_classes if holds_python(key.file) else self._godot_names
        around = ("", *accumulate(key.scope.split("."), "{}.{}".format))
        return all(
            renaming.old not in n for n in (everywhere, *(declared.get(s, ()) for s in around))
        )

    def names_of(self, path: str) -> list[str]:
        is_listed = path in self._files.listing.paths
        return list(self._records.facts(IDENTITY, [path]).values()) if is_listed else []

    def _read_declared(self, path: str) -> dict[str, set[str]]:
        """The names that each scope of a file declares."""
        from sdscan.languages.front_ends import open_source
        from sdscan.languages.script import Script

        declared: dict[str, set[str]] = {}
        with suppress(Unreadable):
            host = open_source(path, self._files.read(path))
            for script in (each for each in (host, *host.embedded) if isinstance(each, Script)):
                for scope in script.scopes:
                    declared.setdefault(scope.qualified, set()).update(script.declarations(scope))
        return declared

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._files.listing.paths:
            by_name.setdefault(name_of(path), []).append(path)
        return by_name

    @cached_property
    def _godot_names(self) -> set[str]:
        """Every `class_name` and autoload."""
        layout = self._plan.layout
        classes = self._records.facts(IDENTITY, layout.files_in("gdscript")).values()
        settings = self._records.facts(SUMMARY, self._by_name.get("project.godot", ())).values()
        return {*classes, *(name for summary in settings for name in summary.autoloads)}

    @cached_property
    def _python_classes(self) -> set[str]:
        scripts = self._plan.layout.files_in(*sorted(SCRIPTS - {"gdscript"}))
        outlines: Collection[Outline] = self._records.facts(READ, scripts).values()
        named = (name for each in outlines for name in each if each[name].kind == "class")
        return {name.rpartition(".")[2] for name in named}
