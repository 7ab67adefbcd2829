"""The source text behind findings, read only when the baseline or a report asks for it."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from sdscan.baseline.fingerprint import fingerprint
from sdscan.baseline.marks import mark
from sdscan.errors import Unreadable
from sdscan.languages.decoding import decode, unify_line_ends
from sdscan.model.kinds import language_of
from sdscan.semantic.project import READ

if TYPE_CHECKING:
    from sdscan.engine.store import Store
    from sdscan.files.disk import Tree
    from sdscan.model.findings import Finding


class Evidence:
    def __init__(self, tree: Tree, store: Store) -> None:
        self._tree = tree
        self._store = store
        self._fingerprints: dict[tuple[str, str], str | None] = {}
        self._data = lru_cache(maxsize=64)(self._read)
        self._lines = lru_cache(maxsize=16)(lambda path: self._data(path).split(b"\n"))
        self._outline = lru_cache(maxsize=64)(self._read_outline)

    def _read(self, path: str) -> bytes:
        content = b""
        try:
            content = self._tree.read(path)
            return decode(content, language_of(path))
        except Unreadable:
            return unify_line_ends(content)

    def _read_outline(self, path: str) -> dict[str, tuple[str, int, int]]:
        outline: dict[str, tuple[str, int, int]] = self._store.facts(READ, [path]).get(path, {})
        return outline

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
            if not scope and self._tree.has_exactly(path):
                found = fingerprint(self._data(path))
            elif path in self._tree.files and (known := self._outline(path).get(scope)):
                found = fingerprint(self._data(path)[known[1] : known[2]], name=scope)
            self._fingerprints[path, scope] = found
        return self._fingerprints[path, scope]
