"""One scan: the file stage, the project stage, then suppressions."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import chain, compress

from sdscan import patterns
from sdscan.config.plan import Plan, make_plan
from sdscan.config.ruleset import build_rules
from sdscan.config.selection import Recipe, selectors
from sdscan.engine.built_in import TRAITS, known_traits
from sdscan.engine.cache import Memo
from sdscan.engine.codec.records import (
    pack_texts,
    unpack_findings,
    unpack_texts,
)
from sdscan.engine.evidence import Evidence
from sdscan.engine.project_stage import PROJECT_MEMO, ProjectStage
from sdscan.engine.records import Records
from sdscan.engine.suppressions import Suppressions
from sdscan.engine.workspace import Workspace
from sdscan.model.bulk import named
from sdscan.model.findings import ENGINE_RULES, UNREADABLE, Finding, Key, Silenced
from sdscan.model.records import WHOLLY, Failure, Record, Tasks
from sdscan.model.runs import Cause, ProjectRun
from sdscan.model.table import RecordTable
from sdscan.tuples import NamedTuple

_GLOBS = Memo("globs", pack_texts, unpack_texts)


class Scan(NamedTuple):
    plan: Plan
    scanned: Mapping[str, Tasks]
    records: RecordTable
    findings: Sequence[Finding]
    failures: Sequence[Failure]
    unread: Mapping[str, bool]  # for each file with unread code, whether that is all of it
    passed_over: Mapping[str, Mapping[str, Cause]]  # by rule and file
    evidence: Evidence
    silenced: Sequence[Silenced] = ()

    def looked_at(self, key: Key) -> bool:
        """Whether this scan went over the code at `key`, or saw that it is gone."""
        plan = self.plan
        if self.failures or not (key.rule in plan.reported or key.rule in ENGINE_RULES):
            return False
        if key.file not in plan.files.listing.paths:
            return not self.evidence.exists(key.file)
        if not (rule := plan.rules.get(key.rule)):
            return key.file in self.scanned or key.file == plan.config.file
        cause = self.passed_over.get(key.rule, {}).get(key.file)
        if self.unread.get(key.file) or (cause and not cause.is_partial):
            return False
        if rule.overrides("check_project"):
            return plan.may_report(rule, key.file)
        return key.rule in self.scanned.get(key.file, ())


def start_stamping(workspace: Workspace) -> None:
    """The files that the cache knows are nearly those that a run will look at."""
    known = workspace.cache.records
    if workspace.spare_cores:
        workspace.files.stamp_ahead(known)


def plan_for(workspace: Workspace, recipes: Mapping[str, Recipe] | None = None) -> Plan:
    """Which rule covers which file, once every rule has shown that it can work."""
    files, cache = workspace.files, workspace.cache
    start_stamping(workspace)
    remembered = cache.recall(_GLOBS, "") or {}
    patterns.TRANSLATED_GLOBS.update(remembered)
    earlier = known_traits(cache)
    with workspace.guard_set_up():
        recipes = recipes or workspace.recipes()
        chosen = selectors(workspace.request.select)
        rules = build_rules(recipes, chosen, workspace.catalogue, files, earlier)
        changed = cache.unknown_tasks(rules.task_keys)
        if any(rule.overrides("check_project") for rule in rules.traits.values()):
            cache.preload(PROJECT_MEMO)  # the plan has to wait for the listing
        plan = make_plan(files, workspace.config, rules)
        configured = (name for name in changed if name in plan.rules and recipes[name].is_own)
        for name in plan.rules.keys() & {*configured, *plan.plugin_rules}:
            plan.recipes[name].verify(plan.load(name))
    cache.adopt(plan.task_keys)
    built_in = {name: plan.rules[name] for name in plan.rules.keys() - plan.plugin_rules}
    if any(traits is not earlier.get(name) for name, traits in built_in.items()):
        cache.remember(TRAITS, "", earlier | built_in)
    return plan


class PackedFindings(NamedTuple):
    file: str
    packed: bytes
    rules: Tasks  # the cache may also hold findings of rules that do not cover the file now

    def unpack(self) -> list[Finding]:
        rules, found = self.rules, unpack_findings(self.packed)
        return [each for each in found if each.rule in rules or each.rule == UNREADABLE]


class Gathered(NamedTuple):
    """What both stages have found, still packed."""

    plan: Plan
    needs: Mapping[str, Tasks]
    records: Records
    notable: Mapping[str, Record]  # of the needed files, those with more than facts and findings
    runs: Mapping[str, ProjectRun]
    packed: Sequence[PackedFindings]


def scan(workspace: Workspace, plan: Plan) -> Scan:
    gathered = gather(workspace, plan)
    save(workspace)
    return scan_of(gathered)


def gather(workspace: Workspace, plan: Plan, only: Callable[[str], bool] | None = None) -> Gathered:
    """With `only`, the other files are read only if a rule asks for them."""
    records = Records(workspace, plan)
    needs = {p: tasks for p, tasks in plan.needs.items() if only(p)} if only else plan.needs
    try:
        records.ensure(needs)
        runs = ProjectStage(workspace, plan, records).run()
    except BaseException:
        save(workspace)
        raise
    fields = ("findings", "directives", "declined", "unread")
    findings, *rarities = records.current.columns(needs, *fields)
    rare = chain.from_iterable(compress(needs, column) for column in rarities)
    notable = {path: records.current[path] for path in rare}
    packed = list(compress(zip(needs, findings, needs.values(), strict=True), findings))
    for rule, run in runs.items():
        own = Tasks([rule])
        packed += [(path, findings, own) for path, findings in sorted(run.findings.items())]
    return Gathered(plan, needs, records, notable, runs, list(named(PackedFindings, packed)))


def scan_of(gathered: Gathered, among: Container[str] | None = None) -> Scan:
    """With `among`, it lacks the findings of all other files."""
    plan, needs, records, notable, runs, packed = gathered
    found = [f for each in packed if among is None or each.file in among for f in each.unpack()]
    unread = {path: each.unread == WHOLLY for path, each in notable.items() if each.unread}
    unread |= dict.fromkeys(records.failed, True)
    causes = _passed_over(needs, notable, runs)
    raw = Scan(
        plan,
        needs,
        records.current,
        found,
        records.failures,
        unread,
        causes,
        Evidence(plan, records),
    )
    return _suppressed(raw, notable, is_whole=needs is plan.needs)


def save(workspace: Workspace) -> None:
    cache = workspace.cache
    if patterns.TRANSLATED_GLOBS.keys() - (cache.recall(_GLOBS, "") or {}):
        cache.remember(_GLOBS, "", dict(patterns.TRANSLATED_GLOBS))
    cache.save(
        workspace.files.listing.paths, to_disk=workspace.files.is_saved or cache.is_far_ahead
    )


def _passed_over(
    needs: Mapping[str, Tasks], records: Mapping[str, Record], runs: Mapping[str, ProjectRun]
) -> dict[str, dict[str, Cause]]:
    causes = {rule: dict(run.unjudged) for rule, run in runs.items()}
    for path, record in records.items():
        for rule, why in record.declined:
            if rule in needs[path]:
                causes.setdefault(rule, {})[path] = Cause(why)
    return causes


def _suppressed(raw: Scan, records: Mapping[str, Record], *, is_whole: bool) -> Scan:
    plan = raw.plan
    directives = {path: record.directives for path, record in records.items() if record.directives}
    suppressions = Suppressions(directives, plan.config)
    findings, silenced = suppressions.sift(raw.findings, raw.evidence.line)
    if len(plan.reported) < len(plan.rules):
        findings = [f for f in findings if f.rule in plan.reported or f.rule == UNREADABLE]
        silenced = [each for each in silenced if each.finding.rule in plan.reported]
    ran = plan.rules.keys() - {failure.task for failure in raw.failures}
    findings += suppressions.comment_faults(plan.all_recipes, ran, raw.unread)
    findings += suppressions.idle_exemptions(ran if is_whole else ())
    return raw._replace(findings=findings, silenced=silenced)
