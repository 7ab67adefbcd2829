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
        if (game := godot.game_of(origin)) is None:
            if not project.imported_file(reference):
                project.pass_over(
                    [origin], "is in no Godot game: no project.godot is at or above it"
                )
        elif link.uid and not link.path and not godot.locate(origin, link):
            project.pass_over([origin], "names a UID that no file here has", in_part=True)
        elif path and path not in project.files and not _is_rescued(project, origin, link, path):
            yield Absent(reference.at, link.path, game, [path])


def _is_rescued(project: Project, origin: str, link: Link, path: str) -> bool:
    """A binary resource's UID cannot be read, so a file of the same name is taken for it."""
    if (is_generated := bool(re.search(_GENERATED, path))) or not link.uid:
        return is_generated
    name = name_of(path)
    if path.endswith(_BINARY) and any(f.endswith(name) for f in project.files_in("unknown")):
        return True
    return bool(project.godot.locate(origin, link))
