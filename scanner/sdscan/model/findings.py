"""A violation, as it leaves the engine."""

from typing import NamedTuple

UNREADABLE = "scan/unreadable"
SUPPRESSION = "scan/suppression"

# The engine's own findings: what each wants, and what to do about it.
ENGINE_RULES = {
    UNREADABLE: (
        "Every file can be read whole.",
        "What was not read was not checked. Mend the file, or add it to `exclude`.",
    ),
    SUPPRESSION: (
        "Every suppression has a reason and suppresses something.",
        "Write `# sdscan: ignore[rule] reason`, and delete a suppression that is no longer needed.",
    ),
}

Key = tuple[str, str, str]


class Finding(NamedTuple):
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    scope: str
    rule: str
    subject: str
    metric: int | None
    message: str

    @property
    def key(self) -> Key:
        return self.file, self.rule, self.scope

    @property
    def is_whole_file(self) -> bool:
        return self[1:5] == (1, 1, 1, 1)

    @property
    def can_be_accepted(self) -> bool:
        """Unread code is accepted by its digest, so a file with no readable bytes never is."""
        return self.rule != UNREADABLE or bool(self.subject)


def in_order(finding: Finding) -> tuple[object, ...]:
    return finding[:3], finding[6:8], finding[9]
