"""Runs the rules that cross files, and replays a rule's findings while its inputs are unchanged.

A rule sees the project only through `Project`, so its inputs are known: its settings, the list of
files, the facts of the tasks that it read, and its few questions to the disk.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any, NamedTuple

from sdscan.config.plan import Plan
from sdscan.config.plugins import is_built_in
from sdscan.engine.file_stage import as_finding, checked
from sdscan.engine.store import Store
from sdscan.errors import ScanError, describe
from sdscan.files.disk import Tree, digest
from sdscan.model.places import Place
from sdscan.rule import Rule
from sdscan.semantic.project import SUMMARY, Project
from sdscan.watchdog import watchdog

_MEMO = "project"


class _Run(NamedTuple):
    key: str
    inputs: dict[str, str]  # a digest of the facts of each task that it read
    questions: list[tuple[str, tuple[Any, ...], Any]]  # a method of the tree, and its answer
    findings: list[tuple[Any, ...]]
    passed_over: set[str]


class _Witness:
    """Stands between the project and its sources, and notes what is asked."""

    def __init__(self, tree: Tree, store: Store) -> None:
        self._tree = tree
        self._store = store
        self.tasks: set[str] = set()
        self.passed_over: set[str] = set()
        self.questions: list[tuple[str, tuple[Any, ...], Any]] = []

    def facts(self, task: str, paths: Iterable[str]) -> dict[str, Any]:
        self.tasks.add(task)
        return self._store.facts(task, paths)

    def ask(self, method: str, *arguments: Any) -> Any:
        answer = getattr(self._tree, method)(*arguments)
        self.questions.append((method, arguments, answer))
        return answer


class ProjectStage:
    def __init__(self, plan: Plan, store: Store, reports: Callable[[Rule, str], bool]) -> None:
        self._plan = plan
        self._store = store
        self._reports = reports
        self._tree = plan.workspace.tree
        self.passed_over: dict[str, set[str]] = {}  # by rule, the files that it could not judge

    def findings(self) -> list[tuple[Any, ...]]:
        rules = [rule for rule in self._plan.rules.values() if rule.overrides("check_project")]
        if not rules:
            return []
        setting = ascii((self._plan.workspace.config.text, sorted(self._plan.rules)))
        key = digest("\0".join([setting, *self._tree.files]).encode(errors="surrogatepass"))
        runs = self._recall(key)
        if stale := [rule for rule in rules if rule.id not in runs]:
            runs |= self._run_all(stale)
            if not self._store.errors and any(is_built_in(type(rule)) for rule in stale):
                self._remember(key, runs)
        self.passed_over = {name: run.passed_over for name, run in runs.items()}
        return [finding for run in runs.values() for finding in run.findings]

    def _recall(self, key: str) -> dict[str, _Run]:
        late, stored = self._store.cache.recall(_MEMO, key) or ({}, {})
        self._store.ensure_late(late)
        now = self._store.fact_digests() if stored else {}
        runs = {name: _Run(*run) for name, run in stored.items()}
        return {name: run for name, run in runs.items() if self._holds(name, run, now)}

    def _remember(self, key: str, runs: dict[str, _Run]) -> None:
        now = self._store.fact_digests()
        stored = {
            name: tuple(run._replace(inputs={task: now[task] for task in run.inputs}))
            for name, run in runs.items()
        }
        self._store.cache.remember(_MEMO, key, (self._store.late, stored))

    def _holds(self, name: str, run: _Run, now: dict[str, str]) -> bool:
        return (
            # A plugin may look at the disk by itself, which cannot be noted.
            is_built_in(type(self._plan.rules[name]))
            and run.key == self._store.keys[name]
            and all(now.get(task, "") == was for task, was in run.inputs.items())
            and all(getattr(self._tree, ask)(*given) == was for ask, given, was in run.questions)
        )

    def _run_all(self, rules: list[Rule]) -> dict[str, _Run]:
        witness = _Witness(self._tree, self._store)
        project = Project(self._tree.files, self._plan.by_language, self._plan.covered, witness)
        runs = {}
        for rule in rules:
            # The project keeps summaries, so a rule may use one without asking for it.
            witness.tasks, witness.questions, witness.passed_over = {SUMMARY}, [], set()
            findings = self._run(rule, project)
            inputs = dict.fromkeys(witness.tasks, "")
            runs[rule.id] = _Run(
                self._store.keys[rule.id], inputs, witness.questions, findings, witness.passed_over
            )
        return runs

    def _run(self, rule: Rule, project: Project) -> list[tuple[Any, ...]]:
        findings = []
        seconds = self._plan.workspace.config.settings.timeout * (1 + len(self._tree.files) // 5000)
        try:
            with nullcontext() if is_built_in(type(rule)) else watchdog(rule.id, seconds):
                for report in rule.check_project(project) or ():
                    if not isinstance(at := checked(report).at, Place):
                        raise ScanError("`check_project` must report at a `Place`")
                    if self._reports(rule, at.file):
                        findings.append(as_finding(rule.id, report, at))
        except ScanError as error:
            self._store.errors.append((rule.id, f"{self._plan.recipes[rule.id].where}: {error}"))
        except (Exception, SystemExit) as error:
            self._store.errors.append((rule.id, f"{rule.id} crashed: {describe(error)}"))
        return findings
