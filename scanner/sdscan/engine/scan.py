"""One scan: the file stage, the project stage, then suppressions."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from sdscan.engine.directives import Directive
from sdscan.engine.evidence import Evidence
from sdscan.engine.file_stage import as_finding, checked
from sdscan.engine.store import Progress, Store
from sdscan.engine.suppressions import Suppressions
from sdscan.errors import ScanError, describe
from sdscan.findings import ENGINE_RULES, SUPPRESSION, UNREADABLE, Finding, Key
from sdscan.languages import language_of
from sdscan.languages.model import Place
from sdscan.project import READ, SUMMARY, Project
from sdscan.rule import Rule
from sdscan.setup.plan import ALWAYS_READ, Plan
from sdscan.setup.plugins import is_built_in


class Scan:
    def __init__(
        self,
        plan: Plan,
        *,
        only: Callable[[str], bool] | None = None,
        cache: bool = True,
        jobs: int = 0,
        progress: Progress | None = None,
    ) -> None:
        self.plan = plan
        self.store = Store(plan, cache=cache, jobs=jobs, progress=progress)
        self.evidence = Evidence(plan.workspace.tree, self.store)
        self.needs = self._needs()
        if only:
            self.needs = {path: tasks for path, tasks in self.needs.items() if only(path)}
        try:
            self.store.ensure(self.needs)
            findings = self._file_findings() + self._project_findings()
        finally:
            self.store.save()
        self.errors = self.store.errors
        self.unread = {f.file for f in findings if f.rule == UNREADABLE} | self.store.failed
        self.findings = self._suppress(findings, whole=not only)

    def _needs(self) -> dict[str, int]:
        """For each file to scan, the bits of its tasks."""
        bits, rules = self.store.bits, self.plan.rules
        needs: dict[str, int] = {}
        for files, names in self.plan.groups:
            language = language_of(files[0]) if files else ""
            tasks = bits[READ] + sum(bits[name] for name in names)
            # The project stage would get a summary anyway, but by parsing the file again.
            if language in ALWAYS_READ and any(
                rule.overrides("collect") and language in rule.languages for rule in rules.values()
            ):
                tasks |= bits[SUMMARY]
            for path in files:
                needs[path] = needs.get(path, 0) | tasks
        return needs

    def _file_findings(self) -> list[Finding]:
        bits = self.store.bits | {UNREADABLE: self.store.bits[READ]}
        records = self.store.records
        return [
            tuple.__new__(Finding, found)
            for path, tasks in self.needs.items()
            for found in records[path][3]
            if tasks & bits[found[6]]
        ]

    def _project_findings(self) -> list[Finding]:
        rules = [rule for rule in self.plan.rules.values() if rule.overrides("check_project")]
        if not rules:
            return []
        project = Project(
            self.plan.workspace.tree, self.plan.by_language, self.plan.covered, self.store
        )
        findings = []
        for rule in rules:
            try:
                with nullcontext() if is_built_in(type(rule)) else self._watchdog(rule):
                    for report in rule.check_project(project) or ():
                        if not isinstance(at := checked(report).at, Place):
                            raise ScanError("`check_project` must report at a `Place`")
                        if self._reports(rule, at.file):
                            findings.append(Finding._make(as_finding(rule.id, report, at)))
            except ScanError as error:
                self.store.errors.append((rule.id, f"{self.plan.recipes[rule.id].where}: {error}"))
            except (Exception, SystemExit) as error:
                self.store.errors.append((rule.id, f"{rule.id} crashed: {describe(error)}"))
        return findings

    def _reports(self, rule: Rule, path: str) -> bool:
        """Whether `rule` may report in `path`, which need not be a file that it reads."""
        if self.needs.get(path, 0) & self.store.bits[rule.id]:
            return True
        return path not in self.plan.workspace.config.settings.exclude and Rule.covers(rule, path)

    @contextmanager
    def _watchdog(self, rule: Rule) -> Iterator[None]:
        """A plugin's project stage runs in this process, so the only way to stop it is to leave."""
        from threading import Timer

        seconds = self.plan.workspace.config.settings.timeout * (1 + len(self.needs) // 1000)

        def give_up() -> None:
            print(f"error: {rule.id} hung for over {seconds} seconds", file=sys.stderr, flush=True)
            os._exit(2)

        timer = Timer(seconds, give_up)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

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
