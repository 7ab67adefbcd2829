"""Runs the rules that cross files, and replays a rule's findings while its inputs are unchanged.

A rule sees the project only through `Project`, so its inputs are known: its settings, the list of
files, the facts that it read from each file, and its few questions to the disk.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING

from sdscan.config.plan import Plan, reads_gdscript_types
from sdscan.engine.cache import Memo
from sdscan.engine.codec.records import pack_memo, unpack_memo
from sdscan.engine.inputs import Changes, FileSets, Witness, joined
from sdscan.engine.records import Records
from sdscan.engine.reports import as_finding, checked
from sdscan.engine.workspace import Workspace
from sdscan.errors import Lost, ScanError, describe
from sdscan.files.protocol import FileSystem, digest, unseen
from sdscan.model.facts import CONTENT, LINKS, task_behind
from sdscan.model.findings import Finding
from sdscan.model.kinds import language_of
from sdscan.model.places import Place
from sdscan.model.records import Failure, ProjectMemo, ProjectRun, Question
from sdscan.rule import AnyRule

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

_MEMO = Memo("project", pack_memo, unpack_memo)
_HOOKS = ("check_project", "verify_project")
_MOST_ANSWERS = 3  # each is asked again at every run
_MOST_TOUCHED = 20  # files that are looked into at every run, before the memo is written anew
_FILES_PER_TIMEOUT = 5000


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
        self._sets = FileSets(workspace.files.listing.paths)
        self._answer = cache(partial(_answer, workspace.files))

    def run(self) -> dict[str, ProjectRun]:
        rules = [rule for rule in self._plan.rules.values() if any(map(rule.overrides, _HOOKS))]
        if not rules:
            return {}
        memos, key = self._workspace.cache, self._key()
        memo = memos.recall(_MEMO, key) or ProjectMemo({}, {})
        old = {name: run for name, run in memo.runs.items() if self._is_usable(run)}
        changes = Changes(self._records, self._sets, memo.seen if old else {})
        runs = {rule.id: self._renewed(rule, old.get(rule.id), changes) for rule in rules}
        # A plugin may look at the disk by itself, which cannot be noted.
        kept = {name: run for name, run in runs.items() if name not in self._plan.plugin_rules}
        is_renewed = any(run is not old.get(name) for name, run in kept.items())
        if (is_renewed or len(changes.touched) > _MOST_TOUCHED) and not self._records.failures:
            seen = {path: record.facts for path, record in self._records.current.items()}
            memos.remember(_MEMO, key, ProjectMemo(kept, seen))
        return runs

    def _key(self) -> str:
        """What every rule depends on: which files there are, and which are the set-up's."""
        config, listing = self._workspace.config, self._files.listing
        set_up = (config.file, config.baseline, config.plugins, config.settings.exclude.patterns)
        parts = [ascii((set_up, listing.gaps)), *listing.paths]
        parts += sorted(self._plan.layout.never_loaded)
        return digest("\0".join(parts).encode(errors="surrogatepass"))

    def _is_usable(self, run: ProjectRun) -> bool:
        """Not if some settings, or its answers from the disk, are others now."""
        return run.keys.items() <= self._plan.task_keys.items() and all(
            self._answer(asked) == was for asked, was in run.answers.items()
        )

    def _renewed(self, rule: AnyRule, old: ProjectRun | None, changes: Changes) -> ProjectRun:
        covered = self._plan.covered[rule.id]
        if old is None:
            return self._run_rule(rule, covered)
        stale = changes.read_by(old, judges_alone=rule.judges_alone)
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

        witness = Witness(self._files, self._records, self._answer)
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
        if CONTENT in witness.reads:
            self._records.facts_ids(CONTENT, witness.reads[CONTENT])
        reads = {name: self._sets.of(paths) for name, paths in witness.reads.items()}
        tasks = {rule.id, *map(task_behind, reads)}
        keys = {task: self._plan.task_keys.get(task, "?") for task in tasks}
        unjudged = {p: why for p, why in witness.unjudged.items() if self._plan.may_report(rule, p)}
        return ProjectRun(keys, reads, joined(witness.members), witness.answers, findings, unjudged)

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
    reads = {n: old.reads.get(n, 0) | new.reads.get(n, 0) for n in {*old.reads, *new.reads}}
    added = [name for name in new.members.split("\0") if name and f"\0{name}\0" not in old.members]
    findings.sort(key=attrgetter("file"))
    keys, answers = {**old.keys, **new.keys}, {**old.answers, **new.answers}
    members = old.members + joined(added) if added else old.members
    return ProjectRun(keys, reads, members, answers, findings, unjudged)


def open_project(workspace: Workspace, plan: Plan) -> Project:
    """As a rule would get it, for a command that asks by itself."""
    from sdscan.semantic.index import Index
    from sdscan.semantic.project import Project

    files = workspace.files
    witness = Witness(files, Records(workspace, plan), partial(_answer, files))
    return Project(Index(plan.layout, witness), plan.covered)
