"""Runs the rules that cross files, and replays a rule's findings while its inputs are unchanged.

A rule sees the project only through `Project`, so its inputs are known: its settings, the files
that it looked for, the facts that it read from each, and its few questions to the disk.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from itertools import chain, starmap
from typing import TYPE_CHECKING, TypeVar

from sdscan.config.plan import Plan, untyped_languages
from sdscan.config.traits import Traits
from sdscan.engine.answers import Answers
from sdscan.engine.cache import Memo
from sdscan.engine.changes import Changes
from sdscan.engine.codec.records import pack_findings, pack_memo, unpack_memo
from sdscan.engine.records import Records
from sdscan.engine.witness import Witness
from sdscan.engine.workspace import Workspace
from sdscan.errors import Lost, ScanError, describe
from sdscan.files.reading import digest
from sdscan.model.facts import CONTENT, LINKS, task_behind
from sdscan.model.findings import Finding
from sdscan.model.kinds import language_of
from sdscan.model.places import Place
from sdscan.model.records import Failure
from sdscan.model.runs import ProjectMemo, ProjectRun, word_marks

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

T = TypeVar("T")

PROJECT_MEMO = Memo("project", pack_memo, unpack_memo)
_HOOKS = ("check_project", "verify_project")
_MOST_ANSWERS = 3  # each is asked again at every run
_MOST_CHANGED = 20  # files that are looked into at every run, before the memo is written anew
_FILES_TO_SHARE = 200  # with fewer, the rules are done sooner than a helper is of use


class ProjectStage:
    def __init__(self, workspace: Workspace, plan: Plan, records: Records) -> None:
        self._workspace = workspace
        self._plan = plan
        self._records = records
        self._files = workspace.files
        self._answer = Answers(workspace).to

    def run(self) -> dict[str, ProjectRun]:
        rules = list(filter(self._has_work, self._plan.rules.values()))
        if not rules:
            return {}
        memos, key = self._workspace.cache, self._key()
        memo = memos.recall(PROJECT_MEMO, key)
        old = {name: run for name, run in memo.runs.items() if self._is_usable(run)} if memo else {}
        if not (memo and old) or len(memo.gone) > len(self._files.listing.paths):
            memo, old = ProjectMemo({}, [], [], set()), {}
        changes = Changes(self._plan, self._records, memo)
        runs = self._renewed(rules, old, changes)
        # A plugin may look at the disk by itself, which cannot be noted.
        kept = {name: run for name, run in runs.items() if name not in self._plan.plugin_rules}
        is_renewed = any(run is not old.get(name) for name, run in kept.items())
        if (is_renewed or len(changes) > _MOST_CHANGED) and not self._records.failures:
            memos.remember(PROJECT_MEMO, key, changes.memo_of(kept))
        return runs

    def _has_work(self, rule: Traits) -> bool:
        """A default rule of another engine has none."""
        is_idle = rule.languages and not self._plan.layout.has_any(rule.languages)
        is_own = self._plan.recipes[rule.id].is_own
        return any(map(rule.overrides, _HOOKS)) and (is_own or not is_idle)

    def _key(self) -> str:
        """What every rule depends on: where the games are, and which files are the set-up's."""
        config, gaps = self._workspace.config, self._files.listing.gaps
        set_up = (config.file, config.baseline, config.plugins, config.settings.exclude.patterns)
        parts = [ascii((set_up, gaps)), *self._plan.layout.landmarks()]
        return digest("\0".join(parts).encode(errors="surrogatepass"))

    def _is_usable(self, run: ProjectRun) -> bool:
        """Not if some settings, or its answers from the disk, are others now."""
        return run.keys.items() <= self._plan.task_keys.items() and all(
            self._answer(asked) == was for asked, was in run.answers.items()
        )

    def _renewed(
        self, rules: Sequence[Traits], old: Mapping[str, ProjectRun], changes: Changes
    ) -> dict[str, ProjectRun]:
        def run_whole(name: str) -> ProjectRun:
            return self._run_rule(self._plan.rules[name], changes, self._plan.covered[name])

        runs = {r.id: self._kept(r, old[r.id], changes) for r in rules if r.id in old}
        shared = [r for r in rules if not runs.get(r.id) and r.id not in self._plan.plugin_rules]
        is_large = len(self._records.current) >= _FILES_TO_SHARE
        if len(shared) > 1 and is_large and self._workspace.spare_cores:
            from sdscan.engine.sharing import run_side_by_side

            shared.sort(key=lambda rule: (not rule.uses_graph, not rule.uses_types))
            names = [rule.id for rule in shared]
            runs |= run_side_by_side(self._workspace, self._records, names, run_whole)
        return {rule.id: runs.get(rule.id) or run_whole(rule.id) for rule in rules}

    def _kept(self, rule: Traits, old: ProjectRun, changes: Changes) -> ProjectRun | None:
        """`old`, with the edited files judged again; `None` if that is not enough."""
        edited = set[str]()
        for facts, path in changes.concerning(rule, old):
            if facts not in (rule.id, LINKS, CONTENT) or language_of(path) not in rule.judges_alone:
                return None
            edited.add(path)
        if not edited:
            return old
        covered = self._plan.covered[rule.id]
        narrowed = {kind: [p for p in each if p in edited] for kind, each in covered.items()}
        patched = _patched(old, self._run_rule(rule, changes, narrowed), edited)
        return patched if len(patched.answers) <= _MOST_ANSWERS else None

    def _run_rule(
        self, rule: Traits, changes: Changes, covered: Mapping[str, list[str]]
    ) -> ProjectRun:
        """Each rule has a project of its own, or it would use what another read without asking."""
        witness, plan = Witness(self._files, self._records, self._answer), self._plan
        untyped = () if rule.uses_types else untyped_languages(plan.rules.values())
        project = _project(plan, witness, {**plan.covered, rule.id: covered}, untyped=untyped)
        findings = self._unless_it_fails(rule, partial(self._findings, rule, project))
        if CONTENT in witness.reads:
            self._records.facts_ids(CONTENT, witness.reads[CONTENT])
        tasks = {rule.id, *map(task_behind, witness.reads)}
        return ProjectRun(
            keys={task: plan.task_keys.get(task, "?") for task in tasks},
            reads={name: changes.as_set(paths) for name, paths in witness.reads.items()},
            words=b"".join(chain.from_iterable(starmap(word_marks, witness.words.items()))),
            sweeps=frozenset(witness.sweeps),
            answers=witness.answers,
            findings={path: pack_findings(each) for path, each in (findings or {}).items()},
            unjudged={p: why for p, why in witness.unjudged.items() if plan.may_report(rule, p)},
        )

    def _unless_it_fails(self, rule: Traits, work: Callable[[], T]) -> T | None:
        try:
            return work()
        except Lost as loss:
            message = str(loss)
        except ScanError as error:
            message = f"{self._plan.recipes[rule.id].where}: {error}"
        except (Exception, SystemExit) as error:
            message = f"{rule.id} crashed: {describe(error)}"
        self._records.failures.append(Failure(rule.id, message))
        return None

    def _findings(self, traits: Traits, project: Project) -> dict[str, list[Finding]]:
        from sdscan.engine.reports import as_finding, checked

        rule, by_file = self._plan.load(traits.id), dict[str, list[Finding]]()
        with self._workspace.oversight.guard(rule.id + " {}", self._workspace.project_seconds):
            if self._plan.is_own_project:
                rule.verify_project(project)
            for report in rule.check_project(project) or ():
                if not isinstance(at := checked(report).at, Place):
                    raise ScanError("`check_project` must report at a `Place`")
                if self._plan.may_report(traits, at.file):
                    by_file.setdefault(at.file, []).append(as_finding(rule.id, report, at))
        return by_file


def _patched(old: ProjectRun, new: ProjectRun, edited: set[str]) -> ProjectRun:
    """`old`, with what `new` says of the `edited` files."""

    def by_file(before: Mapping[str, T], after: Mapping[str, T]) -> dict[str, T]:
        kept = {path: value for path, value in before.items() if path not in edited}
        return kept | {path: value for path, value in after.items() if path in edited}

    return ProjectRun(
        keys={**old.keys, **new.keys},
        reads={n: old.reads.get(n, 0) | new.reads.get(n, 0) for n in {*old.reads, *new.reads}},
        words=old.words if new.words in old.words else old.words + new.words,
        sweeps=old.sweeps | new.sweeps,
        answers={**old.answers, **new.answers},
        findings=by_file(old.findings, new.findings),
        unjudged=by_file(old.unjudged, new.unjudged),
    )


def open_project(workspace: Workspace, plan: Plan) -> Project:
    """As a rule would get it, for a command that asks by itself."""
    files = workspace.files
    witness = Witness(files, Records(workspace, plan), Answers(workspace).to)
    return _project(plan, witness, plan.covered, untyped=())


def _project(
    plan: Plan,
    witness: Witness,
    covered: Mapping[str, Mapping[str, list[str]]],
    *,
    untyped: Container[str],
) -> Project:
    from sdscan.semantic.index import Index
    from sdscan.semantic.project import Project

    return Project(Index(plan.layout, witness, untyped), covered)
