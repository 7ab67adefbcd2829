"""What is remembered of a file."""

from collections.abc import Hashable

from sdscan.model.places import Place
from sdscan.tuples import NamedTuple

Tasks = frozenset[str]
FactsId = bytes  # a digest of packed facts, under which the cache holds them

PackedIds = bytes  # of each kind of facts that a file has, the id
PARTLY, WHOLLY = "partly", "wholly"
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
    directives: tuple[Directive, ...]
    declined: tuple[tuple[str, str], ...] = ()  # each rule that could not judge the file, and why
    inputs: tuple[Input, ...] = ()
    stamp: Hashable | None = None
    unread: str = ""  # `PARTLY` or `WHOLLY`, if some of it could not be read


NO_RECORD = Record("", Tasks(), b"", b"", ())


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
        return Outcome(NO_RECORD, {}, [Failure("", message)])


class Ledger(NamedTuple):
    """Of each file that has entries in the baseline."""

    signatures: dict[str, bytes]  # of its findings, if they were exactly its entries; else empty
    stretches: dict[str, tuple[int, int]]  # of the baseline's text, in which all its entries lie
    counts: dict[str, int]  # of the findings of all that have a signature, by rule
