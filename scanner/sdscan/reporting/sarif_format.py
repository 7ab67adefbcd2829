"""SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from sdscan.model.findings import KNOWN, NEW, WORSE
from sdscan.printable import printable
from sdscan.reporting.shared import identified, not_judged, problems, with_reason
from sdscan.version import VERSION

if TYPE_CHECKING:
    from sdscan.model.results import Judged, Result, RuleResult
    from sdscan.reporting.style import Style

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_IN_THE_BASELINE = {"kind": "external", "justification": "In the baseline."}
_STATES = {NEW: "new", WORSE: "updated", KNOWN: "unchanged"}


def render(result: Result, style: Style) -> str:
    indexes = {rule.rule: index for index, rule in enumerate(result.rules)}
    notifications = [{"level": "error", "message": _text(text)} for text in problems(result)]
    notifications += [{"level": "warning", "message": _text(text)} for text in not_judged(result)]
    run = {
        "tool": {
            "driver": {
                "name": "sdscan",
                "version": VERSION,
                "rules": list(map(_rule, result.rules)),
            }
        },
        "invocations": [
            {
                "executionSuccessful": not result.errors,
                "exitCode": result.exit_code,
                "toolExecutionNotifications": notifications,
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": [
            {**_result(result, judged, identity), "ruleIndex": indexes[judged.finding.rule]}
            for judged, identity in identified(result, style)
        ],
    }
    if not result.rules:
        del run["results"]  # an empty list would say that the scan ran and found nothing
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _text(text: str) -> dict[str, str]:
    """In SARIF, braces are placeholders and `[text](target)` is a link."""
    text = printable(text).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", text) if "](" in text else text}


def _rule(rule: RuleResult) -> dict[str, Any]:
    explanation = " ".join(f"{rule.help} {rule.reason}".split()) or rule.summary
    return {
        "id": rule.rule,
        "shortDescription": _text(rule.summary),
        "fullDescription": _text(explanation),
        "help": _text(f"{explanation} {rule.fix}".strip()),
    }


def _result(result: Result, judged: Judged, identity: str) -> dict[str, Any]:
    finding, is_known = judged.finding, judged.status == KNOWN
    region = {"startLine": finding.line}
    if not finding.is_whole_file:
        region |= {
            "startColumn": finding.column,
            "endLine": finding.end_line,
            "endColumn": finding.end_column,
        }
    uri = quote(result.prefix + finding.file, errors="replace")
    location: dict[str, Any] = {
        "physicalLocation": {
            "artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"},
            "region": region,
        }
    }
    if finding.scope:
        location["logicalLocations"] = [{"fullyQualifiedName": finding.scope}]
    return {
        "ruleId": finding.rule,
        "level": "note" if is_known else "error",
        "message": _text(with_reason(result, judged)),
        "locations": [location],
        "baselineState": _STATES[judged.status],
        "partialFingerprints": {"sdscan/v1": identity},
        "suppressions": [_IN_THE_BASELINE] if is_known else [],
    }
