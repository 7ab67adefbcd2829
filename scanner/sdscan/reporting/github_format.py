"""Workflow commands, which GitHub Actions shows as annotations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sdscan.model.findings import KNOWN
from sdscan.printable import printable
from sdscan.reporting.shared import not_judged, problems, shown, with_reason

if TYPE_CHECKING:
    from sdscan.model.results import Result
    from sdscan.reporting.style import Style


def render(result: Result, style: Style) -> str:
    lines = [f"::error title=sdscan::{_data(text)}" for text in problems(result)]
    lines += [f"::warning title=sdscan::{_data(text)}" for text in not_judged(result)]
    for judged in shown(result, style):
        finding = judged.finding
        properties = {
            "file": result.prefix + finding.file,
            "line": finding.line,
            "endLine": finding.end_line,
        }
        # GitHub takes columns only for an annotation on one line.
        if finding.line == finding.end_line and not finding.is_whole_file:
            properties |= {"col": finding.column, "endColumn": finding.end_column}
        properties["title"] = finding.rule
        listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
        level = "notice" if judged.status == KNOWN else "error"
        # The log shows only the message, and only ten errors of a step become annotations.
        said = f"{properties['file']}:{finding.line}: {with_reason(result, judged)}"
        lines.append(f"::{level} {listed}::{_data(said)}")
    return "".join(f"{line}\n" for line in lines)


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
