"""One scan: the file stage, the project stage, then suppressions."""

from __future__ import annotations

from collections.abc import Callable
from itertools import repeat
from typing import Any

from sdscan.engine.directives import Directive
from sdscan.engine.evidence import Evidence
from sdscan.engine.project_stage import ProjectStage
from sdscan.engine.store import Store
from sdscan.engine.suppressions import Suppressions
from sdscan.findings import ENGINE_RULES, SUPPRESSION, UNREADABLE, Finding, Key
from sdscan.languages import SCRIPTS, language_of
from sdscan.project import READ, SUMMARY
from sdscan.rule import Rule
from sdscan.setup.plan import ALWAYS_READ, Plan


class Scan:
    def __init__(self, plan: Plan, store: Store, only: Callable[[str], bool] | None = None) -> None:
        self.plan = plan
        self.store = store
        self.evidence = Evidence(plan.workspace.tree, self.store)
        self.needs = self._needs()
        if only:
            self.needs = {path: tasks for path, tasks in self.needs.items() if only(path)}
        try:
            self.store.scan(self.needs)
            found = self._file_findings() + ProjectStage(plan, self.store, self._reports).findings()
        finally:
            self.store.save()
        findings: list[Finding] = list(map(tuple.__new__, repeat(Finding), found))
        self.errors = self.store.errors
        self.unread = {f[0] for f in found if f[6] == UNREADABLE} | self.store.failed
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
        findings += suppressions.comment_faults(workspace.recipes, ran, self.unread)
        findings += suppressions.idle_exemptions(ran if whole else ())
        return findings

    def judged(self, key: Key) -> bool:
        """Whether this scan would have found the debt at `key` if it were still there."""
        path, name, _ = key
        rule, tree = self.plan.rules.get(name), self.plan.workspace.tree
        if self.errors or not (rule or name in ENGINE_RULES):
            return False
        if name == SUPPRESSION and self.plan.chosen:
            return False
        if path in self.needs and not (rule and rule.overrides("check_project")):
            ran = not rule or self.needs[path] & self.store.bits[name]
            return bool(ran) and (name == UNREADABLE or path not in self.unread)
        if path in tree.files:
            if rule is None:
                return path == self.plan.workspace.config.file
            in_reach = rule.overrides("check_project") and self._reports(rule, path)
            return in_reach and path not in self.unread
        return not tree.has_exactly(path)
