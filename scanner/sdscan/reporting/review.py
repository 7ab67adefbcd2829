"""The gate's result, for a reviewer or as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sdscan.printable import printable
from sdscan.reporting import text_format
from sdscan.reporting.json_format import document_of, fields_of
from sdscan.reporting.shared import count, describe_fixed
from sdscan.reporting.text_format import Painter

if TYPE_CHECKING:
    from sdscan.model.findings import Finding
    from sdscan.model.review import Loosening, Review
    from sdscan.reporting.style import Style

_MOST_PAID = 10  # that are listed without `--verbose`


def as_json(review: Review) -> str:
    document = document_of(review.check) | {"verdict": review.verdict} | record_of(review)
    return json.dumps(document | {"paid": list(map(fields_of, review.paid))}) + "\n"


def record_of(review: Review) -> dict[str, object]:
    """What the receipt keeps."""
    return {
        "base": review.base and review.base._asdict(),
        "uncommitted": review.has_uncommitted,
        "examples": [fault._asdict() for fault in review.faults],
        "added": list(map(fields_of, review.added)),
        "silenced": [
            fields_of(finding) | {"by": {"file": by.file, "line": by.line}}
            for finding, by in review.silenced
        ],
        "loosened": [each._asdict() for each in review.loosened],
        "approved": review.approval if review.objections and review.approval else None,
    }


def as_text(review: Review, style: Style) -> str:
    paint = Painter(style.colour)
    lines = []
    for title, rows in _sections(review, style):
        if rows:
            lines += [paint(title, "bold"), *(f"  {printable(row)}" for row in rows), ""]
    lines += text_format.body(review.check, style)
    if review.objections and not review.approval:
        lines += [
            "Fix the code, and undo what was silenced or loosened.",
            'Only if the team has agreed to all of it: sdscan gate --approve "the reason"',
        ]
    return "\n".join([*lines, _closing(review, paint)]) + "\n"


def _sections(review: Review, style: Style) -> Iterator[tuple[str, Sequence[str]]]:
    yield "Examples that do not hold:", [f"{rule}: {message}" for rule, message in review.faults]
    yield "Added to the baseline:", list(map(_finding, review.added))
    silenced = [
        f"{_finding(found)}, silenced by {by.file}:{by.line}" for found, by in review.silenced
    ]
    yield "Silenced:", silenced
    yield "Loosened:", list(map(_loosening, review.loosened))
    if style.verbose or review.objections:
        paid = list(map(describe_fixed, review.paid))
        rest = 0 if style.verbose else max(len(paid) - _MOST_PAID, 0)
        yield "Paid:", [*paid[:_MOST_PAID], f"and {rest:,} more"] if rest else paid


def _finding(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}:{finding.column}: {finding.rule} {finding.message}"


def _loosening(each: Loosening) -> str:
    where = f"{each.file}:{each.line}" if each.line else each.file
    return ": ".join(filter(None, (where, each.rule, each.change)))


def _closing(review: Review, paint: Painter) -> str:
    if review.check.errors or not review.base:
        return text_format.closing(review.check, paint)
    counts = {
        "added": len(review.added),
        "silenced": len(review.silenced),
        "loosened": len(review.loosened),
        "paid": len(review.paid),
    }
    told = ", ".join(f"{number:,} {kind}" for kind, number in counts.items() if number)
    since = f"Since {printable(review.base.name)} ({review.base.commit[:7]})"
    sentences = [_opening(review, paint), f"{since}: {told or 'no debt added'}."]
    if review.is_adoption:
        sentences.append("This is the first adoption.")
    if review.verdict == "pass" and review.objections:
        sentences.append(f"Approved: {printable(review.approval)}")
    elif review.verdict == "pass" and review.has_uncommitted:
        sentences.append("Not all that was judged is committed.")
    return " ".join(sentences)


def _opening(review: Review, paint: Painter) -> str:
    if review.check.exit_code:
        return text_format.closing(review.check, paint)
    if review.verdict == "pass":
        return f"{paint('Passed', 'green')}: no regression {text_format.extent(review.check)}."
    if review.faults:
        return f"{paint('Failed', 'red')}: {count(len(review.faults), 'fault')} in examples."
    return f"{paint('Failed', 'red')}: this needs the team's approval."
