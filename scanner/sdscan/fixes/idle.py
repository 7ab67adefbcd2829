"""Takes out a suppression comment that suppresses nothing."""

from __future__ import annotations

import re

from sdscan.engine.scan import Scan
from sdscan.engine.suppressions import idle_message
from sdscan.languages.source import Source
from sdscan.model.findings import Finding
from sdscan.model.places import Edit, Span

_LIST = re.compile(r"(?<=[\[［【])[^\]］】\n]*")


def without_idle_suppression(scan: Scan, source: Source, at: Span, finding: Finding) -> list[Edit]:
    rule, text = finding.subject, source.text(at)
    is_unjudged = finding.file in scan.passed_over.get(rule, ())
    if finding.message != idle_message(rule) or is_unjudged or not (listed := _LIST.search(text)):
        return []
    if others := [name for name in re.findall(r"[^\s,，、]+", listed[0]) if name != rule]:
        return [Edit(at, text[: listed.start()] + ", ".join(others) + text[listed.end() :])]
    comment = next((each for each in source.comments if each.end_byte == at.end_byte), None)
    # In a comment of another kind, it may hold the sign that closes the comment.
    is_removable = comment == at or (comment and source.text(comment).startswith(("#", "//", ";")))
    return [source.removal(at)] if is_removable else []
