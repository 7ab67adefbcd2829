"""For people: each regression with its source line, a line for each rule, and the verdict."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan.model.findings import KNOWN
from sdscan.printable import printable
from sdscan.reporting.shared import count, describe_fixed, explained, not_judged, shown

if TYPE_CHECKING:
    from sdscan.model.findings import Finding
    from sdscan.model.results import Judged, Result, RuleResult
    from sdscan.reporting.style import Style

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "33", "cyan": "36"}
_BEFORE, _WIDTH = 60, 140  # characters of a long line to show before the finding, and in all


class _Painter:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def __call__(self, text: str, look: str) -> str:
        return f"\x1b[{_CODES[look]}m{text}\x1b[0m" if self._colour else text


def render(result: Result, style: Style) -> str:
    paint = _Painter(style.colour)
    rules = {rule.rule: rule for rule in result.rules}
    lines: list[str] = []
    for judged in shown(result, style):
        lines += _finding(style.line_of(judged.finding), judged, rules[judged.finding.rule], paint)
    if advice := list(_advice(result)):
        lines += [*advice, ""]
    width = max((len(name) for name, rule in rules.items() if rule.files), default=0)
    lines += [_rule_line(r, width, paint) for r in result.rules if r.files or r.regressions]
    lines.append(_closing(result, paint))
    return "\n".join(lines) + "\n"


def _finding(source: str, judged: Judged, rule: RuleResult, paint: _Painter) -> Iterator[str]:
    finding = judged.finding
    look = "yellow" if judged.status == KNOWN else "red"
    where = paint(f"{printable(finding.file)}:{finding.line}:{finding.column}:", "bold")
    yield f"{where} {paint(finding.rule, look)} {printable(explained(judged))}"
    margin = " " * max(len(str(finding.line)), 4)
    if line := source.rstrip():
        text, indent, carets = _excerpt(line, finding)
        yield f"{paint(f'{finding.line:>4} |', 'dim')} {text}"
        yield f"{paint(f'{margin} |', 'dim')} {' ' * indent}{paint('^' * carets, look)}"
    for label, text in (("why", rule.reason), ("fix", rule.fix)):
        if text:
            yield f"{margin} {paint(f'= {label}:', 'cyan')} {printable(' '.join(text.split()))}"
    yield ""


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
    if path := result.untracked_baseline:
        yield f"{printable(path)} was not read, since git does not track it. `git add` it."
    if result.strict:
        yield from (printable(describe_fixed(fixed)) for fixed in result.fixed)
    if result.errors:
        return
    if result.fixed:
        paid = count(len(result.fixed), "accepted finding")
        yield f"{paid} shrank or went. Run `sdscan baseline prune` to lock that in."
    elif result.moved:
        yield "Accepted debt has moved. Run `sdscan baseline prune` to record where it is now."
    if result.is_upgrading:
        yield "The baseline is from sdscan 0.1, and this release finds more than that could."
        yield "On code that passed before the upgrade, run this once: sdscan baseline accept"
    elif result.regressions:
        failing = sorted({judged.finding.rule for judged in result.regressions})
        narrow = result.selection or (result.has_baseline and len(failing) == 1)
        select = f" --select {','.join(failing)}" if narrow else ""
        yield f"Fix the code, or record it as debt: sdscan baseline accept{select}"
        yield f"To learn more about a rule:         sdscan explain {failing[0]}"


def _rule_line(rule: RuleResult, width: int, paint: _Painter) -> str:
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


def _closing(result: Result, paint: _Painter) -> str:
    if result.errors:
        return f"{paint('No verdict', 'red')}: the scan cannot be trusted."
    files = f"in {count(result.files, 'file')}"
    if result.known:
        files += f", {len(result.known):,} accepted"
    if result.regressions:
        return f"{paint('Failed', 'red')}: {count(len(result.regressions), 'regression')} {files}."
    if result.exit_code:
        return f"{paint('Failed', 'red')}: the baseline is looser than the code (--strict)."
    return f"{paint('Passed', 'green')}: no regression {files}."
