"""Decides where the file stage runs: here, or in workers."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from sdscan.config.plan import Plan
from sdscan.engine.file_stage import FileStage
from sdscan.engine.workspace import Workspace
from sdscan.errors import Lost
from sdscan.files.protocol import FileSystem
from sdscan.languages.front_ends import load_front_ends
from sdscan.model.kinds import BINARIES, SCRIPTS, language_of
from sdscan.model.records import Job, Outcome

# Built-in rules are done with these sooner than a worker could be told of them.
_GLANCED_AT = ("asset", "uid")
_BYTES_FOR_A_WORKER = 200_000  # less is scanned sooner than a process starts
_BYTES_FOR_A_FORK = 60_000
_COST_OF_A_FILE, _COST_OF_A_GLANCE = 1_000, 300  # in bytes of code
_TEXT_BYTES_PER_CODE_BYTE = 20
_LEAST_BATCH_BYTES, _MOST_BATCH_BYTES = 15_000, 100_000
_BATCHES_AHEAD = 8  # for each worker


def run_jobs(
    workspace: Workspace, plan: Plan, jobs: Sequence[Job]
) -> Iterator[tuple[Job, Outcome]]:
    files, seconds = workspace.files, workspace.config.settings.timeout
    tasks = set[str]().union(*{job.tasks for job in jobs})
    rules = {name: plan.load(name) for name in plan.rules if name in tasks}
    stage = FileStage(files, workspace.catalogue, [plan.recipes[name] for name in rules], rules)
    cost = {job.path: _cost(files, job.path) for job in jobs}
    if not (wanted := _workers_wanted(cost.values(), can_fork=workspace.spare_cores > 0)):
        return ((job, _run_here(workspace, stage, job)) for job in jobs)
    from sdscan.engine.pool import Pool

    count = min(wanted, workspace.workers, len(jobs))
    if workspace.oversight.may_fork:
        load_front_ends({language_of(path) for path in cost})
    pool = Pool(stage, seconds, may_fork=workspace.oversight.may_fork)

    def if_slight(job: Job) -> Outcome | None:
        is_slight = language_of(job.path) in _GLANCED_AT and job.tasks.isdisjoint(plan.plugin_rules)
        return _run_here(workspace, stage, job) if is_slight else None

    return pool.run(_batches(jobs, cost, count), count, if_slight)


def _workers_wanted(costs: Collection[int], *, can_fork: bool) -> int:
    total = sum(costs)
    forked = (total - max(costs)) // _BYTES_FOR_A_FORK if can_fork else 0  # beside the first
    return max(total // _BYTES_FOR_A_WORKER, forked + 1 if forked else 0)


def _batches(jobs: Sequence[Job], cost: Mapping[str, int], workers: int) -> Iterator[list[Job]]:
    """The largest files first, and ever smaller batches, so that all workers end together."""
    batch, size, left = list[Job](), 0, sum(cost.values())
    for job in sorted(jobs, key=lambda job: -cost[job.path]):
        batch.append(job)
        size += cost[job.path]
        share = left // (workers * _BATCHES_AHEAD)
        if size >= min(max(share, _LEAST_BATCH_BYTES), _MOST_BATCH_BYTES) or size == left:
            yield batch
            batch, size, left = [], 0, left - size


def _run_here(workspace: Workspace, stage: FileStage, job: Job) -> Outcome:
    activity = "a worker {} on " + job.path
    try:
        with workspace.oversight.guard(activity, workspace.config.settings.timeout):
            return stage.run(job)
    except Lost as loss:
        return Outcome.lost(str(loss))


def _cost(files: FileSystem, path: str) -> int:
    language = language_of(path)
    if language in _GLANCED_AT:
        return _COST_OF_A_GLANCE
    size = 0 if language in BINARIES else files.size(path)
    return _COST_OF_A_FILE + (size if language in SCRIPTS else size // _TEXT_BYTES_PER_CODE_BYTE)
