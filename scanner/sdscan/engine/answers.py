"""Answers what rules ask of the disk, beyond the listing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from sdscan.engine.cache import Memo
from sdscan.engine.codec.records import pack_texts, unpack_texts
from sdscan.engine.workspace import Workspace
from sdscan.files.reading import gap_at
from sdscan.model.paths import folders_of
from sdscan.model.runs import Question

_IGNORED = Memo("ignored", pack_texts, unpack_texts)  # each path that was asked for; empty if not


class Answers:
    def __init__(self, workspace: Workspace) -> None:
        self._files = workspace.files
        self._cache = workspace.cache
        self._given: dict[Question, list[str]] = {}

    def to(self, question: Question) -> list[str]:
        if question not in self._given:
            self._given[question] = self._work_out(question)
        return self._given[question]

    def _work_out(self, question: Question) -> list[str]:
        if question.kind == "unseen":
            return sorted(self._unseen(question.paths))
        below = (self._files.with_ignored(folder, question.suffixes) for folder in question.paths)
        return [path for paths in below for path in paths]

    def _unseen(self, paths: Sequence[str]) -> set[str]:
        """Those of `paths` of which the listing can say nothing: ignored, linked or in a gap."""
        in_sight = [path for path in paths if not self._is_out_of_sight(path)]
        return set(paths).difference(in_sight) | self._ignored(in_sight)

    def _is_out_of_sight(self, path: str) -> bool:
        listed = self._files.listing.paths
        is_below_link = any(folder.removesuffix("/") in listed for folder in folders_of(path))
        return is_below_link or bool(gap_at(self._files, path))

    def _ignored(self, paths: Sequence[str]) -> set[str]:
        if not (paths and self._stamp):
            return self._files.ignored(paths)
        known = self._cache.recall(_IGNORED, self._stamp) or {}
        if new := [path for path in paths if path not in known]:
            known = known | dict.fromkeys(new, "") | dict.fromkeys(self._files.ignored(new), "yes")
            self._cache.remember(_IGNORED, self._stamp, known)
        return set(filter(known.get, paths))

    @cached_property
    def _stamp(self) -> str:
        return self._files.ignoring_stamp()
