"""Runs the rules that cross files, and replays a rule's findings while its inputs are unchanged.

A rule sees the project only through `Project`, so its inputs are known: its settings, the list of
files, the facts that it read from each file, and its few questions to the disk.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from sdscan.config.catalogue import is_built_in
from sdscan.config.plan import Plan
from sdscan.engine.cache import Memo
from sdscan.engine.codec.records import pack_memo, unpack_memo
from sdscan.engine.records import Records
from sdscan.engine.reports import as_finding, checked
from sdscan.engine.workspace import Workspace
from sdscan.errors import Lost, ScanError, describe
from sdscan.files.protocol import FileSystem, digest, unseen
from sdscan.model.facts import task_behind
from sdscan.model.findings import Finding
from sdscan.model.places import Place
from sdscan.model.records import Failure, ProjectMemo, ProjectRun, Question
from sdscan.rule import AnyRule
from sdscan.semantic.index import Index
from sdscan.semantic.layout import Layout

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

_MEMO = Memo("project", pack_memo, unpack_memo)
_FILES_PER_TIMEOUT = 5000


class _Witness:
    """Stands between one rule and the project, and notes what is asked."""

    def __init__(self, files: FileSystem, records: Records) -> None:
        self._files = files
        self._records = records
        self.reads: dict[str, set[str]] = {}
        self.answers: dict[Question, Sequence[str]] = {}
        self.unjudged: dict[str, str] = {}

    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]:
        paths = [path for path in paths if path in self._files.listing.paths]
        self.reads.setdefault(name, set()).update(paths)
        return self._records.facts(name, paths)

    def ask(self, question: Question) -> Sequence[str]:
        if question not in self.answers:
            self.answers[question] = _answer(self._files, question)
        return self.answers[question]

    def pass_over(self, paths: Iterable[str], cause: str) -> None:
        self.unjudged.update(dict.fromkeys(paths, cause))


def _answer(files: FileSystem, question: Question) -> list[str]:
    if question.kind == "unseen":
        return sorted(unseen(files, question.paths))
    return [p for folder in question.paths for p in files.with_ignored(folder, question.suffixes)]


class ProjectStage:
    def __init__(self, workspace: Workspace, plan: Plan, records: Records) -> None:
        self._workspace = workspace
        self._plan = plan
        self._records = records
        self._files = workspace.files

    def run(self) -> dict[str, ProjectRun]:
        rules = [rule for rule in self._plan.rules.values() if rule.overrides("check_project")]
        if not rules:
            return {}
        cache, key = self._workspace.cache, self._key()
        runs = self._still_true(cache.recall(_MEMO, key) or ProjectMemo({}, {}))
        stale = [rule for rule in rules if rule.id not in runs]
        layout = Layout(self._files.listing.paths, self._plan.by_language)
        runs |= {rule.id: self._run_rule(rule, layout) for rule in stale}
        if not self._records.failures and any(is_built_in(type(rule)) for rule in stale):
            cache.remember(_MEMO, key, self._memo(runs))
        return {rule.id: runs[rule.id] for rule in rules}

    def _key(self) -> str:
        """What every rule depends on: which files there are, and which are the set-up's."""
        config, listing = self._workspace.config, self._files.listing
        set_up = (config.file, config.baseline, config.plugins, config.settings.exclude.patterns)
        parts = [ascii((set_up, listing.gaps)), *listing.paths]
        return digest("\0".join(parts).encode(errors="surrogatepass"))

    def _memo(self, runs: dict[str, ProjectRun]) -> ProjectMemo:
        # A plugin may look at the disk by itself, which cannot be noted.
        kept = {name: run for name, run in runs.items() if name not in self._plan.plugin_rules}
        read = _all_reads(kept.values())
        return ProjectMemo(kept, {name: self._records.facts_ids(name, read[name]) for name in read})

    def _still_true(self, memo: ProjectMemo) -> dict[str, ProjectRun]:
        keys = self._plan.task_keys
        runs = {
            rule: run
            for rule, run in memo.runs.items()
            if run.key == keys.get(rule) and all(task_behind(name) in keys for name in run.reads)
        }
        changed = {
            name: {path for path, _ in self._records.facts_ids(name, paths).items() - seen.items()}
            for name, paths in _all_reads(runs.values()).items()
            for seen in [memo.seen[name]]
        }
        return {
            rule: run
            for rule, run in runs.items()
            if all(paths.isdisjoint(changed[name]) for name, paths in run.reads.items())
            and all(self._would_answer(asked, was) for asked, was in run.answers.items())
        }

    def _would_answer(self, question: Question, answer: Sequence[str]) -> bool:
        return _answer(self._files, question) == answer

    def _run_rule(self, rule: AnyRule, layout: Layout) -> ProjectRun:
        """Each rule has a project of its own, or it would use what another read without asking."""
        from sdscan.semantic.project import Project

        witness = _Witness(self._files, self._records)
        project = Project(Index(layout, witness), self._plan.covered)
        findings, failures = [], self._records.failures
        try:
            findings = self._findings(rule, project)
        except Lost as loss:
            failures.append(Failure(rule.id, str(loss)))
        except ScanError as error:
            failures.append(Failure(rule.id, f"{self._plan.recipes[rule.id].where}: {error}"))
        except (Exception, SystemExit) as error:
            failures.append(Failure(rule.id, f"{rule.id} crashed: {describe(error)}"))
        reads = {name: frozenset(paths) for name, paths in witness.reads.items()}
        key = self._plan.task_keys[rule.id]
        return ProjectRun(key, reads, witness.answers, findings, witness.unjudged)

    def _findings(self, rule: AnyRule, project: Project) -> list[Finding]:
        findings = []
        scale = 1 + len(project.files) // _FILES_PER_TIMEOUT
        seconds = self._workspace.config.settings.timeout * scale
        with self._workspace.oversight.guard(rule.id + " {}", seconds):
            for report in rule.check_project(project) or ():
                if not isinstance(at := checked(report).at, Place):
                    raise ScanError("`check_project` must report at a `Place`")
                if self._plan.may_report(rule, at.file):
                    findings.append(as_finding(rule.id, report, at))
        return findings


def _all_reads(runs: Iterable[ProjectRun]) -> dict[str, set[str]]:
    reads: dict[str, set[str]] = {}
    for run in runs:
        for name, paths in run.reads.items():
            reads.setdefault(name, set()).update(paths)
    return reads
