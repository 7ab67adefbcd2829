"""Findings and edits as the protocol has them."""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from lsprotocol import types

from sdscan.model.findings import KNOWN, Finding
from sdscan.model.results import Judged, RuleResult
from sdscan.reporting.shared import explained

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_BOM = "\ufeff"


class Buffer:
    """An editor's text. `encoding` is that in which it counts columns."""

    def __init__(self, text: str, encoding: str) -> None:
        self._lines: list[str] = _LINE.findall(text)
        self._codec, self._unit = _UNITS[encoding]

    def _line(self, number: int) -> str:
        return self._lines[number - 1] if number <= len(self._lines) else ""

    def _position(self, line: int, column: int) -> types.Position:
        text = self._line(line)
        before = text[: column - 1 + (line == 1 and text.startswith(_BOM))]
        return types.Position(line - 1, len(before.encode(self._codec, "replace")) // self._unit)

    def diagnostic(self, judged: Judged, rule: RuleResult | None) -> types.Diagnostic:
        finding, is_known = judged.finding, judged.status == KNOWN
        start = self._position(finding.line, finding.column)
        end = self._position(finding.end_line, finding.end_column)
        return types.Diagnostic(
            types.Range(start, end),
            "\n".join(filter(None, (explained(judged), rule.reason if rule else ""))),
            types.DiagnosticSeverity.Hint if is_known else types.DiagnosticSeverity.Error,
            code=finding.rule,
            source="sdscan",
        )

    def suppression(self, finding: Finding) -> types.TextEdit:
        """It ends in a space, and fails the gate until a reason is typed there."""
        line = self._line(finding.line)
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        newline = "\r\n" if self._line(1).endswith("\r\n") else "\n"
        word = "ignore-file" if finding.is_whole_file else "ignore"
        at = self._position(finding.line, 1)
        comment = f"{indent}# sdscan: {word}[{finding.rule}] {newline}"
        return types.TextEdit(types.Range(at, at), comment)

    def edits_to(self, text: str) -> list[types.TextEdit]:
        """Whole lines, and only those that differ, so that the cursor and the folds stay."""
        lines = _LINE.findall(text)
        return [
            types.TextEdit(
                types.Range(self._start_of(first), self._start_of(last)), "".join(lines[start:end])
            )
            for tag, first, last, start, end in SequenceMatcher(
                None, self._lines, lines
            ).get_opcodes()
            if tag != "equal"
        ]

    def _start_of(self, index: int) -> types.Position:
        """After a last line with no line end, that line's end."""
        if index and index == len(self._lines) and not self._lines[-1].endswith(("\n", "\r")):
            return self._position(index, len(self._lines[-1]) + 1)
        return types.Position(index, 0)
