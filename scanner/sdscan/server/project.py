"""One project in an editor: its open files, and what is to be shown in each."""

from __future__ import annotations

import io
import tokenize
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sdscan.config.location import Location
from sdscan.engine.scanner import Scanner
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, describe
from sdscan.model.findings import KNOWN, UNREADABLE
from sdscan.model.kinds import language_of
from sdscan.model.results import Judged, Result, RuleResult
from sdscan.server.work import look_at
from sdscan.tuples import NamedTuple

T = TypeVar("T")


class View(NamedTuple):
    findings: Mapping[str, list[Judged]]  # of every open file
    rules: Mapping[str, RuleResult] = {}
    errors: tuple[str, ...] = ()


class _Whole(NamedTuple):
    """The last text of a file that could be read, and what was found in it."""

    content: bytes
    findings: frozenset[object]


class OpenProject:
    """Only one thread may use it at a time."""

    def __init__(self, location: Location) -> None:
        self._scanner = Scanner(location.root)
        self._scanner.location = location
        self._given: set[str] = set()
        self._whole: dict[str, _Whole] = {}

    def view(self, texts: Mapping[str, str], *, is_disk_unchanged: bool) -> View:
        contents = {path: encoded(path, text) for path, text in texts.items()}
        try:
            result = self._look(contents, is_disk_unchanged)
            findings = _by_file(result, texts)
            if broken := {path for path in texts if any(map(_is_newly_unread, findings[path]))}:
                findings = self._while_typing(contents, findings, broken)
        except Exception as error:
            said = (
                str(error) if isinstance(error, ScanError) else f"sdscan failed: {describe(error)}"
            )
            return View({path: [] for path in texts}, {}, (said,))
        self._whole = {path: whole for path, whole in self._whole.items() if path in broken} | {
            path: _Whole(contents[path], frozenset(map(_identity, findings[path])))
            for path in texts.keys() - broken
        }
        return View(findings, {rule.rule: rule for rule in result.rules}, tuple(result.errors))

    def _while_typing(
        self, contents: dict[str, bytes], findings: dict[str, list[Judged]], broken: set[str]
    ) -> dict[str, list[Judged]]:
        """Half-typed code shows where it breaks off, and brings no new finding anywhere."""
        whole = {path: self._whole.get(path) for path in broken}
        shown = findings
        if len(broken) < len(contents):
            former = {path: each.content if each else None for path, each in whole.items()}
            shown = _by_file(self._look({**contents, **former}, is_disk_unchanged=True), contents)
        for path, last in whole.items():
            first = next(filter(_is_newly_unread, findings[path]))
            kept = (e for e in findings[path] if e.finding.rule != UNREADABLE)
            shown[path] = [first, *(e for e in kept if not last or _identity(e) in last.findings)]
        return shown

    def _look(self, contents: Mapping[str, bytes | None], is_disk_unchanged: bool) -> Result:
        return self.run(partial(look_at, paths=list(contents)), contents, is_disk_unchanged)

    def run(
        self,
        work: Callable[[Workspace], T],
        contents: Mapping[str, bytes | None],
        is_disk_unchanged: bool,
    ) -> T:
        for path in self._given | contents.keys():
            self._scanner.update(path, contents.get(path))
        self._given = set(contents)
        return self._scanner.run(work, is_disk_unchanged=is_disk_unchanged)

    def close(self) -> None:
        self._scanner.close()


def encoding_of(path: str, text: str) -> str:
    """That in which the editor will save it."""
    if language_of(path) == "python":
        with suppress(SyntaxError):
            ascii_only = io.BytesIO(text[:500].encode("ascii", "ignore"))
            return tokenize.detect_encoding(ascii_only.readline)[0]
    return "utf-8"


def encoded(path: str, text: str) -> bytes:
    return text.encode(encoding_of(path, text), "replace")


def _by_file(result: Result, paths: Mapping[str, object]) -> dict[str, list[Judged]]:
    findings: dict[str, list[Judged]] = {path: [] for path in paths}
    for judged in result.findings:
        findings.get(judged.finding.file, []).append(judged)
    return findings


def _is_newly_unread(judged: Judged) -> bool:
    return judged.finding.rule == UNREADABLE and judged.status != KNOWN


def _identity(judged: Judged) -> object:
    return judged.finding.key, judged.finding.subject, judged.status
