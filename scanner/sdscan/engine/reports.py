"""Turns what a rule yields into findings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sdscan.errors import ScanError
from sdscan.model.bulk import maker
from sdscan.model.findings import Finding
from sdscan.model.places import Edit, Place, span_of
from sdscan.patterns import normalize_path
from sdscan.rule import Report

if TYPE_CHECKING:
    from sdscan.languages.source import Source

_finding = maker(Finding)


def checked(report: Report) -> Report:
    if not isinstance(report, Report):
        raise ScanError(f"a rule must yield `Report(at, message)`, not {report!r}")
    for number in (report.metric, report.weight) if report.metric is not None else ():
        if number is not None and (type(number) is not int or number < 0):
            raise ScanError(f"a metric must be a whole number, 0 or more, not {number!r}")
    if report.weight is not None and report.metric is None:
        raise ScanError("a report with a `weight` needs a `metric`")
    if not isinstance(report.replacement, str | None):
        raise ScanError(f"a replacement must be text, not {report.replacement!r}")
    if report.edits != () and not all(map(_is_edit, report.edits)):
        raise ScanError(f"`edits` must be a list of `Edit(at, text)`, not {report.edits!r}")
    return report


def _is_edit(edit: object) -> bool:
    return isinstance(edit, Edit) and isinstance(edit.text, str)


def as_finding(rule: str, report: Report, place: Place, source: Source | None = None) -> Finding:
    *position, scope = place
    subject = normalize_path(str(report.subject))
    described = (subject, report.metric, str(report.message), report.weight, report.replacement)
    in_file = map(source.edit_in_file, report.edits) if source else report.edits
    edits = tuple((*span_of(at), text) for at, text in in_file) if report.edits else ()
    return _finding((*position, normalize_path(scope), rule, *described, edits))
