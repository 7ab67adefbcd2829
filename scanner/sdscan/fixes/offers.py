"""Asks the rules how their findings can be mended."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING

from sdscan.engine.project_stage import open_project
from sdscan.engine.scan import Scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, describe
from sdscan.model.findings import SUPPRESSION, Finding, in_order
from sdscan.model.places import Edit, Span
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from sdscan.languages.source import Source


class Offer(NamedTuple):
    finding: Finding
    edits: tuple[Edit, ...]  # in its file's text


def _may_have_offer(scan: Scan, finding: Finding) -> bool:
    """Whether it is worth opening the finding's file to ask."""
    rule = scan.plan.rules.get(finding.rule)
    is_attached = finding.edits or finding.replacement is not None
    return bool(is_attached or (rule.overrides("mend") if rule else finding.rule == SUPPRESSION))


class Offers:
    def __init__(self, workspace: Workspace, scan: Scan) -> None:
        self._workspace = workspace
        self._scan = scan
        self._project = cache(lambda: open_project(workspace, scan.plan))

    def to(self, findings: Iterable[Finding]) -> Iterator[Offer]:
        """In order. Code that could not be read whole is never edited."""
        wanted = (each for each in findings if _may_have_offer(self._scan, each))
        for path, found in groupby(sorted(wanted, key=in_order), key=attrgetter("file")):
            sources = [] if path in self._scan.unread else self._project().sources(path)
            for finding in found if sources else ():
                if edits := self._edits(sources, finding):
                    yield Offer(finding, edits)

    def count(self, findings: Sequence[Finding], most: int | None) -> int:
        """How many have one, up to `most`. Edits that come with a finding are taken on trust."""
        unread = self._scan.unread
        attached = sum(bool(each.edits) and each.file not in unread for each in findings)
        others = self.to(each for each in findings if not each.edits)
        return sum(1 for _ in islice(chain(range(attached), others), most))

    def _edits(self, sources: Sequence[Source], finding: Finding) -> tuple[Edit, ...]:
        host = sources[-1]
        at = host.span_of(finding.place)
        if finding.edits:
            return _sound(
                host, [Edit(Span(*where), text) for *where, text in finding.edits], finding
            )
        source = next(each for each in sources if each.holds(at))
        offered = self._ask(source, source.from_file(at), finding)
        return _sound(host, map(source.edit_in_file, offered), finding)

    def _ask(self, source: Source, at: Span, finding: Finding) -> list[Edit]:
        workspace, scan = self._workspace, self._scan
        if finding.rule == SUPPRESSION:
            from sdscan.fixes.idle import without_idle_suppression

            return without_idle_suppression(scan, source, at, finding)
        with workspace.oversight.guard(finding.rule + " {}", workspace.config.settings.timeout):
            try:
                rule = scan.plan.load(finding.rule)
                return list(rule.mend(self._project(), source, at, finding) or ())
            except (Exception, SystemExit) as error:
                message = f"{finding.rule} crashed while mending {finding.file}: {describe(error)}"
                raise ScanError(message) from error


def _sound(host: Source, edits: Iterable[Edit], finding: Finding) -> tuple[Edit, ...]:
    """Less those that change nothing."""
    ordered, done = sorted(edits), 0
    for (start, end), _ in ordered:
        if not done <= start <= end <= len(host.data):
            raise ScanError(f"{finding.rule} gave edits that overlap, or that leave {finding.file}")
        done = end
    return tuple(each for each in ordered if host.text(each.at) != each.text)


def side_by_side(offers: Iterable[Offer]) -> list[Offer]:
    """Those of one file that can be made at once. Several findings may share one fix."""
    chosen, taken, shared = [], set[int](), set[tuple[Edit, ...]]()
    for offer in offers:
        touched = {n for (start, end), _ in offer.edits for n in range(start, max(end, start + 1))}
        if offer.edits not in shared and taken.isdisjoint(touched):
            chosen.append(offer)
            shared.add(offer.edits)
            taken |= touched
    return chosen
