"""The gate: scan a project and hold the findings against its baseline."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from itertools import repeat

from sdscan.baseline.compare import Account, compare
from sdscan.baseline.entry import KNOWN, Baseline, Entry, Slot
from sdscan.baseline.file_format import parse
from sdscan.engine.cache import Cache
from sdscan.engine.result import Fixed, Judged, Result, RuleResult
from sdscan.engine.scan import Scan
from sdscan.engine.store import Progress, Store
from sdscan.errors import ScanError
from sdscan.files import digest
from sdscan.files.git import prefix_in_repository
from sdscan.findings import ENGINE_RULES, SUPPRESSION, Finding, Key, in_order
from sdscan.setup.plan import Plan
from sdscan.setup.request import Request
from sdscan.setup.selection import selectors
from sdscan.setup.workspace import Workspace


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
            cache = Cache(workspace.root, enabled=not request.no_cache)
            if baseline is None:
                baseline = {} if request.no_baseline else _read_once(workspace, cache)
            self.baseline = baseline
            self.plan = Plan(workspace, selectors(request.select))
            self._asked = {given: self._locate(given) for given in request.paths}
            self._prefixes = tuple(f"{path}/" if path else "" for path in self._asked.values())
            store = Store(self.plan, cache, request.jobs, progress)
            # Names resolve, and debt moves, across the whole project.
            stands_alone = not baseline and not any(
                rule.overrides("check_project") for rule in self.plan.rules.values()
            )
            only = self.asks_for if request.paths and stands_alone else None
            self.scan = Scan(self.plan, store, only)
        scan = self.scan
        self.comparison = compare(baseline, scan.findings, scan.judged, scan.evidence)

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
        path, name, scope = key
        if not self.scan.judged(key):
            return True
        if name == SUPPRESSION and slot[0] in self.workspace.recipes:
            return slot[0] not in self.plan.rules and path in self.workspace.tree.files
        # A raised limit hides a finding without paying it.
        limit = getattr(self.plan.rules.get(name), "max", None)
        hidden = isinstance(limit, int) and slot[1] is not None and slot[1] <= limit
        return hidden and self.scan.evidence.fingerprint(path, scope) is not None

    def result(self) -> Result:
        findings, accounts = self.comparison
        exact = (found for key, found in findings.items() if key not in accounts)
        known = [f for found in exact if self.asks_for(found[0].file) for f in found]
        accounts = {key: account for key, account in accounts.items() if self.asks_for(key[0])}
        regressions = []
        for key, account in accounts.items():
            for judged in _judge(account, findings.get(key, [])):
                if judged.status == KNOWN:
                    known.append(judged.finding)
                else:
                    regressions.append(judged)
        regressions.sort(key=lambda judged: in_order(judged.finding))
        scanned = [path for path in self.scan.needs if self.asks_for(path)]
        return Result(
            root=self.workspace.root,
            prefix=prefix_in_repository(self.workspace.root),
            files=len(scanned),
            regressions=regressions,
            known=known,
            fixed=[paid for key in sorted(accounts) for paid in self._fixed(key, accounts[key])],
            moved=sum(
                bool(account.sources) or account.origin not in (key, None)
                for key, account in accounts.items()
            ),
            rules=list(self._rule_results(regressions, Counter(f[6] for f in known), len(scanned))),
            errors=[message for _, message in self.scan.errors],
            strict=self.request.strict,
            has_baseline=bool(self.baseline),
            selection=list(self.plan.chosen),
            skipped=[
                given
                for given, path in self._asked.items()
                if path and path not in self.scan.needs
                if not any(file.startswith(f"{path}/") for file in scanned)
            ],
            line_of=self.scan.evidence.line,
        )

    def _fixed(self, key: Key, account: Account) -> Iterator[Fixed]:
        for slot, status, spent in zip(account.slots, account.statuses, account.spent, strict=True):
            if status == KNOWN and spent and spent != slot:
                yield Fixed(*key, *spent, slot[1])
        yield from (Fixed(*key, *slot) for slot in account.unspent if not self.keeps(key, slot))

    def _rule_results(
        self, regressions: list[Judged], known: Counter[str], scanned: int
    ) -> Iterator[RuleResult]:
        failing = Counter(judged.finding.rule for judged in regressions)
        crashed = {task for task, _ in self.scan.errors}
        all_sound = crashed <= self.plan.rules.keys()
        for name, rule in sorted(self.plan.rules.items()):
            covered = self.plan.counted(name)
            files = sum(sum(map(self.asks_for, f)) if self._prefixes else len(f) for f in covered)
            counts = (files, failing[name], known[name], all_sound and name not in crashed)
            yield RuleResult(name, *counts, rule.summary(), rule.fix, rule.reason, rule.why())
        for name, (summary, fix) in ENGINE_RULES.items():
            if failing[name] or known[name] or not self.plan.rules:
                counts = (scanned, failing[name], known[name], all_sound)
                yield RuleResult(name, *counts, summary, fix, "", summary)


def _judge(account: Account, findings: list[Finding]) -> Iterator[Judged]:
    paid_for = Counter(slot[0] for slot in account.spent if slot)
    for finding, status, spent in zip(findings, account.statuses, account.spent, strict=True):
        accepted = spent[1] if spent else paid_for[finding.subject] or None
        yield Judged(finding, status, accepted)


def check(
    root: str | os.PathLike[str] = ".",
    *,
    paths: Sequence[str] = (),
    select: Sequence[str] = (),
    baseline: bool = True,
    cache: bool = True,
    jobs: int = 0,
    tracked: bool = False,
    staged: bool = False,
    strict: bool = False,
) -> Result:
    """Run the gate on the project at or above `root`, to which `paths` are relative.

    It raises nothing for bad input: the verdict is then `error`, and `errors` says why.
    """
    start = os.fspath(root)
    paths, select = ([each] if isinstance(each, str) else each for each in (paths, select))
    located = [os.path.join(start, path) for path in paths]
    request = Request(located, select, None, not baseline, not cache, jobs, tracked, staged, strict)
    try:
        if not os.path.isdir(start):
            raise ScanError(f"{start} is not a folder")
        with request.open(start) as workspace:
            return Gate(workspace, request).result()
    except ScanError as error:
        return Result(errors=[str(error)])
