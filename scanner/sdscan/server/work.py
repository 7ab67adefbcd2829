"""What the server asks of a scanner. This runs where the rules are loaded."""

from __future__ import annotations

from sdscan.engine.judgement import judge_quickly
from sdscan.engine.verdict import result_of
from sdscan.engine.workspace import Workspace
from sdscan.model.findings import ENGINE_RULES, Finding
from sdscan.model.kinds import SCRIPTS
from sdscan.model.results import Judged, Result
from sdscan.tuples import NamedTuple


class Remedies(NamedTuple):
    """Of one file."""

    fixable: list[Finding]
    has_more: bool  # any of its findings can be fixed
    suppressible: list[Finding]


def look_at(workspace: Workspace, paths: list[str]) -> Result:
    """That an open file is excluded is no error."""
    judgement = judge_quickly(workspace, paths)
    result, has_failed = result_of(judgement), judgement.scan.failures
    return result if result.files or has_failed else result._replace(errors=())


def remedies(workspace: Workspace, path: str, lines: range) -> Remedies:
    from sdscan.fixes.offers import Offers
    from sdscan.languages.front_ends import open_source

    judgement = judge_quickly(workspace, [path])
    if not (found := result_of(judgement).findings):
        return Remedies([], False, [])
    near = [each for each in found if _touches(each, lines)]
    offers = Offers(workspace, judgement.scan)
    fixable = [offer.finding for offer in offers.to(each.finding for each in near)]
    has_more = bool(fixable) or any(offers.to(each.finding for each in found))
    own = [each.finding for each in near if each.finding.rule not in ENGINE_RULES]
    if not own or (source := open_source(path, workspace.files.read(path))).language not in SCRIPTS:
        return Remedies(fixable, has_more, [])

    def takes_a_comment_above(line: int) -> bool:
        start = source.line_span(line).start_byte
        return not (source.in_string(start - 1) or source.code.endswith(b"\\\n", 0, start))

    return Remedies(fixable, has_more, [each for each in own if takes_a_comment_above(each.line)])


def _touches(judged: Judged, lines: range) -> bool:
    return judged.finding.line < lines.stop and lines.start <= judged.finding.end_line


def mended(workspace: Workspace, path: str, only: Finding | None) -> bytes | None:
    """The file after one fix, or after all of them; `None` if none holds."""
    from sdscan.fixes.trial import mend

    return mend(workspace, lambda each: each == only if only else each.file == path).after.get(path)
