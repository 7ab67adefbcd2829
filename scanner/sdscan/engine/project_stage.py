"""Runs the rules that cross files, and replays a rule's findings while its inputs are unchanged.

A rule sees the project only through `Project`, so its inputs are known: its settings, the list of
files, the facts that it read from each file, and its few questions to the disk.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from sdscan.config.plan import Plan, reads_gdscript_types
from sdscan.engine.cache import Memo
from sdscan.engine.codec.records import pack_memo, unpack_memo
from sdscan.engine.records import Records
from sdscan.engine.reports import as_finding, checked
from sdscan.engine.workspace import Workspace
from sdscan.errors import Lost, ScanError, Unreadable, describe
from sdscan.files.protocol import FileSystem, digest, unseen
from sdscan.model.facts import CONTENT, LINKS, task_behind
from sdscan.model.findings import Finding
from sdscan.model.kinds import language_of
from sdscan.model.places import Place
from sdscan.model.records import Cause, Failure, ProjectMemo, ProjectRun, Question
from sdscan.rule import AnyRule

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

_MEMO = Memo("project", pack_memo, unpack_memo)
_MOST_ANSWERS = 3  # each is asked again at every run
_FILES_PER_TIMEOUT = 5000


class _Witness:
    """Stands between one rule and the project, and notes what is asked."""

    def __init__(
        self, files: FileSystem, records: Records, answer: Callable[[Question], list[str]]
    ) -> None:
        self._answer = answer
        self._files = files
        self._records = records
        self.reads: dict[str, set[str]] = {}
        self.answers: dict[Question, Sequence[str]] = {}
        self.unjudged: dict[str, Cause] = {}

    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]:
        paths = [path for path in paths if path in self._files.listing.paths]
        self.reads.setdefault(name, set()).update(paths)
        return self._records.facts(name, paths)

    def content(self, path: str) -> bytes:
        if path not in self._files.listing.paths:
            raise Unreadable("there is no such file")
        self.reads.setdefault(CONTENT, set()).add(path)
        return self._files.read(path)

    def ask(self, question: Question) -> Sequence[str]:
        self.answers[question] = self._answer(question)
        return self.answers[question]

    def pass_over(self, paths: Iterable[str], cause: Cause) -> None:
        for path in paths:
            known = self.unjudged.get(path)
            self.unjudged[path] = (
                min(known, cause, key=attrgetter("is_partial")) if known else cause
            )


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
        self._answer = cache(partial(_answer, workspace.files))

    def run(self) -> dict[str, ProjectRun]:
        hooks = ("check_project", "verify_project")
        rules = [rule for rule in self._plan.rules.values() if any(map(rule.overrides, hooks))]
        if not rules:
            return {}
        memos, key = self._workspace.cache, self._key()
        memo = self._usable(memos.recall(_MEMO, key) or ProjectMemo({}, {}))
        changes = self._changes(memo)
        runs = {rule.id: self._renewed(rule, memo.runs.get(rule.id), changes) for rule in rules}
        renewed = {name for name, run in runs.items() if run is not memo.runs.get(name)}
        if not self._records.failures and renewed.difference(self._plan.plugin_rules):
            memos.remember(_MEMO, key, self._memo(runs))
        return runs

    def _key(self) -> str:
        """What every rule depends on: which files there are, and which are the set-up's."""
        config, listing = self._workspace.config, self._files.listing
        set_up = (config.file, config.baseline, config.plugins, config.settings.exclude.patterns)
        parts = [ascii((set_up, listing.gaps)), *listing.paths]
        parts += sorted(self._plan.layout.never_loaded)
        return digest("\0".join(parts).encode(errors="surrogatepass"))

    def _memo(self, runs: dict[str, ProjectRun]) -> ProjectMemo:
        # A plugin may look at the disk by itself, which cannot be noted.
        kept = {name: run for name, run in runs.items() if name not in self._plan.plugin_rules}
        read = _all_reads(kept.values())
        return ProjectMemo(kept, {name: self._records.facts_ids(name, read[name]) for name in read})

    def _usable(self, memo: ProjectMemo) -> ProjectMemo:
        """Less the runs whose settings, or whose answers from the disk, are others now."""
        keys = self._plan.task_keys
        runs = {
            rule: run
            for rule, run in memo.runs.items()
            if run.key == keys.get(rule)
            and all(task_behind(name) in keys for name in run.reads)
            and all(self._answer(asked) == was for asked, was in run.answers.items())
        }
        return memo._replace(runs=runs)

    def _changes(self, memo: ProjectMemo) -> dict[str, set[str]]:
        """By the name of the facts, the files in which they are not as they were."""
        changes = {}
        for name, paths in _all_reads(memo.runs.values()).items():
            now, seen = self._records.facts_ids(name, paths), memo.seen[name]
            changes[name] = {path for path in paths if now[path] != seen[path]}
        return changes

    def _renewed(
        self, rule: AnyRule, old: ProjectRun | None, changes: Mapping[str, set[str]]
    ) -> ProjectRun:
        covered = self._plan.covered[rule.id]
        if old is None:
            return self._run_rule(rule, covered)
        stale = {
            name: found for name, paths in old.reads.items() if (found := paths & changes[name])
        }
        if not stale:
            return old
        edited = {path for paths in stale.values() for path in paths}
        is_local = (
            stale.keys() <= {rule.id, LINKS, CONTENT}
            and set(map(language_of, edited)) <= rule.judges_alone
        )
        if not is_local:
            return self._run_rule(rule, covered)
        narrowed = {
            kind: [path for path in each if path in edited] for kind, each in covered.items()
        }
        patched = _patched(old, self._run_rule(rule, narrowed), edited)
        return patched if len(patched.answers) <= _MOST_ANSWERS else self._run_rule(rule, covered)

    def _run_rule(self, rule: AnyRule, covered: Mapping[str, list[str]]) -> ProjectRun:
        """Each rule has a project of its own, or it would use what another read without asking."""
        from sdscan.semantic.index import Index
        from sdscan.semantic.project import Project

        witness = _Witness(self._files, self._records, self._answer)
        is_typed = rule.uses_types or reads_gdscript_types(self._plan.rules.values())
        index = Index(self._plan.layout, witness, is_typed=is_typed)
        project = Project(index, {**self._plan.covered, rule.id: covered})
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
        unjudged = {p: why for p, why in witness.unjudged.items() if self._plan.may_report(rule, p)}
        return ProjectRun(key, reads, witness.answers, findings, unjudged)

    def _findings(self, rule: AnyRule, project: Project) -> list[Finding]:
        findings = []
        scale = 1 + len(project.files) // _FILES_PER_TIMEOUT
        seconds = self._workspace.config.settings.timeout * scale
        with self._workspace.oversight.guard(rule.id + " {}", seconds):
            if self._plan.is_own_project:
                rule.verify_project(project)
            for report in rule.check_project(project) or ():
                if not isinstance(at := checked(report).at, Place):
                    raise ScanError("`check_project` must report at a `Place`")
                if self._plan.may_report(rule, at.file):
                    findings.append(as_finding(rule.id, report, at))
        return sorted(findings, key=attrgetter("file"))


def _patched(old: ProjectRun, new: ProjectRun, edited: set[str]) -> ProjectRun:
    """`old`, with what `new` says of the `edited` files."""
    findings = [finding for finding in old.findings if finding.file not in edited]
    findings += [finding for finding in new.findings if finding.file in edited]
    unjudged = {path: why for path, why in old.unjudged.items() if path not in edited}
    unjudged |= {path: why for path, why in new.unjudged.items() if path in edited}
    reads = {name: frozenset(paths) for name, paths in _all_reads([old, new]).items()}
    findings.sort(key=attrgetter("file"))
    return ProjectRun(new.key, reads, {**old.answers, **new.answers}, findings, unjudged)


def _all_reads(runs: Iterable[ProjectRun]) -> dict[str, set[str]]:
    reads: dict[str, set[str]] = {}
    for run in runs:
        for name, paths in run.reads.items():
            reads.setdefault(name, set()).update(paths)
    return reads


def open_project(workspace: Workspace, plan: Plan) -> Project:
    """As a rule would get it, for a command that asks by itself."""
    from sdscan.semantic.index import Index
    from sdscan.semantic.project import Project

    files = workspace.files
    witness = _Witness(files, Records(workspace, plan), partial(_answer, files))
    return Project(Index(plan.layout, witness), plan.covered)
