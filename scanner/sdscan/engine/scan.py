"""One scan: the file stage, the project stage, then suppressions."""

from __future__ import annotations

from collections.abc import Callable
from itertools import repeat
from typing import Any

from sdscan.config.plan import ALWAYS_READ, Plan
from sdscan.engine.directives import Directive
from sdscan.engine.evidence import Evidence
from sdscan.engine.project_stage import ProjectStage
from sdscan.engine.store import Store
from sdscan.engine.suppressions import Suppressions
from sdscan.model.findings import ENGINE_RULES, UNREADABLE, Finding, Key
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.rule import Rule
from sdscan.semantic.project import READ, SUMMARY


class Scan:
    def __init__(self, plan: Plan, store: Store, only: Callable[[str], bool] | None = None) -> None:
        self.plan = plan
        self.store = store
        self.evidence = Evidence(plan.workspace.tree, self.store)
        self.needs = self._needs()
        if only:
            self.needs = {path: tasks for path, tasks in self.needs.items() if only(path)}
        project_stage = ProjectStage(plan, store, self._reports)
        try:
            store.scan(self.needs)
            found = self._file_findings() + project_stage.findings()
        finally:
            self.store.save()
        findings: list[Finding] = list(map(tuple.__new__, repeat(Finding), found))
        self.errors = store.errors
        self.passed_over = project_stage.passed_over
        # For each file with unread code, whether that is all of it.
        self.unread = {f.file: f.is_whole_file for f in findings if f[6] == UNREADABLE}
        self.unread |= dict.fromkeys(store.failed, True)
        self.findings = self._suppress(findings, whole=not only)

    def _needs(self) -> dict[str, int]:
        """For each file to scan, the bits of its tasks."""
        bits, rules = self.store.bits, self.plan.rules
        needs: dict[str, int] = {}
        for files, names in self.plan.groups:
            language = language_of(files[0]) if files else ""
            tasks = bits[READ] + sum(bits[name] for name in names)
            # The project stage would get a summary anyway, but by parsing the file again.
            askers = rules.values() if language in SCRIPTS else map(rules.__getitem__, names)
            if language in ALWAYS_READ and any(
                rule.overrides("collect") and language in rule.languages for rule in askers
            ):
                tasks |= bits[SUMMARY]
            for path in files:
                needs[path] = needs.get(path, 0) | tasks
        return needs

    def _file_findings(self) -> list[tuple[Any, ...]]:
        bits = self.store.bits | {UNREADABLE: self.store.bits[READ]}
        records = self.store.records
        return [
            found
            for path, tasks in self.needs.items()
            for found in records[path][3]
            if tasks & bits[found[6]]
        ]

    def _reports(self, rule: Rule, path: str) -> bool:
        """Whether `rule` may report in `path`, which need not be a file that it reads."""
        if self.needs.get(path, 0) & self.store.bits[rule.id]:
            return True
        return path not in self.plan.workspace.config.settings.exclude and bool(
            Rule.among(rule, [path])
        )

    def _suppress(self, findings: list[Finding], *, whole: bool) -> list[Finding]:
        workspace, records = self.plan.workspace, self.store.records
        directives = {
            path: [Directive._make(found) for found in records[path][5]]
            for path in self.needs
            if records[path][5]
        }
        suppressions = Suppressions(directives, workspace.config)
        findings = suppressions.filter(findings, self.evidence.line)
        ran = self.plan.rules.keys() - {task for task, _ in self.errors}
        if len(self.plan.reported) < len(self.plan.rules):
            findings = [f for f in findings if f.rule in (*self.plan.reported, UNREADABLE)]
        findings += suppressions.comment_faults(workspace.recipes, ran, self.unread)
        findings += suppressions.idle_exemptions(ran if whole else ())
        return findings

    def looked_at(self, key: Key) -> bool:
        """Whether this scan went over the code at `key`, or saw that it is gone."""
        path, name, _ = key
        rule, tree = self.plan.rules.get(name), self.plan.workspace.tree
        if self.errors or not (name in self.plan.reported or name in ENGINE_RULES):
            return False
        if path not in tree.files:
            return not tree.has_exactly(path)
        if rule is None:
            return path in self.needs or path == self.plan.workspace.config.file
        if rule.overrides("check_project"):
            covered = self._reports(rule, path) and path not in self.passed_over[name]
        else:
            covered = bool(self.needs.get(path, 0) & self.store.bits[name])
        return covered and not self.unread.get(path)
