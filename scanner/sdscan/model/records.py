"""What is remembered of a file, and of a rule's project stage."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Literal, NamedTuple

from sdscan.model.findings import Finding
from sdscan.model.places import Place

Tasks = frozenset[str]
FactsId = bytes  # a digest of packed facts, under which the cache holds them

PackedIds = bytes  # of each kind of facts that a file has, the id
FileSet = int  # one bit for each file of a listing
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
    findings: bytes  # these two stay packed, since a run needs them of few files
    facts: PackedIds
    directives: list[Directive]
    declined: Mapping[str, str] = {}  # the rules that could not judge the file, and why
    inputs: tuple[Input, ...] = ()
    stamp: Hashable | None = None
    unread: bool | None = None  # if some of it could not be read, whether that is all of it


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
        return Outcome(Record("", Tasks(), b"", b"", []), {}, [Failure("", message)])


class Question(NamedTuple):
    """What a rule asked of the disk, beyond the listing."""

    kind: Literal["unseen", "with_ignored"]
    paths: tuple[str, ...]
    suffixes: tuple[str, ...] = ()


class ProjectRun(NamedTuple):
    """One rule's project stage, with all that it depended on."""

    keys: Mapping[str, str]  # of its own task, and of each whose facts it read
    reads: Mapping[str, FileSet]  # by the name of the facts
    members: str  # those that it asked summaries for, each between two NULs
    answers: Mapping[Question, Sequence[str]]
    findings: Sequence[Finding]
    unjudged: Mapping[str, Cause]  # by file


class ProjectMemo(NamedTuple):
    runs: dict[str, ProjectRun]
    seen: dict[str, PackedIds]  # by file


class LedgerRow(NamedTuple):
    """A file that has entries in the baseline."""

    signature: str  # of its findings, if they were exactly its entries; else empty
    findings: bytes
    entries: bytes


class Ledger(NamedTuple):
    rows: dict[str, LedgerRow]
    counts: dict[str, int]  # of all their findings, by rule
