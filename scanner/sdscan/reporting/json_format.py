"""For scripts. It is pure ASCII, so no console can spoil it."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sdscan.model.results import Result
    from sdscan.reporting.style import Style


def render(result: Result, style: Style) -> str:
    document = {
        "version": 1,
        "verdict": result.verdict,
        "files": result.files,
        "findings": [
            {**finding._asdict(), "status": status} for finding, status, _ in result.findings
        ],
        "fixed": [fixed._asdict() for fixed in result.fixed],
        "rules": [rule.counts() for rule in result.rules],
        "errors": list(result.errors),
    }
    return json.dumps(document) + "\n"
