"""The contract between a rule and the engine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from sdscan.model.kinds import SCRIPTS
from sdscan.model.places import Edit, Span
from sdscan.options import Table, option
from sdscan.patterns import Paths, Selection
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from sdscan.languages.script import Script
    from sdscan.languages.source import Source
    from sdscan.model.findings import Finding
    from sdscan.model.places import Place, Spanned
    from sdscan.semantic.project import Project

    S = TypeVar("S", bound=Source, default=Script)
else:
    from typing import TypeVar

    S = TypeVar("S")  # a default needs Python 3.13


class Report(NamedTuple):
    """What a rule yields for each violation."""

    at: Spanned | Place | None  # `None` is the whole file
    message: str  # what is wrong, for people
    subject: str = ""  # stable data that tells violations apart: a name, a word, a path
    metric: int | None = None  # a size that may shrink but not grow
    # Where layout can change the metric, a size that it cannot. Only this may then not grow.
    weight: int | None = None
    replacement: str | None = None  # what to write in place of `at`
    edits: Sequence[Edit] = ()  # or any other changes to its file that mend it


class Example(NamedTuple):
    """A small project. A failing one marks each line that must be reported with `# <-`."""

    files: str | Mapping[str, str | bytes]  # the text of one file, or of each by its path
    options: Mapping[str, Any] = {}  # the rule's, as they would stand in `sdscan.toml`
    reported: tuple[str, ...] = ()  # `path` or `path:line`, for files that can take no mark
    messages: tuple[str, ...] = ()  # for each finding in order, text that its message must hold
    fixed: str | Mapping[str, str] | None = None  # as `files`, once `sdscan fix` has run


class Rule(Table, Generic[S]):
    """Subclass this. The docstring's first line says what the rule wants, and the rest why.

    For a type checker, a rule that reads more than scripts is a `Rule[Source]`.
    """

    id: str = ""  # its name in reports, in the baseline and in `sdscan.toml`
    fix: str = ""  # what to do about a finding
    languages: frozenset[str] = SCRIPTS  # the kinds of file that it reads; none, for names alone
    opt_in: ClassVar[bool] = False  # off until it is configured or selected
    table: ClassVar[str] = ""  # configured as `[[table]]`, once for each id
    skips: ClassVar[Paths] = Paths()  # files that it leaves out unless `paths` is set
    skips_setup: ClassVar[bool] = False  # leaves out the configuration, baseline and plugins
    # In these kinds of file, `check_project` needs no other file's facts of its own. It is then
    # run on the edited files alone, while nothing else that it read has changed.
    judges_alone: frozenset[str] = frozenset()
    metric_adds_up: ClassVar[bool] = True  # the metrics of the parts of some code sum to its own
    uses_graph: bool = False  # asks for dependencies, which are then read in the same parse
    uses_types: bool = True  # set it to `False` to scan faster, if no type of a value matters
    passing: tuple[str | Example, ...] = ()  # examples in which it must report nothing
    failing: tuple[str | Example, ...] = ()  # and in which it must report the marked lines
    demonstrations: ClassVar[tuple[Example, ...]] = ()  # of a `[[table]]`, each with its options

    enabled = option(True, "Set it to `false` to turn the rule off.")
    paths = option(Paths(), "The files to check; all, if empty.", must_match=True)
    exclude = option(Paths(), "Files to leave out.")
    reason = option("", "Why the project has this rule; shown with its findings.", more="neutral")

    def reads(self) -> Iterable[str]:
        """The project files, such as a glossary, that `prepare` needs. They are not checked."""
        return ()

    def prepare(self, texts: Mapping[str, str]) -> None:
        """Take the text of the files in `reads`. It runs in every process, so keep it cheap."""

    def verify(self) -> None:
        """Raise `ScanError` if the rule cannot work. It runs again when its inputs change."""

    def verify_project(self, project: Project) -> None:
        """Raise `ScanError` if the options name something that this project lacks."""

    def demands(self, texts: Mapping[str, str]) -> Iterable[str] | None:
        """What the files in `reads` ask for, item by item. `sdscan gate` fails if one is lost.

        With `None`, any change to those files counts as looser.
        """
        return None

    def among(self, files: list[str]) -> list[str]:
        """Those of `files` that the rule checks."""
        return Selection(self.paths, self.skips, self.exclude).among(files)

    def check(self, source: S) -> Iterable[Report]:
        """The file stage. The result is cached, so it may depend on nothing but `source`."""
        return ()

    def collect(self, source: S) -> Iterable[object]:
        """The file stage: facts for `check_project`."""
        return ()

    def share(self, source: S) -> object:
        """The file stage: what judging other files needs of this one, for `Project.shared`.

        Keep places out of it. With `judges_alone`, an edit that leaves it as it was is then cheap.
        """
        return None

    def check_project(self, project: Project) -> Iterable[Report]:
        """The project stage. Report at the places of facts, or at `Place(path)`."""
        return ()

    def mend(self, project: Project, source: S, at: Span, finding: Finding) -> Iterable[Edit]:
        """The edits that mend a finding with no `edits` of its own; `at` is its place in `source`.

        Only `sdscan fix` and editors ask, so this is the place for a proof that takes time.
        """
        return () if finding.replacement is None else [Edit(at, finding.replacement)]

    def limit(self) -> int | None:
        """The largest metric that is not reported. Debt under a raised limit is not paid."""
        return None

    def summary(self) -> str:
        """The first line of its docstring."""
        return (self.__doc__ or self.id).strip().partition("\n")[0]

    def why(self) -> str:
        """The rest of its docstring."""
        lines = (self.__doc__ or "").strip().split("\n")[1:]
        return "\n".join(line.removeprefix("    ") for line in lines).strip()

    def overrides(self, method: str) -> bool:
        """Whether the rule has its own version of one of these methods."""
        return getattr(type(self), method) is not getattr(Rule, method)


AnyRule = Rule[Any]
