"""For scripts. It is pure ASCII, so no console can spoil it."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from sdscan.model.subjects import unmarked

if TYPE_CHECKING:
    from sdscan.model.findings import Finding
    from sdscan.model.results import Fixed, Result
    from sdscan.reporting.style import Style


def render(result: Result, style: Style) -> str:
    return json.dumps(document_of(result)) + "\n"


def document_of(result: Result) -> dict[str, object]:
    return {
        "version": 1,
        "verdict": result.verdict,
        "files": result.files,
        "findings": [
            fields_of(finding) | {"status": status} for finding, status, _ in result.findings
        ],
        "fixed": [fields_of(fixed) for fixed in result.fixed],
        "suppressed": len(result.silenced),
        "fixable": result.fixable,
        "rules": [rule.counts() for rule in result.rules],
        "unjudged": [each.counts() for each in result.unjudged],
        "errors": list(result.errors),
    }


def fields_of(record: Finding | Fixed) -> dict[str, object]:
    """Less what only the baseline needs."""
    fields = record._asdict() | {"subject": unmarked(record.subject)}
    fields.pop("weight", None)
    fields.pop("edits", None)
    if fields.get("replacement") is None:
        fields.pop("replacement", None)
    return fields
