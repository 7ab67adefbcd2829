"""Applies suppression comments and `[[exempt]]` tables, and reports those that are idle."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence

from sdscan.config.settings import Config
from sdscan.errors import suggest
from sdscan.model.findings import ENGINE_RULES, SUPPRESSION, Finding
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

    def filter(
        self, findings: Sequence[Finding], line_of: Callable[[Finding], str]
    ) -> list[Finding]:
        if not (self._directives or self._config.exemptions):
            return list(findings)
        return [f for f in findings if f.rule in ENGINE_RULES or not self._suppresses(f, line_of)]

    def _suppresses(self, finding: Finding, line_of: Callable[[Finding], str]) -> bool:
        path, rule = finding.file, finding.rule
        users: list[object] = [
            (directive.at, rule)
            for line in ((finding.line, WHOLE_FILE) if path in self._directives else ())
            for directive in self._by_line.get((path, line), ())
            if rule in directive.rules
            or (not directive.ours and not directive.rules and rule.startswith("quality/"))
            if directive.ours or rule.startswith("quality/")
        ]
        users += [
            index
            for index, exemption in enumerate(self._config.exemptions)
            if exemption.rule == rule
            and path in exemption.paths
            and (not exemption.contains or exemption.contains in line_of(finding))
        ]
        self._used.update(users)
        return bool(users)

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
                        yield _fault(at, rule, f"there is no `{rule}` finding here to suppress")
                    elif not directive.has_reason:
                        yield _fault(
                            at,
                            f"{rule} unexplained",
                            f"this suppression of `{rule}` gives no reason",
                        )

    def idle_exemptions(self, ran: Container[str]) -> Iterator[Finding]:
        text = self._config.text
        headings = list(re.finditer(r"(?m)^[ \t]*\[\[.*\bexempt\s*\]\]", text))
        for index, exemption in enumerate(self._config.exemptions):
            if exemption.rule in ran and index not in self._used:
                line = text.count("\n", 0, headings[index].start()) + 1 if headings[index:] else 1
                at = Place(self._config.file or "", line, 1, line, 1)
                yield _fault(at, exemption.rule, f"this exempts no `{exemption.rule}` finding")


def _fault(at: Place, subject: str, message: str) -> Finding:
    return Finding(*at, SUPPRESSION, subject, None, message)
