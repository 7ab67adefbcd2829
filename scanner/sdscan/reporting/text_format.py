"""For people: each regression with its source line, each failing rule, and the verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from sdscan.model.findings import KNOWN
from sdscan.printable import printable
from sdscan.reporting.shared import (
    MOST_FIXES_COUNTED,
    count,
    describe_fixed,
    explained,
    not_judged,
    shown,
)

if TYPE_CHECKING:
    from sdscan.model.findings import Finding
    from sdscan.model.results import Judged, Result, RuleResult
    from sdscan.reporting.style import Style

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "33", "cyan": "36"}
_MANY = 5  # findings with one cause, which are then shown once
_BEFORE, _WIDTH = 60, 140  # characters of a long line to show before the finding, and in all


class Painter:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def __call__(self, text: str, look: str) -> str:
        return f"\x1b[{_CODES[look]}m{text}\x1b[0m" if self._colour else text


def render(result: Result, style: Style) -> str:
    return "\n".join([*body(result, style), closing(result, Painter(style.colour))]) + "\n"


def body(result: Result, style: Style) -> Iterator[str]:
    """All but the closing line."""
    paint = Painter(style.colour)
    rules = {rule.rule: rule for rule in result.rules}
    for first, *others in _by_cause(shown(result, style)):
        yield from _finding(style.line_of(first.finding), first, rules[first.finding.rule], paint)
        yield from _other_places([each.finding for each in others], paint)
        yield ""
    yield from (advice := list(_advice(result)))
    is_listed = style.verbose or result.errors
    listed = [r for r in result.rules if r.regressions or not r.trusted or (is_listed and r.files)]
    if advice and listed:
        yield ""
    width = max((len(rule.rule) for rule in listed), default=0)
    yield from (_rule_line(rule, width, paint) for rule in listed)


def _by_cause(findings: Sequence[Judged]) -> list[list[Judged]]:
    """Many uses of one name or one file go together; all else stands alone."""

    def cause(judged: Judged) -> object:
        finding = judged.finding
        is_use = finding.subject and finding.metric is None
        return (finding.rule, finding.subject, judged.status) if is_use else judged

    counts = Counter(map(cause, findings))
    groups: dict[object, list[Judged]] = {}
    for index, judged in enumerate(findings):
        groups.setdefault(cause(judged) if counts[cause(judged)] >= _MANY else index, []).append(
            judged
        )
    return list(groups.values())


def _other_places(findings: Sequence[Finding], paint: Painter) -> Iterator[str]:
    if findings:
        yield f"     {paint('= also:', 'cyan')} {count(len(findings), 'more place')}"
    for path, found in groupby(findings, key=attrgetter("file")):
        yield f"       {printable(path)}:{', '.join(f'{f.line}:{f.column}' for f in found)}"


def _finding(source: str, judged: Judged, rule: RuleResult, paint: Painter) -> Iterator[str]:
    finding = judged.finding
    look = "yellow" if judged.status == KNOWN else "red"
    where = paint(f"{printable(finding.file)}:{finding.line}:{finding.column}:", "bold")
    yield f"{where} {paint(finding.rule, look)} {printable(explained(judged))}"
    margin = " " * max(len(str(finding.line)), 4)
    if line := source.rstrip():
        text, indent, carets = _excerpt(line, finding)
        yield f"{paint(f'{finding.line:>4} |', 'dim')} {text}"
        yield f"{paint(f'{margin} |', 'dim')} {' ' * indent}{paint('^' * carets, look)}"
    for label, words in (("why", rule.reason), ("fix", rule.fix), ("write", finding.replacement)):
        if words:
            yield f"{margin} {paint(f'= {label}:', 'cyan')} {printable(' '.join(words.split()))}"


def _excerpt(line: str, finding: Finding) -> tuple[str, int, int]:
    """The line to print, and the columns before the carets and under them."""
    start = finding.column - 1
    end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
    first = start - _BEFORE if start > _BEFORE and len(line) > _WIDTH else 0
    last = first + _WIDTH
    before, marked, after = (
        printable(part.replace("\t", "    "))
        for part in (line[first:start], line[start : min(end, last)], line[min(end, last) : last])
    )
    before = f"...{before}" if first else before
    after = f"{after}..." if len(line) > last else after
    return before + marked + after, _columns(before), max(_columns(marked), 1)


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def _advice(result: Result) -> Iterator[str]:
    yield from (f"Not scanned: {printable(why)}." for why in result.skipped)
    yield from map(printable, not_judged(result))
    if path := result.baseline.untracked:
        yield f"{printable(path)} was not read, since git does not track it. `git add` it."
    if result.strict:
        yield from (printable(describe_fixed(fixed)) for fixed in result.fixed)
    if result.fixable:
        bound = "at least " if result.fixable == MOST_FIXES_COUNTED else ""
        yield f"`sdscan fix` can mend {bound}{result.fixable:,} of these."
    if result.verdict == "fail":
        yield from filter(None, [_upkeep(result)])
        yield from _way_out(result) if result.regressions else ()


def _upkeep(result: Result) -> str:
    silenced = sum(fixed.silenced for fixed in result.fixed)
    changes = {"paid": len(result.fixed) - silenced, "silenced": silenced, "moved": result.moved}
    told = ", ".join(f"{number:,} {kind}" for kind, number in changes.items() if number)
    return told and f"Accepted debt has changed ({told}): run `sdscan baseline prune`."


def _way_out(result: Result) -> Iterator[str]:
    if result.baseline.is_outdated:
        yield "The baseline is from sdscan 0.1, and this release finds more than that could."
        yield "On code that passed before the upgrade, run this once: sdscan baseline accept"
        return
    failing = sorted({judged.finding.rule for judged in result.regressions})
    narrow = result.selection or (result.baseline.has_debt and len(failing) == 1)
    select = f" --select {','.join(failing)}" if narrow else ""
    yield f"Fix the code. To see what a rule wants, and why: sdscan explain {failing[0]}"
    yield f"Only if the team decides to keep this as debt:   sdscan baseline accept{select}"


def _rule_line(rule: RuleResult, width: int, paint: Painter) -> str:
    details = [count(rule.files, "file")]
    if rule.regressions:
        details.append(count(rule.regressions, "regression"))
    if rule.known:
        details.append(f"{rule.known:,} accepted")
    if not rule.trusted:
        details.append("did not finish")
    passed = rule.trusted and not rule.regressions
    verdict = paint("PASS", "green") if passed else paint("FAIL", "red")
    return f"{verdict} {rule.rule:<{width}}  {paint(', '.join(details), 'dim')}"


def closing(result: Result, paint: Painter) -> str:
    if result.errors:
        return f"{paint('No verdict', 'red')}: the scan cannot be trusted."
    if result.regressions:
        regressions = count(len(result.regressions), "regression")
        return f"{paint('Failed', 'red')}: {regressions} {extent(result)}."
    if result.exit_code:
        return f"{paint('Failed', 'red')}: the baseline is looser than the code."
    return f"{paint('Passed', 'green')}: no regression {extent(result)}. {_upkeep(result)}".rstrip()


def extent(result: Result) -> str:
    counts = {"accepted": len(result.known), "suppressed": len(result.silenced)}
    told = (f"{number:,} {kind}" for kind, number in counts.items() if number)
    return ", ".join([f"in {count(result.files, 'file')}", *told])
