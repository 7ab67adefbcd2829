"""Godot's paths, for `asset/missing`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sdscan import Link, Project, Reference, Script, Source, name_of

from ._absent import Absent

_BINARY = (".res", ".scn", ".material", ".mesh", ".anim", ".shape", ".theme", ".lmbake", ".occ")
_GENERATED = r"\.translation$|(?:^|/)\.(?:godot|import)/"


def paths_in(source: Source) -> Iterator[Reference]:
    tested = set()
    if isinstance(source, Script):
        calls = source.calls("exists", "file_exists")
        tested = {source.literal(call.arguments[0]) for call in calls if call.arguments}
    return (each for each in source.imports() if each.role != "call" or each.name not in tested)


def missing(project: Project, references: list[Reference]) -> Iterator[Absent]:
    godot = project.godot
    for reference in references:
        origin, link, is_loaded = reference.at.file, Link.of(reference), reference.role == "call"
        # Only `preload` is relative to its script. A UID alone may live in a file left out of git.
        full = f"res://{link.path}" if is_loaded and ":" not in link.path else link.path
        path = link.path and godot.expected_path(origin, full)
        if not path or path in project.files or godot.game_of(origin) is None:
            continue
        may_appear = re.search(_GENERATED, path)
        if not (may_appear or godot.is_hidden(origin) or _is_rescued(project, origin, link, path)):
            yield Absent(reference.at, link.path, [path])


def _is_rescued(project: Project, origin: str, link: Link, path: str) -> bool:
    """A binary resource's UID cannot be read, so a file of the same name is taken for it."""
    if not link.uid:
        return False
    name = name_of(path)
    if path.endswith(_BINARY) and any(f.endswith(name) for f in project.files_in("unknown")):
        return True
    return bool(project.godot.locate(origin, link))
