"""The debt as one page that works offline. Its script only ever sets text, never markup."""

from __future__ import annotations

import json
import os
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from sdscan.model.findings import KNOWN, WORSE
from sdscan.printable import printable
from sdscan.reporting.shared import count, explained, not_judged
from sdscan.version import VERSION

if TYPE_CHECKING:
    from sdscan.model.findings import Finding
    from sdscan.model.results import DebtHistory, Judged, Result

_BEFORE, _WIDTH = 60, 160
_SCRIPTS = ("common.js", "chart.js", "view.js", "bars.js", "page.js")
_CUT = "…"


def render(result: Result, history: DebtHistory, line_of: Callable[[Finding], str]) -> str:
    data = {
        "title": printable(_title(result, history)),
        "made": _made(result, history),
        "notes": [printable(note) for note in _notes(result)],
        "rules": [
            {"id": rule.rule}
            | {name: printable(getattr(rule, name)) for name in ("summary", "fix", "reason")}
            for rule in result.rules
        ],
        "history": [each._asdict() | {"date": _date(each.time)} for each in history.points],
        "findings": [
            [
                *map(printable, (found.file, found.scope, found.rule, message, status)),
                *(found.line, found.metric, *_excerpt(line_of(found), found)),
            ]
            for found, status, message in _all_findings(result)
        ],
    }
    script = "\n".join(map(_part, _SCRIPTS))
    return Template(_part("page.html")).substitute(
        style=_part("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _part(name: str) -> str:
    return (files(__package__) / "page" / name).read_text("utf-8")


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def _title(result: Result, history: DebtHistory) -> str:
    parts = ", ".join((*history.paths, *result.selection))
    whole = f"Debt in {os.path.basename(result.root)}"
    return f"{whole}: {parts}" if parts else whole


def _made(result: Result, history: DebtHistory) -> str:
    where = f" at commit {history.commit}" if history.commit else ""
    changes = ", with uncommitted changes" if history.has_changes else ""
    scanned = count(result.files, "file")
    return f"Made on {_date(time.time())}{where}{changes}. sdscan {VERSION} scanned {scanned}."


def _notes(result: Result) -> Iterator[str]:
    if gone := sum(each.now is None for each in result.fixed):
        yield (
            f"The baseline still lists {count(gone, 'finding')} that the scan no longer reports. "
            "Run `sdscan baseline prune`."
        )
    yield from not_judged(result)


def _all_findings(result: Result) -> Iterator[tuple[Finding, str, str]]:
    """Each with its status and what to say of it."""
    for judged in result.findings:
        yield judged.finding, judged.status, _message(judged)
    yield from ((each.finding, "silenced", each.finding.message) for each in result.silenced)


def _message(judged: Judged) -> str:
    finding, status, accepted = judged
    if status == WORSE and finding.weight is not None:
        amount = f"its code is {finding.weight} statements or rows"
        return f"{finding.message}; {amount}, and the baseline allows {accepted}"
    return finding.message if status == KNOWN else explained(judged)


def _excerpt(line: str, finding: Finding) -> list[str]:
    """The source line before, in and after the finding."""
    start = finding.column - 1
    first, last = max(start - _BEFORE, 0), start + _WIDTH
    end = min(finding.end_column - 1 if finding.end_line == finding.line else len(line), last)
    before, after = line[first:start].lstrip(), line[end:last]
    parts = (
        _CUT + before if line[:first].strip() else before,
        line[start:end],
        after + _CUT if line[last:].strip() else after,
    )
    return [printable(part.replace("\t", " ")) for part in parts]
