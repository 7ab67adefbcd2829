"""What has changed since the project stage was remembered, and which rules that concerns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from sdscan.config.plan import Plan
from sdscan.config.traits import Traits
from sdscan.engine.codec.facts import have_only_moved
from sdscan.engine.codec.ids import id_in
from sdscan.engine.records import Records
from sdscan.model.facts import IDENTITY, PATHS, stored_as
from sdscan.model.kinds import language_of
from sdscan.model.records import FactsId, PackedIds
from sdscan.model.runs import ANY, CHECKED, FileSet, ProjectMemo, ProjectRun, Sweep


class Changes:
    def __init__(self, plan: Plan, records: Records, memo: ProjectMemo) -> None:
        self._plan = plan
        self._records = records
        self._memo = memo
        self._listed = listed = plan.files.listing.paths
        self._words = cache(self._changed_words)

        self._paths, self._gone = memo.paths, set[str]()
        if memo.paths != list(listed):
            self._gone = set(memo.paths).difference(listed)
            self._paths = list(dict.fromkeys([*memo.paths, *listed]))
        self._come_or_gone = (self._gone ^ memo.gone).union(self._paths[len(memo.paths) :])
        self._seen = self._touched()
        self._changed = sorted(self._come_or_gone.union(self._seen))

    def _touched(self) -> dict[str, PackedIds]:
        """The files whose facts are others now, each with the ids that it had."""
        current, paths = self._records.current, self._memo.paths
        states = zip(paths, self._memo.seen, *current.columns(paths, "facts"), strict=True)
        suspects = {path: then for path, then, now in states if then != now and then}
        self._records.ensure(dict.fromkeys(suspects.keys() - self._gone, frozenset()))
        return {p: ids for p, ids in suspects.items() if p in self._gone or current[p].facts != ids}

    def __len__(self) -> int:
        return len(self._changed)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return dict(zip(self._paths, range(len(self._paths)), strict=True))

    def as_set(self, paths: Iterable[str]) -> FileSet:
        digits = bytearray(b"0" * (len(self._paths) + 1))
        for position in map(self._positions.__getitem__, paths):
            digits[-1 - position] = ord("1")
        return int(digits, 2)

    def memo_of(self, runs: dict[str, ProjectRun]) -> ProjectMemo:
        [seen] = self._records.current.columns(self._paths, "facts")
        return ProjectMemo(runs, self._paths, seen, self._gone)

    def concerning(self, rule: Traits, run: ProjectRun) -> Iterator[tuple[str, str]]:
        """Each file that has changed so that it matters, after the name of the facts that did."""
        for path in self._come_or_gone:
            if language_of(path) in rule.judges_alone and self._plan.would_check(rule, path):
                yield rule.id, path
            if run.looked_up(PATHS, [path.casefold()]) or self._was_read(rule, run, PATHS, path):
                yield PATHS, path
        for name in {*run.reads, *(sweep.facts for sweep in run.sweeps)} - {PATHS}:
            read = [path for path in self._changed if self._was_read(rule, run, name, path)]
            ids = self._records.facts_ids(stored_as(name), filter(self._listed.__contains__, read))
            yield from ((name, p) for p in read if self._matters(rule, run, name, p, ids.get(p)))

    def _was_read(self, rule: Traits, run: ProjectRun, name: str, path: str) -> bool:
        return bool(run.reads.get(name, 0) >> self._positions[path] & 1) or any(
            sweep.facts == name and self._is_in(sweep, rule, path) for sweep in run.sweeps
        )

    def _is_in(self, sweep: Sweep, rule: Traits, path: str) -> bool:
        language = language_of(path)
        if sweep.kind == CHECKED:
            is_judged_alone = sweep.facts == PATHS and language in rule.judges_alone
            return not is_judged_alone and self._plan.would_check(rule, path)
        is_of_game = sweep.game in (ANY, self._plan.layout.godot_game(path))
        return is_of_game and sweep.kind in (ANY, language)

    def _matters(
        self, rule: Traits, run: ProjectRun, name: str, path: str, now: FactsId | None
    ) -> bool:
        stored = stored_as(name)
        if now == (old := id_in(self._seen.get(path, b""), stored)):
            return False
        if have_only_moved(old, now):  # that can only move findings
            is_alone = language_of(path) in rule.judges_alone
            return path in run.findings if is_alone else bool(run.findings)
        if name == stored or (words := self._words(stored, path, old, now)) is None:
            return True
        return run.looked_up(path, words) or run.looked_up(stored, words)

    def _changed_words(
        self, name: str, path: str, old: FactsId | None, now: FactsId | None
    ) -> set[str] | None:
        """The names whose look-up gives another answer now; `None` if any may."""
        from sdscan.model.summaries import changed_members, members_of_lone

        before, after = (self._records.facts_by_id(name, each) for each in (old, now))
        if (old and not before) or (now and not after):
            return None
        if name == IDENTITY:
            return {before, after} - {None}
        if path in self._come_or_gone:
            return members_of_lone(before or after)
        changed = changed_members(before, after)
        # A rule that has listed all the nodes of a scene has noted the scene's path.
        return None if changed is None else changed | {path}
