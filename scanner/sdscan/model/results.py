"""What a check found, for reports and for gate scripts."""

from collections.abc import Sequence

from sdscan.model.findings import KNOWN, Finding, Silenced, in_order
from sdscan.tuples import NamedTuple


class Judged(NamedTuple):
    """A finding, and how it stands against the baseline."""

    finding: Finding
    status: str  # new, worse or known
    accepted: int | None = None  # the size, or how many of this subject, the baseline allows


class Fixed(NamedTuple):
    """Accepted debt that is gone, or smaller than recorded."""

    file: str
    rule: str
    scope: str
    subject: str
    metric: int | None  # the size that the baseline records
    now: int | None = None  # the size today; `None` if the finding is gone
    silenced: bool = False  # the code still has it, but a comment or the configuration lets it off


class RuleResult(NamedTuple):
    """How one rule fared."""

    rule: str
    files: int  # how many it judged
    regressions: int
    known: int
    trusted: bool  # false if it crashed, or a worker did
    summary: str
    fix: str
    reason: str
    help: str  # why the rule exists, from its docstring

    def counts(self) -> dict[str, object]:
        """Its row in the JSON output."""
        return {name: getattr(self, name) for name in ("rule", "files", "regressions", "known")}


class Unjudged(NamedTuple):
    """Files that a rule covers and has not judged, or not whole."""

    rule: str
    cause: str  # it follows a file's name, as in `could not be read`
    paths: tuple[str, ...]  # a folder whose content is not here counts as one

    def counts(self) -> dict[str, object]:
        """Its row in the JSON output."""
        return {"rule": self.rule, "cause": self.cause, "files": len(self.paths)}


class BaselineState(NamedTuple):
    """What a check has noticed about the baseline file."""

    has_debt: bool = False  # whether it holds any entry
    untracked: str = ""  # its path, if only the work tree has it and was not read
    is_outdated: bool = False  # it is from a release that found less


class Result(NamedTuple):
    """The outcome of one check. Later checks never change it."""

    root: str = ""  # the project's folder
    prefix: str = ""  # of the root, in its git repository
    files: int = 0  # how many were scanned
    regressions: Sequence[Judged] = ()  # the findings that are new or worse
    known: Sequence[Finding] = ()  # those that the baseline accepts
    silenced: Sequence[Silenced] = ()  # those that are suppressed
    fixed: Sequence[Fixed] = ()  # accepted debt that is gone or smaller
    moved: int = 0  # how many entries followed their code to another place
    rules: Sequence[RuleResult] = ()
    unjudged: Sequence[Unjudged] = ()
    errors: Sequence[str] = ()  # why the scan cannot be trusted
    strict: bool = False  # whether `fixed` fails the check
    baseline: BaselineState = BaselineState()
    selection: Sequence[str] = ()  # what `--select` named
    skipped: Sequence[str] = ()  # why some of the paths that were asked for were not scanned
    fixable: int = 0  # of the findings that a command shows, how many `sdscan fix` offers to mend

    @property
    def verdict(self) -> str:
        """`pass`, `fail`, or `error` if the scan cannot be trusted."""
        if self.errors:
            return "error"
        return "fail" if self.regressions or (self.strict and self.fixed) else "pass"

    @property
    def exit_code(self) -> int:
        """0, 1 or 2, in that order."""
        return ("pass", "fail", "error").index(self.verdict)

    @property
    def findings(self) -> list[Judged]:
        """All that are not suppressed, in order."""
        known = (Judged(finding, KNOWN) for finding in self.known)
        return sorted((*self.regressions, *known), key=lambda judged: in_order(judged.finding))


class Point(NamedTuple):
    """The accepted debt at one time."""

    time: int
    commit: str
    debt: int


class DebtHistory(NamedTuple):
    """Of the paths and rules that a report covers."""

    points: Sequence[Point]  # the last is today's
    paths: Sequence[str]
    commit: str
    has_changes: bool
