"""Applies suppression comments and `[[exempt]]` tables, and reports those that are idle."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from functools import cached_property

from sdscan.config.settings import Config
from sdscan.errors import suggest
from sdscan.model.findings import ENGINE_RULES, SUPPRESSION, Finding, Silenced
from sdscan.model.places import Place
from sdscan.model.records import WHOLE_FILE, Directive


class Suppressions:
    def __init__(self, directives: Mapping[str, Sequence[Directive]], config: Config) -> None:
        self._directives = directives
        self._config = config
        self._by_line: dict[tuple[str, int], list[Directive]] = {}
        for path, found in directives.items():
            for directive in found:
                for line in directive.lines:
                    self._by_line.setdefault((path, line), []).append(directive)
        self._used: set[object] = set()

    def sift(
        self, findings: Sequence[Finding], line_of: Callable[[Finding], str]
    ) -> tuple[list[Finding], list[Silenced]]:
        """The findings that stand, and those that do not."""
        if not (self._directives or self._config.exemptions):
            return list(findings), []
        standing, silenced = [], []
        for finding in findings:
            if finding.rule not in ENGINE_RULES and (by := self._silencer(finding, line_of)):
                silenced.append(Silenced(finding, by))
            else:
                standing.append(finding)
        return standing, silenced

    def _silencer(self, finding: Finding, line_of: Callable[[Finding], str]) -> Place | None:
        path, rule = finding.file, finding.rule
        comments = [
            directive.at
            for line in ((WHOLE_FILE, finding.line) if path in self._directives else ())
            for directive in self._by_line.get((path, line), ())
            if directive.waives(rule)
        ]
        tables = [
            index
            for index, exemption in enumerate(self._config.exemptions)
            if exemption.waives(rule, path) and exemption.admits(finding, line_of)
        ]
        self._used.update([(at, rule) for at in comments], tables)
        if tables:
            return self._exemption_places[tables[0]]
        return comments[0] if comments else None

    @cached_property
    def _exemption_places(self) -> list[Place]:
        return self._config.exemption_places()

    def comment_faults(
        self, known: Collection[str], ran: Container[str], unread: Container[str]
    ) -> Iterator[Finding]:
        """A rule that did not run, or did not see the whole file, says nothing of its comments."""
        for path, directives in self._directives.items():
            for directive in (directive for directive in directives if directive.ours):
                at = directive.at
                if not directive.rules:
                    yield _fault(at, "", "this suppression names no rule")
                for rule in directive.rules:
                    if rule in ENGINE_RULES:
                        yield _fault(at, rule, f"`{rule}` cannot be suppressed")
                    elif rule not in known:
                        yield _fault(at, rule, f"there is no rule `{rule}`.{suggest(rule, known)}")
                    elif rule not in ran:
                        continue
                    elif (directive.at, rule) not in self._used and path not in unread:
                        yield _fault(at, rule, idle_message(rule))
                    elif not directive.has_reason:
                        yield _fault(
                            at,
                            f"{rule} unexplained",
                            f"this suppression of `{rule}` gives no reason",
                        )

    def idle_exemptions(self, ran: Container[str]) -> Iterator[Finding]:
        for index, exemption in enumerate(self._config.exemptions):
            if exemption.rule in ran and index not in self._used:
                message = f"this exempts no `{exemption.rule}` finding"
                yield _fault(self._exemption_places[index], exemption.rule, message)


def idle_message(rule: str) -> str:
    return f"there is no `{rule}` finding here to suppress"


def _fault(at: Place, subject: str, message: str) -> Finding:
    return Finding(*at, SUPPRESSION, subject, None, message)
