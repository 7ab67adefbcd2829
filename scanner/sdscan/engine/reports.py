"""Turns what a rule yields into findings."""

from sdscan.errors import ScanError
from sdscan.model.findings import Finding
from sdscan.model.places import Place
from sdscan.patterns import normalize_path
from sdscan.rule import Report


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
    return report


def as_finding(rule: str, report: Report, place: Place) -> Finding:
    *position, scope = place
    subject = normalize_path(str(report.subject))
    described = (subject, report.metric, str(report.message), report.weight, report.replacement)
    return Finding._make((*position, normalize_path(scope), rule, *described))
