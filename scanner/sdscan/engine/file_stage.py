"""Reads one file and runs its tasks. It is the same in this process and in a worker."""

from __future__ import annotations

import marshal
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from sdscan.config.plugins import Catalogue
from sdscan.engine.directives import read_directives
from sdscan.errors import ScanError, Unknowable, Unreadable, describe
from sdscan.files.disk import Tree, digest
from sdscan.languages.front_ends import open_source
from sdscan.model.findings import UNREADABLE
from sdscan.model.places import Place
from sdscan.patterns import normalize_path
from sdscan.rule import Report, Rule
from sdscan.semantic.project import READ, SUMMARY

if TYPE_CHECKING:
    from sdscan.config.selection import Recipe
    from sdscan.languages.source import Source

_MOST_REGIONS = 20


class Job(NamedTuple):
    path: str
    tasks: Sequence[str]
    known_digest: str = ""
    tasks_if_known: Sequence[str] = ()  # all that is missing, if the content is as cached


class Outcome(NamedTuple):
    digest: str  # empty when the result must not be cached
    done: list[str]
    findings: list[tuple[Any, ...]]
    facts: dict[str, bytes]
    directives: list[tuple[Any, ...]]
    errors: list[tuple[str, str]]  # the task, and what went wrong


class FileStage:
    def __init__(
        self,
        tree: Tree,
        rules: Mapping[str, Rule],
        recipes: Iterable[Recipe],
        plugins: Sequence[str],
    ) -> None:
        self._tree = tree
        self._rules = rules
        self._collecting = {name for name, rule in rules.items() if rule.overrides("collect")}
        self._ingredients = (tree, list(recipes), plugins)

    def __reduce__(self) -> tuple[Any, ...]:
        # A spawned worker must load the plugins before their classes exist.
        return _rebuild, self._ingredients

    def run(self, job: Job) -> Outcome:
        content, tasks = b"", job.tasks
        try:
            content = self._tree.read(job.path)
            outcome = Outcome(digest(content), [], [], {}, [], [])
            if outcome.digest == job.known_digest:
                tasks = job.tasks_if_known
            self._run_tasks(open_source(job.path, content), tasks, outcome)
        except Unreadable as error:
            return _unreadable(job.path, content, tasks, error)
        return outcome

    def _run_tasks(self, host: Source, tasks: Sequence[str], outcome: Outcome) -> None:
        for task in tasks:
            try:
                if task == READ:
                    _read(host, outcome)
                elif task == SUMMARY:
                    outcome.facts[SUMMARY] = _packed(host.summary())
                elif host.embedded or host.language in self._rules[task].languages:
                    self._run_rule(self._rules[task], host, outcome)
            except Unreadable:
                raise
            except ScanError as error:
                outcome.errors.append((task, f"{task} failed on {host.path}: {error}"))
            except (Exception, SystemExit) as error:
                outcome.errors.append((task, f"{task} crashed on {host.path}: {describe(error)}"))
            else:
                outcome.done.append(task)

    def _run_rule(self, rule: Rule, host: Source, outcome: Outcome) -> None:
        findings: list[tuple[Any, ...]] = []
        facts: list[tuple[Any, ...]] = []
        for source in (*host.embedded, host):
            if source.language not in rule.languages:
                continue
            # A rule that reads both a scene and its built-in script can see one thing twice.
            seen = {found[1:3] for found in findings} if findings else ()
            for report in rule.check(source) or ():
                at = checked(report).at
                place = at if isinstance(at, Place) else source.place(at)
                if place[1:3] not in seen:
                    findings.append(as_finding(rule.id, report, place))
            if rule.id in self._collecting:
                facts += [(tuple(at), *rest) for at, *rest in rule.collect(source) or ()]
        if facts:
            outcome.facts[rule.id] = _packed(facts)
        outcome.findings.extend(findings)


def _unreadable(path: str, content: bytes, tasks: Sequence[str], error: Unreadable) -> Outcome:
    lasting = not isinstance(error, Unknowable)
    subject = _content_id(content or str(error).encode()) if lasting else ""
    report = Report(None, f"could not read the file: {error}", subject)
    findings = [as_finding(UNREADABLE, report, Place(path))]
    outcome = Outcome(
        digest(content) if lasting and content else "", [*tasks], findings, {}, [], []
    )
    if lasting and SUMMARY in tasks:
        # A script in the wrong encoding still has the names that other files depend on.
        with suppress(Unreadable):
            salvaged = open_source(path, content.decode(errors="replace").encode())
            outcome.facts[SUMMARY] = _packed(salvaged.summary())
    return outcome


def _rebuild(tree: Tree, recipes: list[Recipe], plugins: Sequence[str]) -> FileStage:
    sys.stdout = sys.stderr  # what a plugin prints must not end up in a report
    catalogue = Catalogue(plugins)
    rules = {recipe.id: recipe.prepare(recipe.build(catalogue)) for recipe in recipes}
    return FileStage(tree, rules, recipes, plugins)


def _read(host: Source, outcome: Outcome) -> None:
    for source in (host, *host.embedded):
        unread = source.unread
        for index, (at, region, cause) in enumerate(unread[:_MOST_REGIONS]):
            end = unread[-1].region.end_byte if index == _MOST_REGIONS - 1 else region.end_byte
            subject = _content_id(source.code[region.start_byte : end])
            report = Report(at, f"could not read this part: {cause}", subject)
            outcome.findings.append(
                as_finding(UNREADABLE, report, source.place(at)._replace(scope=""))
            )
        outcome.directives.extend(map(tuple, read_directives(source)))
    if outline := host.outline():
        outcome.facts[READ] = _packed(outline)


def _packed(value: Any) -> bytes:
    """Equal values give equal bytes only in this version, which shares no objects."""
    return marshal.dumps(value, 2)


def _content_id(unread: bytes) -> str:
    """Accepted unread code fails again as soon as it changes, since the change is unchecked."""
    return digest(b"".join(unread.split()))[:10]


def checked(report: Report) -> Report:
    if not isinstance(report, Report):
        raise ScanError(f"a rule must yield `Report(at, message)`, not {report!r}")
    if report.metric is not None and (type(report.metric) is not int or report.metric < 0):
        raise ScanError(f"a metric must be a whole number, 0 or more, not {report.metric!r}")
    return report


def as_finding(rule: str, report: Report, place: Place) -> tuple[Any, ...]:
    subject = normalize_path(str(report.subject))
    scope = normalize_path(place.scope)
    return (*place[:5], scope, rule, subject, report.metric, str(report.message))
