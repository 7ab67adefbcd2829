"""Code that has slipped out of the rules' sight with no change to the configuration."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sdscan.engine.scan import Scan
from sdscan.engine.silences import is_allowed
from sdscan.errors import Unreadable
from sdscan.files.git import Git, split_paths
from sdscan.files.reading import gap_at
from sdscan.gate.past import Past
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.model.paths import folders_of, name_of
from sdscan.model.records import WHOLE_FILE
from sdscan.model.review import Loosening
from sdscan.patterns import normalize_path


def escapes(now: Scan, then: Scan, past: Past) -> Iterator[Loosening]:
    """`then` is of the base under today's rules, so only the files can differ."""
    yield from _left_out(now, then, past)
    yield from _newly_unjudged(now, then, past)
    yield from _new_blankets(now, then, past)
    yield from _changed_out_of_sight(now, past)


def _left_out(now: Scan, then: Scan, past: Past) -> Iterator[Loosening]:
    renames, plan = past.renames, now.plan
    for old in sorted(then.scanned.keys() - now.scanned.keys()):
        path = renames.successor(old)
        if language_of(old) not in SCRIPTS | {"resource"} or plan.files.listing.gaps.get(path):
            continue
        if path in plan.layout.never_loaded:
            yield Loosening("", path, "it is now in a dot folder or behind a `.gdignore`")
        elif path not in renames.now:
            if _is_hidden(now, path):
                yield Loosening("", path, "it is still there, but git no longer lists it")
        elif path in plan.config.settings.exclude:
            yield Loosening("", path, f"it was moved from {old} to where `exclude` applies")
        else:
            yield from _moved_past_rules(now, then, old, path)


def _is_hidden(now: Scan, path: str) -> bool:
    files = now.plan.files
    return files.has(path) and now.evidence.exists(path) and not gap_at(files, path)


def _moved_past_rules(now: Scan, then: Scan, old: str, path: str) -> Iterator[Loosening]:
    """Leaving a rule's `paths` is how code leaves a core, and is not among these."""
    for name in now.plan.rules:
        before, rule = then.plan.load(name), now.plan.load(name)
        was_checked = name in then.scanned[old] and not is_allowed(before, old)
        if was_checked and (path in rule.exclude or is_allowed(rule, path)):
            yield Loosening(name, path, f"it was moved from {old} to where this rule lets it off")


def _newly_unjudged(now: Scan, then: Scan, past: Past) -> Iterator[Loosening]:
    """Honest code can be beyond a rule in part. That counts only if git was told to ignore more."""
    fresh = [
        (name, path, cause)
        for name, causes in sorted(now.passed_over.items())
        for path, cause in sorted(causes.items())
        if (old := past.renames.origin(path)) in then.scanned
        and old not in then.passed_over.get(name, ())
    ]
    counts_parts = any(cause.is_partial for _, _, cause in fresh) and _ignores_more(now, past)
    for name, path, cause in fresh:
        if counts_parts or not cause.is_partial:
            yield Loosening(name, path, f"it was judged, but now {cause.text}")


def _ignores_more(now: Scan, past: Past) -> bool:
    for path in (path for path in past.renames.now if name_of(path) == ".gitignore"):
        with suppress(Unreadable):
            before = past.files.read(path).split() if past.files.has(path) else []
            if set(now.plan.files.read(path).split()).difference(before):
                return True
    return False


def _new_blankets(now: Scan, then: Scan, past: Past) -> Iterator[Loosening]:
    """A comment that waives a rule in a whole file also waives what is written there later."""
    for path in [path for path in now.scanned if now.records[path].directives]:
        for directive in (d for d in now.records[path].directives if WHOLE_FILE in d.lines):
            old = past.renames.origin(path)
            waived = filter(directive.waives, now.plan.rules)
            if not all(is_blanketed(then, old, rule) for rule in waived):
                yield Loosening("", path, "this `ignore-file` is new or wider", directive.at.line)


def _changed_out_of_sight(now: Scan, past: Past) -> Iterator[Loosening]:
    if not (gaps := now.plan.gaps):
        return
    listed = ("diff", "-z", "--relative", "--name-only", "--cached", past.files.commit, "--")
    changed = map(normalize_path, split_paths(Git(past.files.root).run(*listed)))
    touched = {gap for path in changed for gap in (path, f"{path}/", *folders_of(path))}
    for gap in sorted(touched.intersection(gaps)):
        yield Loosening("", gap, f"it has changed, but {gaps[gap]}, so it was not judged")


def is_blanketed(scan: Scan, path: str, rule: str) -> bool:
    """Whether a comment waives `rule` in the whole file."""
    directives = scan.records[path].directives if path in scan.scanned else ()
    return any(WHOLE_FILE in each.lines and each.waives(rule) for each in directives)
