"""A GitLab Code Quality report."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from sdscan.baseline.entry import KNOWN
from sdscan.files import digest
from sdscan.reporting.printable import printable
from sdscan.reporting.shared import identified, problems, with_reason

if TYPE_CHECKING:
    from sdscan.engine.result import Result
    from sdscan.reporting import Style


def render(result: Result, style: Style) -> str:
    # The format has no place for a failed run, and an empty list would read as a clean one.
    issues = [
        _issue(
            "sdscan",
            text,
            digest(ascii(text).encode()),
            "blocker",
            f"{result.prefix}sdscan.toml",
            1,
        )
        for text in problems(result)
    ]
    for judged, identity in identified(result, style):
        finding, severity = judged.finding, "info" if judged.status == KNOWN else "major"
        path, text = result.prefix + finding.file, with_reason(result, judged)
        issues.append(_issue(finding.rule, text, identity, severity, path, finding.line))
    return json.dumps(issues, indent=1) + "\n"


def _issue(rule: str, text: str, identity: str, severity: str, path: str, line: int) -> object:
    return {
        "check_name": rule,
        "description": printable(text),
        "fingerprint": identity,
        "severity": severity,
        "location": {"path": path, "lines": {"begin": line}},
    }
