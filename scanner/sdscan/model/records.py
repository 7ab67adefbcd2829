"""What is remembered of a file, and of a rule's project stage."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Literal, NamedTuple

from sdscan.model.findings import Finding
from sdscan.model.places import Place

Tasks = frozenset[str]
FactsId = bytes  # a digest of packed facts, under which the cache holds them

WHOLE_FILE = 0  # in place of a line
GDSTYLE_FAMILIES = ("quality/", "naming/", "order/")


class Directive(NamedTuple):
    """A suppression comment."""

    at: Place
    lines: tuple[int, ...]
    rules: tuple[str, ...]  # for gdstyle's, empty means all of its rules
    ours: bool
    has_reason: bool

    def waives(self, rule: str) -> bool:
        if self.ours:
            return rule in self.rules
        return rule.startswith(GDSTYLE_FAMILIES) and (rule in self.rules or not self.rules)


class Input(NamedTuple):
    """A file or folder that a plugin has read."""

    location: str
    digest: str


class Cause(NamedTuple):
    """Why a rule has not judged a file. The text follows its name: `could not be read`."""

    text: str
    is_partial: bool = False  # the rest of the file was judged


class Failure(NamedTuple):
    """Why a scan cannot be trusted."""

    task: str  # empty if a whole process was lost
    message: str


class Record(NamedTuple):
    """What the file stage found in one content of one file."""

    digest: str  # empty when it must not be cached
    done: Tasks
    findings: list[Finding]
    facts: dict[str, FactsId]
    directives: list[Directive]
    declined: Mapping[str, str] = {}  # the rules that could not judge the file, and why
    inputs: tuple[Input, ...] = ()
    stamp: Hashable | None = None


class Job(NamedTuple):
    path: str
    tasks: Tasks
    known_digest: str = ""
    tasks_if_known: Tasks = frozenset()  # all that is missing, if the content is as cached


class Outcome(NamedTuple):
    record: Record
    packed_facts: dict[FactsId, bytes]
    failures: list[Failure]

    @staticmethod
    def lost(message: str) -> "Outcome":
        """Of a job that took its process down."""
        return Outcome(Record("", Tasks(), [], {}, []), {}, [Failure("", message)])


class Question(NamedTuple):
    """What a rule asked of the disk, beyond the listing."""

    kind: Literal["unseen", "with_ignored"]
    paths: tuple[str, ...]
    suffixes: tuple[str, ...] = ()


class ProjectRun(NamedTuple):
    """One rule's project stage, with all that it depended on."""

    key: str
    reads: Mapping[str, frozenset[str]]  # by the name of the facts, the files
    answers: Mapping[Question, Sequence[str]]
    findings: Sequence[Finding]
    unjudged: Mapping[str, Cause]  # by file


class ProjectMemo(NamedTuple):
    runs: dict[str, ProjectRun]
    seen: dict[str, dict[str, FactsId | None]]  # the facts that any of them read, by file
