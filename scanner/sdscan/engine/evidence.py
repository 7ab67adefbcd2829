"""The source text behind findings, read only when the baseline or a report asks for it."""

from __future__ import annotations

from functools import cached_property, lru_cache

from sdscan.baseline.fingerprint import fingerprint
from sdscan.baseline.marks import mark
from sdscan.engine.records import Records
from sdscan.errors import Unreadable
from sdscan.files.protocol import FileSystem, gap_at
from sdscan.languages.document import Document, unify_line_ends
from sdscan.model.facts import READ
from sdscan.model.findings import Finding
from sdscan.model.kinds import language_of
from sdscan.model.summaries import Outline


class Evidence:
    def __init__(self, files: FileSystem, records: Records) -> None:
        self._files = files
        self._records = records
        self._fingerprints: dict[tuple[str, str], str | None] = {}
        self._data = lru_cache(maxsize=64)(self._read)
        self._lines = lru_cache(maxsize=16)(lambda path: self._data(path).split(b"\n"))
        self._outline = lru_cache(maxsize=64)(self._read_outline)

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
        return self._files.has(path) and path.casefold() not in self._folded

    @cached_property
    def _folded(self) -> set[str]:
        return {path.casefold() for path in self._files.listing.paths}

    def line(self, finding: Finding) -> str:
        lines = () if finding.is_whole_file else self._lines(finding.file)
        return b"".join(lines[finding.line - 1 : finding.line]).decode(errors="replace")

    def mark(self, finding: Finding) -> str:
        """Empty for a finding that has no line of its own, or is known by its metric."""
        if finding.is_whole_file or finding.metric is not None:
            return ""
        lines = self._lines(finding.file)
        return mark(finding.subject, lines, min(finding.line, len(lines)) - 1)

    def fingerprint(self, path: str, scope: str) -> str | None:
        """Of the code that is now at a key; `None` if there is no such code."""
        if (path, scope) not in self._fingerprints:
            found = None
            if not scope and self.exists(path):
                found = fingerprint(self._data(path))
            elif path in self._files.listing.paths and (known := self._outline(path).get(scope)):
                found = fingerprint(self._data(path)[known.start : known.end], name=scope)
            self._fingerprints[path, scope] = found
        return self._fingerprints[path, scope]
