"""The base of a rule whose facts are many, and nearly all sound."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from sdscan import Place, Project, Report, Rule, Source, Span, Spanned

C = TypeVar("C", bound=Hashable)


class Fault(NamedTuple):
    message: str
    subject: str
    word: str = ""  # if given, the finding is at the next such word from the claim's place


class Site(NamedTuple):
    claim: Any
    at: Place
    setting: Any


class Claims(NamedTuple):
    file: str
    distinct: list[Any]
    sites: list[Site]


class Placeless(Rule[Source], Generic[C]):
    """It keeps each distinct claim of a file once, and finds the places of only the false ones."""

    keeps_places = False  # for claims that are so few that this costs less than a second parse

    def claims(self, source: Source) -> Iterable[tuple[C, Spanned]]:
        raise NotImplementedError

    def judge(self, project: Project) -> Callable[[str, C], Fault | None]:
        """What is wrong with a claim of a file, if anything is."""
        raise NotImplementedError

    def setting(self, source: Source, at: Spanned) -> Any:
        """What `stands` needs to know of a place."""
        return None

    def stands(self, project: Project, site: Site) -> bool:
        """Whether a false claim is to be reported at one of its places."""
        return True

    def collect(self, source: Source) -> Iterator[Claims]:
        if made := list(self.claims(source)):
            kept = made if self.keeps_places else ()
            sites = [self._site(source, claim, at) for claim, at in kept]
            yield Claims(source.path, list(dict(made)), sites)

    def _site(self, source: Source, claim: C, at: Spanned) -> Site:
        return Site(claim, source.place(at), self.setting(source, at))

    def check_project(self, project: Project) -> Iterator[Report]:
        fault_of, faults = self.judge(project), dict[str, dict[C, Fault]]()
        collected = project.facts(self, Claims)
        for path, claims, _ in collected:
            if found := {claim: fault for claim in claims if (fault := fault_of(path, claim))}:
                faults[path] = faults.get(path, {}) | found
        if self.keeps_places:
            sites = [site for each in collected if each.file in faults for site in each.sites]
        else:
            sites = [site for path in faults for site in self._found(project, path, faults[path])]
        for site in sites:
            if (fault := faults[site.at.file].get(site.claim)) and self.stands(project, site):
                yield Report(site.at, fault.message, fault.subject)

    def _found(self, project: Project, path: str, faults: dict[C, Fault]) -> Iterator[Site]:
        for source in project.sources(path):
            for claim, at in self.claims(source) if source.language in self.languages else ():
                if fault := faults.get(claim):
                    yield self._site(source, claim, _narrowed(source, at, fault.word))


def _narrowed(source: Source, at: Spanned, word: str) -> Spanned:
    whole = re.compile(rb"(?<![\w\x80-\xff])%s(?![\w\x80-\xff])" % re.escape(word.encode()))
    found = whole.search(source.code, at.start_byte) if word else None
    return Span(*found.span()) if found else at
