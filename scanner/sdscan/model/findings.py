"""A violation, as it leaves the engine."""

from operator import attrgetter
from typing import Final

from sdscan.model.places import Place
from sdscan.tuples import NamedTuple

UNREADABLE = "scan/unreadable"
SUPPRESSION = "scan/suppression"

# How a finding stands against the baseline.
NEW: Final = "new"
WORSE: Final = "worse"
KNOWN: Final = "known"


class EngineRule(NamedTuple):
    summary: str
    fix: str


ENGINE_RULES = {
    UNREADABLE: EngineRule(
        "Every file can be read whole.",
        "What was not read was not checked. Mend the file, or add it to `exclude`.",
    ),
    SUPPRESSION: EngineRule(
        "Every suppression has a reason and suppresses something.",
        "Write `# sdscan: ignore[rule] reason`, and delete a suppression that is no longer needed.",
    ),
}


class Key(NamedTuple):
    """What debt is recorded under."""

    file: str
    rule: str
    scope: str


class Slot(NamedTuple):
    """What the baseline knows of one finding."""

    subject: str
    metric: int | None = None
    weight: int | None = None  # decides in place of the metric, where both sides have one

    @property
    def is_counted(self) -> bool:
        return self.metric is None

    @property
    def size(self) -> int:
        return (self.metric or 0) if self.weight is None else self.weight

    @property
    def order(self) -> tuple[str, int, int]:
        return self.subject, self.size, self.metric or 0

    def size_as(self, other: "Slot") -> int:
        """In the unit that both have."""
        return (self.metric or 0) if other.weight is None else self.size

    def covers(self, other: "Slot") -> bool:
        """Whether accepting this one allows `other`, subjects aside."""
        is_alike = self.is_counted == other.is_counted
        return is_alike and other.size_as(self) <= self.size_as(other)


class Finding(NamedTuple):
    """A rule's `Report`, with its place in the project."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    scope: str  # the qualified function, label or screen that it is charged to
    rule: str
    subject: str  # this and the next four fields are those of the `Report`
    metric: int | None
    message: str
    weight: int | None = None
    replacement: str | None = None
    edits: tuple[tuple[int, int, str], ...] = ()  # each from and to an offset in its file's text

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column, self.end_line, self.end_column, self.scope)

    @property
    def key(self) -> Key:
        """What the baseline files it under: `file`, `rule` and `scope`."""
        return Key(self.file, self.rule, self.scope)

    @property
    def slot(self) -> Slot:
        """What the baseline keeps of it: `subject`, `metric` and `weight`."""
        return Slot(self.subject, self.metric, self.weight)

    @property
    def is_whole_file(self) -> bool:
        """Whether it is about the file, and has no line of its own."""
        return self.line == self.column == self.end_line == self.end_column == 1

    @property
    def can_be_accepted(self) -> bool:
        """Unread code is accepted by its digest, so a file with no readable bytes never is."""
        return self.rule != UNREADABLE or bool(self.subject)


class Silenced(NamedTuple):
    """A finding that a comment or an `[[exempt]]` suppresses."""

    finding: Finding
    by: Place  # where the comment or the exemption stands


in_order = attrgetter("file", "line", "column", "rule", "subject", "message")
