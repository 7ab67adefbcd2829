"""What each rule judged. A file is judged, left out by the configuration, or unjudged."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain

from sdscan.config.selection import is_selected
from sdscan.engine.scan import Scan
from sdscan.model.findings import ENGINE_RULES
from sdscan.model.kinds import language_of
from sdscan.model.results import Unjudged
from sdscan.model.runs import Cause
from sdscan.tuples import NamedTuple

_UNREAD = Cause("could not be read")
_PARTLY_UNREAD = Cause("could be read only in part", is_partial=True)


class Coverage(NamedTuple):
    judged: dict[str, int]  # how many files, by rule
    unjudged: list[Unjudged]
    blind: list[str]  # a message for each rule that had to judge something, and did not


def coverage_of(scan: Scan, includes: Callable[[str], bool] | None) -> Coverage:
    """The counts are of the files that `includes` admits."""
    plan, judged, unjudged = scan.plan, {}, list[Unjudged]()
    blind, has_seen = [], set()
    for name in sorted(plan.reported):
        covered = plan.counted(name)
        causes = _causes(scan, name, covered)
        counted = set[str]().union(*map(set(causes).intersection, covered if causes else ()))
        if sum(map(len, covered)) > sum(not causes[path].is_partial for path in counted):
            has_seen.add(name)
        elif plan.recipes[name].named or name in plan.chosen:
            blind.append(_blind(f"`{name}`", causes, plan.rules[name].languages))
        causes |= _gaps(scan, name)
        if includes:
            covered = [list(filter(includes, files)) for files in covered]
            counted = set(filter(includes, counted))
            causes = {path: cause for path, cause in causes.items() if includes(path)}
        judged[name] = sum(map(len, covered)) - len(counted)
        unjudged += _by_cause(name, causes)
    if plan.reported and not (
        has_seen or blind or not plan.chosen or _asks_for_reading(plan.chosen)
    ):
        blind.append(_blind("the selection", {}, frozenset()))
    return Coverage(judged, unjudged, blind)


def _asks_for_reading(chosen: Collection[str]) -> bool:
    return any(is_selected(name, chosen) for name in ENGINE_RULES)


def _causes(scan: Scan, name: str, covered: list[list[str]]) -> dict[str, Cause]:
    causes = dict(scan.passed_over.get(name, {}))
    if scan.unread and scan.plan.rules[name].languages:
        for path in chain.from_iterable(map(set(scan.unread).intersection, covered)):
            causes[path] = _UNREAD if scan.unread[path] else causes.get(path, _PARTLY_UNREAD)
    return causes


def _gaps(scan: Scan, name: str) -> dict[str, Cause]:
    """Nothing is known of what a folder holds, so it may hold files for any rule."""
    rule, gaps = scan.plan.rules[name], scan.plan.gaps
    folders = rule.selection.exclude.without([path for path in gaps if path.endswith("/")])
    kinds = rule.languages
    files = [p for p in gaps if not p.endswith("/") and (not kinds or language_of(p) in kinds)]
    return {
        path: Cause(gaps[path])
        for path in (*folders, *(scan.plan.among(name, files) if files else ()))
    }


def _by_cause(rule: str, causes: Mapping[str, Cause]) -> Iterator[Unjudged]:
    paths: dict[Cause, list[str]] = {}
    for path in sorted(causes):
        paths.setdefault(causes[path], []).append(path)
    return (Unjudged(rule, cause.text, tuple(paths[cause])) for cause in sorted(paths))


def _blind(who: str, causes: Mapping[str, Cause], kinds: frozenset[str]) -> str:
    if not causes:
        read = f" (it reads these kinds: {', '.join(sorted(kinds))})" if kinds else ""
        return f"{who} judged nothing: it covers no file{read}"
    path = min(causes)
    return f"{who} judged nothing: {path} {causes[path].text}"
