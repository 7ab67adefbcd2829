"""The gate: scan a project and hold the findings against its baseline."""

from __future__ import annotations

import os
import sys
from contextlib import redirect_stdout
from functools import cached_property
from itertools import repeat

from sdscan.baseline.compare import compare
from sdscan.baseline.entry import Baseline, Entry, Slot
from sdscan.baseline.file_format import parse
from sdscan.config.plan import Plan
from sdscan.config.request import Request
from sdscan.config.selection import selectors
from sdscan.config.workspace import Workspace
from sdscan.engine.cache import Cache
from sdscan.engine.scan import Scan
from sdscan.engine.store import Progress, Store
from sdscan.errors import ScanError
from sdscan.files.disk import digest
from sdscan.model.findings import SUPPRESSION, UNREADABLE, Key


def read_baseline(workspace: Workspace) -> Baseline:
    tree, path = workspace.tree, workspace.config.baseline
    return parse(tree.text(path), path) if tree.has(path) else {}


def _read_once(workspace: Workspace, cache: Cache) -> Baseline:
    """As `read_baseline`, but parsed only when its text has changed."""
    tree, path = workspace.tree, workspace.config.baseline
    if not (text := tree.text(path) if tree.has(path) else ""):
        return {}
    if stored := cache.recall("baseline", key := digest(text.encode())):
        return dict(zip(stored[0], map(tuple.__new__, repeat(Entry), stored[1]), strict=True))
    baseline = parse(text, path)
    cache.remember("baseline", key, (list(baseline), list(map(tuple, baseline.values()))))
    return baseline


class Gate:
    def __init__(
        self,
        workspace: Workspace,
        request: Request,
        baseline: Baseline | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.request = request
        self.workspace = workspace
        with redirect_stdout(sys.stderr):  # what a plugin prints must not end up in a report
            # Until the plan, nothing needs the list of files, which git is still making.
            workspace.recipes  # noqa: B018
            cache = Cache(workspace, enabled=not request.no_cache)
            if baseline is None:
                baseline = {} if request.no_baseline else _read_once(workspace, cache)
            self.baseline = baseline
            self.plan = Plan(workspace, selectors(request.select))
            self.asked = {given: self._locate(given) for given in request.paths}
            self._prefixes = tuple(f"{path}/" if path else "" for path in self.asked.values())
            store = Store(self.plan, cache, request.jobs, progress)
            # Names resolve, and debt moves, across the whole project.
            stands_alone = not baseline and not any(
                rule.overrides("check_project") for rule in self.plan.rules.values()
            )
            only = self.asks_for if request.paths and stands_alone else None
            self.scan = Scan(self.plan, store, only)
        scan = self.scan
        self.comparison = compare(baseline, scan.findings, scan.looked_at, scan.evidence)

    def _locate(self, given: str) -> str:
        path, files = self.workspace.relative(given), self.workspace.tree.files
        if path not in files and path and not any(file.startswith(f"{path}/") for file in files):
            if not os.path.lexists(given):
                raise ScanError(f"{given} does not exist")
            # On Windows and macOS a path opens in any letter case, and must select the same files.
            folded = f"{path}/".casefold()
            spelled = (f[: len(path)] for f in files if f"{f}/".casefold().startswith(folded))
            return next(spelled, path)
        return path

    def asks_for(self, path: str) -> bool:
        return not self._prefixes or f"{path}/".startswith(self._prefixes)

    def keeps(self, key: Key, slot: Slot) -> bool:
        """Whether accepted debt that was not found may still be there."""
        path, name, _ = key
        rule, files = self.plan.rules.get(name), self.workspace.tree.files
        if not self.scan.looked_at(key) or (path in self.scan.unread and name != UNREADABLE):
            return True
        # What cannot be seen may be where a file went, or what a name refers to.
        if self._has_blind_spot and (
            path not in files or (rule and rule.overrides("check_project"))
        ):
            return True
        if name == SUPPRESSION:
            suppressed = slot[0].partition(" ")[0]
            is_off = suppressed in self.workspace.recipes and suppressed not in self.plan.rules
            return is_off and path in files
        # A raised limit hides a finding without paying it.
        limit = getattr(rule, "max", None)
        return isinstance(limit, int) and slot[1] is not None and slot[1] <= limit

    @cached_property
    def _has_blind_spot(self) -> bool:
        newly_unread = ((path, UNREADABLE, "") not in self.baseline for path in self.scan.unread)
        return self.workspace.tree.is_partial or any(newly_unread)
