"""Reads one file and runs its tasks. It is the same in this process and in a worker."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from operator import attrgetter

from sdscan.config.catalogue import Catalogue, Kind, Plugins, load_catalogue
from sdscan.config.selection import Recipe
from sdscan.engine.codec import facts as codec
from sdscan.engine.codec.ids import pack_ids
from sdscan.engine.codec.records import pack_findings
from sdscan.engine.directives import read_directives
from sdscan.engine.reports import as_finding, checked
from sdscan.errors import CannotJudge, ScanError, Unknowable, Unreadable, describe
from sdscan.files.archives import read_for_scan
from sdscan.files.protocol import FileSystem
from sdscan.files.reading import digest
from sdscan.languages.front_ends import open_source
from sdscan.languages.source import Source
from sdscan.model.facts import (
    CONTENT,
    ENGINE_TASKS,
    IDENTITY,
    LINKS,
    READ,
    SUMMARY,
    UNTYPED,
    shared_by,
)
from sdscan.model.findings import UNREADABLE, Finding
from sdscan.model.kinds import SCRIPTS
from sdscan.model.places import Place
from sdscan.model.records import (
    PARTLY,
    WHOLLY,
    Directive,
    FactsId,
    Failure,
    Input,
    Job,
    Outcome,
    Record,
    Tasks,
)
from sdscan.rule import AnyRule, Report
from sdscan.tuples import NamedTuple

_MOST_REGIONS = 20
_CONTENT_ID_LENGTH = 10
_DESCRIPTIONS: dict[str, Callable[[Source], object]] = {
    SUMMARY: lambda host: host.summary(),
    UNTYPED: lambda host: host.untyped_summary(),
    IDENTITY: lambda host: host.identity(),
    LINKS: lambda host: [link for source in (*host.embedded, host) for link in source.links()],
}


class _Hooked(NamedTuple):
    """A rule, with those of its hooks for the file stage that it has."""

    rule: AnyRule
    checks: bool
    collects: bool
    shares: bool


class FileStage:
    def __init__(
        self,
        files: FileSystem,
        catalogue: Catalogue,
        recipes: Sequence[Recipe],
        rules: Mapping[str, AnyRule],
    ) -> None:
        self.files = files
        self.catalogue = catalogue
        self.recipes = recipes
        self._rules = {
            name: _Hooked(rule, *map(rule.overrides, ("check", "collect", "share")))
            for name, rule in rules.items()
        }
        self._in_order = cache(self._ordered)

    def __reduce__(self) -> tuple[Callable[..., FileStage], tuple[object, ...]]:
        # A spawned worker must load the plugins before their classes exist.
        built_in = {name: kind for name, kind in self.catalogue.kinds.items() if kind.is_built_in}
        return _rebuild, (self.files, self.catalogue.plugins, built_in, self.recipes)

    def run(self, job: Job) -> Outcome:
        content, tasks = b"", job.tasks
        try:
            content = read_for_scan(self.files, job.path)
            if (content_digest := digest(content)) == job.known_digest:
                tasks = job.tasks_if_known
            harvest = self._harvest(host := open_source(job.path, content), tasks)
            host.close()
        except Unreadable as error:
            return _unreadable(job.path, content, tasks, error)
        return harvest.outcome(content_digest, tasks, self.catalogue.inputs.seen)

    def _ordered(self, tasks: Tasks, language: str, has_scripts: bool) -> list[str]:
        reading = (
            name
            for name, hooked in self._rules.items()
            if has_scripts or language in hooked.rule.languages
        )
        return [task for task in (*ENGINE_TASKS, *reading) if task in tasks]

    def _harvest(self, host: Source, tasks: Tasks) -> _Harvest:
        harvest = _Harvest()
        for task in self._in_order(tasks, host.language, bool(host.embedded)):
            try:
                if task == READ:
                    harvest.read(host)
                elif task in _DESCRIPTIONS:
                    harvest.describe(task, host)
                else:
                    harvest.run_rule(self._rules[task], host)
            except Unreadable:
                raise
            except CannotJudge as cause:
                harvest.declined[task] = str(cause)
            except ScanError as error:
                harvest.failures.append(Failure(task, f"{task} failed on {host.path}: {error}"))
            except (Exception, SystemExit) as error:
                message = f"{task} crashed on {host.path}: {describe(error)}"
                harvest.failures.append(Failure(task, message))
        return harvest


class _Harvest:
    """What the tasks have found in one file so far."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.directives: list[Directive] = []
        self.declined: dict[str, str] = {}
        self.failures: list[Failure] = []
        self._facts: dict[str, FactsId] = {}
        self._packed: dict[FactsId, bytes] = {}

    def _keep(self, name: str, value: object) -> None:
        if value:
            self._facts[name], packed = codec.pack(name, value)
            self._packed[self._facts[name]] = packed

    def read(self, host: Source) -> None:
        for source in (host, *host.embedded):
            for number, (at, region, cause) in enumerate(source.unread[:_MOST_REGIONS], 1):
                # The last one that is reported stands for all the rest.
                last = source.unread[-1].region if number == _MOST_REGIONS else region
                subject = _content_id(source.code[region.start_byte : last.end_byte])
                report = Report(at, f"could not read this part: {cause}", subject)
                place = source.place(at)._replace(scope="")
                self.findings.append(as_finding(UNREADABLE, report, place))
            self.directives += read_directives(source)
        if host.embedded or host.language in SCRIPTS:
            self._keep(READ, host.outline())

    def describe(self, task: str, host: Source) -> None:
        self._keep(task, _DESCRIPTIONS[task](host))

    def run_rule(self, hooked: _Hooked, host: Source) -> None:
        rule, checks, collects, shares = hooked
        sources = [host]
        if host.embedded:
            sources = [each for each in (*host.embedded, host) if each.language in rule.languages]
        if checks:
            self._check(rule, sources)
        if collects:
            self._keep(rule.id, [fact for each in sources for fact in rule.collect(each) or ()])
        if shares:
            self._keep(shared_by(rule.id), list(filter(None, map(rule.share, sources))))

    def _check(self, rule: AnyRule, sources: list[Source]) -> None:
        taken: set[tuple[int, int]] = set()
        for source in sources:
            found = []
            for report in rule.check(source) or ():
                at = checked(report).at
                place = at if isinstance(at, Place) else source.place(at)
                if not taken or (place.line, place.column) not in taken:
                    found.append(as_finding(rule.id, report, place, source))
            self.findings += found
            if source is not sources[-1]:  # a rule that also reads the scene can see a thing twice
                taken.update((finding.line, finding.column) for finding in found)

    def outcome(self, content_digest: str, tasks: Tasks, inputs: tuple[Input, ...]) -> Outcome:
        done = tasks.difference(f.task for f in self.failures) if self.failures else tasks
        self.findings.sort(key=attrgetter("rule"))  # the same order, whichever rules ran first
        ids = self._facts | {CONTENT: bytes.fromhex(content_digest)}
        unread = [each.is_whole_file for each in self.findings if each.rule == UNREADABLE]
        record = Record(
            content_digest,
            done,
            pack_findings(self.findings),
            pack_ids(ids),
            tuple(self.directives),
            tuple(self.declined.items()),
            inputs,
            unread=(WHOLLY if any(unread) else PARTLY) if unread else "",
        )
        return Outcome(record, self._packed, self.failures)


def _unreadable(path: str, content: bytes, tasks: Tasks, error: Unreadable) -> Outcome:
    harvest, is_lasting = _Harvest(), not isinstance(error, Unknowable)
    subject = _content_id(content or str(error).encode()) if is_lasting else ""
    report = Report(None, f"could not read the file: {error}", subject)
    harvest.findings.append(as_finding(UNREADABLE, report, Place(path)))
    if is_lasting and (names := tasks & {SUMMARY, UNTYPED, IDENTITY}):
        # A script in the wrong encoding still has the names that other files depend on.
        with suppress(Unreadable):
            garbled = open_source(path, content.decode(errors="replace").encode())
            for task in sorted(names):
                harvest.describe(task, garbled)
    return harvest.outcome(digest(content) if is_lasting and content else "", tasks, ())


def _content_id(unread: bytes) -> str:
    """Accepted unread code fails again as soon as it changes, since the change is unchecked."""
    return digest(b"".join(unread.split()))[:_CONTENT_ID_LENGTH]


def _rebuild(
    files: FileSystem, plugins: Plugins, built_in: dict[str, Kind], recipes: Sequence[Recipe]
) -> FileStage:
    catalogue = load_catalogue(plugins, built_in)
    rules = {recipe.id: recipe.prepare(recipe.build(catalogue)) for recipe in recipes}
    return FileStage(files, catalogue, recipes, rules)
