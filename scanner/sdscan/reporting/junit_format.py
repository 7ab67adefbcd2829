"""JUnit XML: one test case for each rule, which fails with that rule's regressions."""

from __future__ import annotations

from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sdscan.model.findings import KNOWN
from sdscan.printable import printable
from sdscan.reporting.shared import count, explained, not_judged, problems, shown

if TYPE_CHECKING:
    from sdscan.model.results import Result
    from sdscan.reporting.style import Style


def render(result: Result, style: Style) -> str:
    lines: dict[tuple[str, bool], list[str]] = {}
    for judged in shown(result, style):
        finding = judged.finding
        line = f"{finding.file}:{finding.line}:{finding.column}: {explained(judged)}"
        lines.setdefault((finding.rule, judged.status == KNOWN), []).append(printable(line))
    suites = Element("testsuites")
    suite = SubElement(suites, "testsuite", name="sdscan")
    for text in problems(result):
        SubElement(_case(suite, "scan"), "error", message=printable(text), type="scan")
    for text in not_judged(result):
        SubElement(_case(suite, "unjudged"), "skipped", message=printable(text))
    for rule in result.rules:
        case = _case(suite, rule.rule)
        if rule.regressions:
            message = count(rule.regressions, "regression")
            failure = SubElement(case, "failure", message=message, type="regression")
            failure.text = "\n".join([*lines[rule.rule, False], printable(rule.reason or rule.fix)])
        elif not rule.trusted:
            SubElement(case, "error", message="The rule did not finish.", type="scan")
        elif not rule.files:
            SubElement(case, "skipped", message="The rule covers no file.")
        if known := lines.get((rule.rule, True)):
            SubElement(case, "system-out").text = "\n".join(known)
    totals = {
        "tests": "testcase",
        "failures": "*/failure",
        "errors": "*/error",
        "skipped": "*/skipped",
    }
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in totals.items()}
    indent(suites)
    # Character references keep it ASCII, which is valid UTF-8 on any console.
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites).decode()}\n'


def _case(suite: Element, name: str) -> Element:
    return SubElement(suite, "testcase", classname="sdscan", name=name)
