"""The base of a rule whose facts are many, and nearly all sound."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from sdscan import Project, Report, Rule, Source, Span, Spanned

C = TypeVar("C", bound=Hashable)


class Fault(NamedTuple):
    message: str
    subject: str
    word: str = ""  # if given, the finding is at the next such word from the claim's place


class Claims(NamedTuple):
    file: str
    distinct: list[Any]


class Placeless(Rule[Source], Generic[C]):
    """It keeps each distinct claim of a file once, and finds the places of only the false ones."""

    def claims(self, source: Source) -> Iterable[tuple[C, Spanned]]:
        raise NotImplementedError

    def judge(self, project: Project) -> Callable[[str, C], Fault | None]:
        """What is wrong with a claim of a file, if anything is."""
        raise NotImplementedError

    def stands(self, project: Project, source: Source, at: Spanned) -> bool:
        """Whether a false claim is to be reported at one of its places."""
        return True

    def collect(self, source: Source) -> Iterator[Claims]:
        if distinct := dict.fromkeys(claim for claim, _ in self.claims(source)):
            yield Claims(source.path, list(distinct))

    def check_project(self, project: Project) -> Iterator[Report]:
        faults: dict[str, dict[C, Fault]] = {}
        fault_of = self.judge(project)
        for path, claims in project.facts(self, Claims):
            for claim in claims:
                if fault := fault_of(path, claim):
                    faults.setdefault(path, {})[claim] = fault
        for path, false_claims in faults.items():
            for source in project.sources(path):
                for claim, at in self.claims(source) if source.language in self.languages else ():
                    if (fault := false_claims.get(claim)) and self.stands(project, source, at):
                        place = source.place(_narrowed(source, at, fault.word))
                        yield Report(place, fault.message, fault.subject)


def _narrowed(source: Source, at: Spanned, word: str) -> Spanned:
    whole = re.compile(rb"(?<![\w\x80-\xff])%s(?![\w\x80-\xff])" % re.escape(word.encode()))
    found = whole.search(source.code, at.start_byte) if word else None
    return Span(*found.span()) if found else at
