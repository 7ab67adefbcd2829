"""What a change did to the debt and to the policy, as `sdscan gate` reports it."""

from collections.abc import Sequence

from sdscan.model.findings import Finding, Silenced
from sdscan.model.results import Fixed, Result
from sdscan.tuples import NamedTuple


class Base(NamedTuple):
    name: str
    commit: str  # where this work left it


class Loosening(NamedTuple):
    rule: str  # empty if it is of every rule
    file: str
    change: str
    line: int | None = None


class Fault(NamedTuple):
    """An example of one of the project's own rules that does not hold."""

    rule: str
    message: str


class Review(NamedTuple):
    check: Result
    base: Base | None = None  # `None` if the comparison was never made
    faults: Sequence[Fault] = ()
    added: Sequence[Finding] = ()
    silenced: Sequence[Silenced] = ()
    loosened: Sequence[Loosening] = ()
    paid: Sequence[Fixed] = ()
    approval: str = ""
    is_adoption: bool = False
    has_uncommitted: bool = False

    @property
    def objections(self) -> int:
        return len(self.added) + len(self.silenced) + len(self.loosened)

    @property
    def verdict(self) -> str:
        is_held = self.faults or (self.objections and not self.approval)
        return "fail" if is_held and self.check.verdict == "pass" else self.check.verdict

    @property
    def exit_code(self) -> int:
        return ("pass", "fail", "error").index(self.verdict)
