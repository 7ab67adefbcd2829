"""A GitLab Code Quality report."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from sdscan.files.reading import digest
from sdscan.model.findings import KNOWN
from sdscan.model.places import Place
from sdscan.printable import printable
from sdscan.reporting.shared import identified, not_judged, problems, with_reason

if TYPE_CHECKING:
    from sdscan.model.results import Result
    from sdscan.reporting.style import Style


def render(result: Result, style: Style) -> str:
    # The format has no place for a failed run, and an empty list would read as a clean one.
    config = Place(f"{result.prefix}sdscan.toml")
    issues = [
        _issue("sdscan", text, digest(ascii(text).encode()), "blocker", config)
        for text in problems(result)
    ]
    issues += [
        _issue("sdscan", text, digest(ascii(text).encode()), "info", config)
        for text in not_judged(result)
    ]
    for judged, identity in identified(result, style):
        finding, severity = judged.finding, "info" if judged.status == KNOWN else "major"
        at = Place(result.prefix + finding.file, finding.line)
        issues.append(_issue(finding.rule, with_reason(result, judged), identity, severity, at))
    return json.dumps(issues, indent=1) + "\n"


def _issue(rule: str, text: str, identity: str, severity: str, at: Place) -> object:
    return {
        "check_name": rule,
        "description": printable(text),
        "fingerprint": identity,
        "severity": severity,
        "location": {"path": at.file, "lines": {"begin": at.line}},
    }
