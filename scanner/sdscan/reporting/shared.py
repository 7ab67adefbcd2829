"""What the formats have in common."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING

from sdscan.model.findings import KNOWN, NEW, WORSE
from sdscan.model.subjects import unmarked

if TYPE_CHECKING:
    from sdscan.model.results import Fixed, Judged, Result, Unjudged
    from sdscan.reporting.style import Style

_MOST_NAMED = 2

MOST_FIXES_COUNTED = 100  # for people; to count a fix is to open its file and work it out


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shown(result: Result, style: Style) -> Sequence[Judged]:
    return result.findings if style.show_known else result.regressions


def explained(judged: Judged) -> str:
    """The message, and how it stands against the baseline."""
    finding, status, accepted = judged
    if status == WORSE and finding.weight is not None:
        return f"{finding.message}; it has grown since it was accepted"
    if status == WORSE:
        return f"{finding.message}; the baseline allows {accepted}"
    if status == NEW and accepted:
        return f"{finding.message}; the baseline allows {accepted} of these here"
    return f"{finding.message} (accepted)" if status == KNOWN else finding.message


def with_reason(result: Result, judged: Judged) -> str:
    reason = next((rule.reason for rule in result.rules if rule.rule == judged.finding.rule), "")
    return f"{explained(judged)}. {reason}" if reason else explained(judged)


def describe_fixed(fixed: Fixed) -> str:
    where = " ".join(
        filter(None, (f"{fixed.file}:", fixed.rule, fixed.scope, unmarked(fixed.subject)))
    )
    if fixed.silenced:
        return f"{where} is silenced, not fixed"
    return (
        f"{where} is gone" if fixed.now is None else f"{where} is {fixed.now}, not {fixed.metric}"
    )


def not_judged(result: Result) -> list[str]:
    """One line for each cause."""
    by_cause: dict[str, list[Unjudged]] = {}
    for each in result.unjudged:
        by_cause.setdefault(each.cause, []).append(each)
    lines = []
    for cause, group in by_cause.items():
        first, *others = sorted({path for each in group for path in each.paths})
        rules = [each.rule for each in group]
        by = " and ".join(rules) if len(rules) <= _MOST_NAMED else count(len(rules), "rule")
        more = f", and {len(others) - _MOST_NAMED:,} more" if len(others) > _MOST_NAMED else ""
        likewise = f"; likewise {', '.join(others[:_MOST_NAMED])}{more}" if others else ""
        lines.append(f"Not judged by {by}: {first} {cause}{likewise}.")
    return lines


def problems(result: Result) -> list[str]:
    """Why the verdict is not a pass, apart from regressions."""
    loose = result.strict and result.fixed
    advice = "the baseline is looser than the code; run `sdscan baseline prune`"
    return [*result.errors, advice] if loose else list(result.errors)


def identified(result: Result, style: Style) -> Iterator[tuple[Judged, str]]:
    """Each finding to show, with an id that no line number goes into."""
    seen: Counter[tuple[str, ...]] = Counter()
    for judged in result.findings:
        identity = (*judged.finding.key, unmarked(judged.finding.subject))
        seen[identity] += 1
        if style.show_known or judged.status != KNOWN:
            yield judged, sha256(ascii((identity, seen[identity])).encode()).hexdigest()[:32]
