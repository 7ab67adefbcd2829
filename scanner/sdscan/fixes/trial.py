"""Makes fixes in memory, pass after pass, and keeps those that a new scan bears out."""

from __future__ import annotations

import gc
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import groupby
from operator import attrgetter

from sdscan.engine.judgement import Judgement, judge
from sdscan.engine.verdict import result_of
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.overlay import Overlay
from sdscan.files.reading import digest
from sdscan.fixes.offers import Offer, Offers, side_by_side
from sdscan.languages.document import Document
from sdscan.model.findings import Finding, Key, in_order
from sdscan.model.kinds import language_of
from sdscan.tuples import NamedTuple

_MOST_PASSES = 500
_MOST_GROWTH = 1.5
_kind_of = attrgetter("file", "rule", "subject")


class Mended(NamedTuple):
    before: dict[str, bytes]
    after: dict[str, bytes]
    counts: Counter[tuple[str, str, str]]  # of the findings that are gone
    dropped: list[Finding]  # whose fix made something worse
    changed: set[str]  # by someone else, since they were scanned


class _State(NamedTuple):
    contents: Mapping[str, bytes]  # of the files that have changed
    judgement: Judgement  # under the rules that were asked for
    counts: Counter[tuple[str, str, str]]  # by file, rule and subject
    regressions: Counter[tuple[Key, str]]  # under every rule; a size counts as that many


def mend(workspace: Workspace, wanted: Callable[[Finding], bool]) -> Mended:
    return _Trial(workspace, wanted).run()


class _Trial:
    def __init__(self, workspace: Workspace, wanted: Callable[[Finding], bool]) -> None:
        self._workspace = workspace._replace(request=workspace.request._replace(paths=()))
        self._wanted = wanted
        self._before: dict[str, bytes] = {}
        self._changed: set[str] = set()
        self._dropped: dict[object, Finding] = {}
        # To find the fix that does harm, half as many are tried after a failure.
        self._most_fixes: dict[str, int] = {}
        self._most_files: int | None = None
        self._blocks_in_use = sys.getallocatedblocks()

    def run(self) -> Mended:
        first = state = self._scan({})
        open_files: set[str] | None = None
        for _ in range(_MOST_PASSES):
            if not (offers := self._offers(state, open_files)):
                if open_files is None:
                    break
                open_files = None  # a fix may have made one possible in another file
                continue
            state, open_files = self._attempt(state, offers), set(offers)
        else:
            raise ScanError(f"the fixes did not come to an end in {_MOST_PASSES} passes")
        before = {path: self._before[path] for path in state.contents}
        dropped = sorted(self._dropped.values(), key=in_order)
        return Mended(
            before, dict(state.contents), first.counts - state.counts, dropped, self._changed
        )

    def _scan(self, contents: Mapping[str, bytes]) -> _State:
        self._free_memory()
        asked = self._workspace._replace(files=Overlay(self._workspace.files, contents))
        judgements = [judge(asked)]
        if asked.request.select:
            judgements.append(judge(asked._replace(request=asked.request._replace(select=()))))
        regressions = Counter[tuple[Key, str]]()
        for result in map(result_of, judgements):
            if result.errors:
                raise ScanError("\n".join([*result.errors, "no file was changed"]))
            for finding, _, _ in result.regressions:
                regressions[finding.key, finding.subject] += max(finding.slot.size, 1)
        counts = Counter(map(_kind_of, judgements[0].scan.findings))
        return _State(contents, judgements[0], counts, regressions)

    def _free_memory(self) -> None:
        """A command seldom collects, and each scan leaves a project full of cycles."""
        if sys.getallocatedblocks() > self._blocks_in_use * _MOST_GROWTH:
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()

    def _identity(self, state: _State, finding: Finding) -> object:
        return finding.key, finding.subject, state.judgement.scan.evidence.line(finding).strip()

    def _offers(self, state: _State, files: set[str] | None) -> dict[str, list[Offer]]:
        findings = (
            each
            for each in state.judgement.scan.findings
            if (files is None or each.file in files)
            and each.file not in self._changed
            and self._wanted(each)
            and not (self._dropped and self._identity(state, each) in self._dropped)
        )
        offered = Offers(state.judgement.workspace, state.judgement.scan).to(findings)
        by_file = groupby(offered, key=lambda each: each.finding.file)
        return {path: side_by_side(offers) for path, offers in by_file}

    def _attempt(self, state: _State, offers: dict[str, list[Offer]]) -> _State:
        """Each file whose fixes do no harm keeps them. The others try fewer next time."""
        tried = {p: offers[p][: self._most_fixes.get(p)] for p in list(offers)[: self._most_files]}
        contents = {path: self._edited(state, path, tried[path]) for path in tried}
        failed = {path for path in tried if contents[path] is None}
        while kept := {
            path: new for path, new in contents.items() if new is not None and path not in failed
        }:
            trial = self._scan({**state.contents, **kept})
            harmed = {key.file for key, _ in trial.regressions - state.regressions}
            blamed = {p for p in kept if p in harmed or not _has_progressed(state, trial, tried[p])}
            if not (harmed or blamed):
                self._try_fewer(state, failed, tried)
                self._most_fixes |= {p: n * 2 for p, n in self._most_fixes.items() if p in kept}
                return trial
            if not blamed and len(kept) > 1:
                self._most_files = len(kept) // 2
                return state
            failed |= blamed or set(kept)
        self._try_fewer(state, failed, tried)
        return state

    def _edited(self, state: _State, path: str, offers: list[Offer]) -> bytes | None:
        if path not in state.contents:
            self._before[path] = self._workspace.files.read(path)
            record = state.judgement.scan.records.get(path)
            if record and digest(self._before[path]) != record.digest:
                self._changed.add(path)
                return None
        document = Document(state.contents.get(path, self._before[path]), language_of(path))
        try:
            return document.apply(edit for offer in offers for edit in offer.edits)
        except ScanError:  # its encoding cannot hold the new text
            return None

    def _try_fewer(self, state: _State, failed: set[str], tried: dict[str, list[Offer]]) -> None:
        for path in failed - self._changed:
            if len(tried[path]) > 1:
                self._most_fixes[path] = len(tried[path]) // 2
            else:
                [(finding, _)] = tried[path]
                self._dropped[self._identity(state, finding)] = finding
                self._most_fixes[path] = 1  # harmful fixes tend to stand together
                self._most_files = None


def _has_progressed(before: _State, after: _State, offers: list[Offer]) -> bool:
    """A fix that leaves its finding there would be made again at every run."""
    keys = {_kind_of(offer.finding) for offer in offers}
    return all(after.counts[key] < before.counts[key] for key in keys)
