"""Compares two lists of path patterns by what they match, not by their text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sdscan.gate.renames import Renames
from sdscan.patterns import Paths, as_pattern, typed_path

_ANY = "\u2603"  # stands for a name that no pattern spells out


def gained(old: Paths, new: Paths, renames: Renames) -> list[str]:
    """What `new` matches and `old` did not: files, or else patterns that await theirs."""
    following = Paths(followers(old.patterns, new.patterns, renames).values())
    files = [
        path
        for path in new.among(renames.now)
        if renames.origin(path) not in old
        and (path in renames.before or path in renames.old_names or path not in following)
        and not (path in old and renames.origin(path) not in new)  # it moved; no pattern did
    ]
    fresh = [each for each in new.patterns if each not in following.patterns]
    return sorted(files) or _telling([*fresh, *old.patterns], inside=new, outside=old)


def lost(old: Paths, new: Paths, renames: Renames) -> list[str]:
    """What `old` matched and `new` does not. A pattern may go when all its files have."""
    files = [
        successor
        for path in old.among(renames.before)
        if (successor := renames.successor(path)) in renames.now and successor not in new
        if successor in old or path not in new
    ]
    emptied = set(old.unmatched(renames.now)).difference(old.unmatched(renames.before))
    kept = [each for each in old.patterns if each not in emptied]
    return sorted(files) or _telling([*kept, *new.patterns], inside=old, outside=new)


def followers(old: Sequence[str], new: Sequence[str], renames: Renames) -> dict[str, str]:
    """For each pattern whose files have all gone elsewhere, the one that names them there."""
    found: dict[str, str] = {}
    for former in Paths(old).unmatched(renames.now) if renames.new_names else ():
        for path in _alone(former).among(renames.new_names):
            successor = renames.new_names[path]
            for latter in (each for each in new if each not in old and successor in _alone(each)):
                if _form(former, path) == _form(latter, successor):
                    found[former] = latter
    return found


def under_old_names(old: Paths, new: Paths, renames: Renames) -> list[str]:
    """Today's patterns, made to say of the base's files what they say of them now."""
    if old.patterns == new.patterns:
        return list(new.patterns)
    left = (path for path in old.among(renames.before) if path not in renames.now)
    carried = [p for p in left if p not in renames.new_names or renames.new_names[p] in new]
    literal = ["/" + as_pattern(path) for path in sorted(carried)]
    return [*new.patterns, *literal] if new else []


def _alone(pattern: str) -> Paths:
    return Paths([pattern.lstrip().removeprefix("!")])


def _form(pattern: str, path: str) -> tuple[object, ...]:
    """Its sign, its wildcards, and whether it names the file or a folder above it."""
    ending = re.split(r"[*?/]", typed_path(pattern).rstrip("/"))[-1]
    return pattern.lstrip().startswith("!"), re.findall(r"[*?]", pattern), path.endswith(ending)


def _telling(patterns: Sequence[str], *, inside: Paths, outside: Paths) -> list[str]:
    def tells(pattern: str) -> bool:
        if re.search(r"(?<!\\)\[", pattern):  # no one name stands for a class of letters
            return (pattern in inside.patterns) != (pattern in outside.patterns)
        return any(path in inside and path not in outside for path in _typical_paths(pattern))

    return list(dict.fromkeys(filter(tells, patterns)))


def _typical_paths(pattern: str) -> Iterator[str]:
    """Paths that it matches, and that another pattern matches only if it is as wide."""
    glob = typed_path(pattern.lstrip().removeprefix("!"))
    is_anchored = "/" in glob.rstrip("/")
    for folders in ("", f"{_ANY}/{_ANY}/"):
        path = re.sub(r"[*?]", _ANY, glob.replace("**/", folders)).replace("\\", "").strip("/")
        path = path if is_anchored else folders + path
        if glob.endswith("/") or "." not in glob.rpartition("/")[2]:
            yield f"{path}/{_ANY}/{_ANY}".lstrip("/")
        else:
            yield path
