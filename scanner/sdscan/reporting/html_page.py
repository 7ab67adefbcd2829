"""The debt as one page that works offline. Its script only ever sets text, never markup."""

from __future__ import annotations

import json
import os
from base64 import b64encode
from collections.abc import Callable, Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from sdscan.printable import printable
from sdscan.version import VERSION

if TYPE_CHECKING:
    from sdscan.model.findings import Finding
    from sdscan.model.results import Point, Result

_BEFORE, _WIDTH = 60, 160


def render(result: Result, history: Sequence[Point], line_of: Callable[[Finding], str]) -> str:
    data = {
        "project": printable(os.path.basename(result.root)),
        "version": VERSION,
        "files": result.files,
        "rules": {rule.rule: printable(rule.summary) for rule in result.rules},
        "history": history,
        "findings": [
            [
                *map(printable, (f.file, f.scope, f.rule, f.message, status)),
                f.line,
                *_excerpt(line_of(f), f),
            ]
            for f, status in _all_findings(result)
        ],
    }
    page, style, script = (
        (files(__package__) / "page" / name).read_text("utf-8")
        for name in ("page.html", "page.css", "page.js")
    )
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _all_findings(result: Result) -> list[tuple[Finding, str]]:
    standing = [(finding, status) for finding, status, _ in result.findings]
    return standing + [(each.finding, "silenced") for each in result.silenced]


def _excerpt(line: str, finding: Finding) -> list[str]:
    """The source line before, in and after the finding."""
    start = finding.column - 1
    last = start + _WIDTH
    end = min(finding.end_column - 1 if finding.end_line == finding.line else len(line), last)
    parts = (line[max(start - _BEFORE, 0) : start].lstrip(), line[start:end], line[end:last])
    return [printable(part.replace("\t", " ")) for part in parts]
