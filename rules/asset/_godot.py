"""Godot's paths, for `asset/missing`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sdscan import Fact, Project, Script, Source

_BINARY = (".res", ".scn", ".material", ".mesh", ".anim", ".shape", ".theme", ".lmbake", ".occ")
_GENERATED = r"\.translation$|(?:^|/)\.(?:godot|import)/"
_PACK = "pack"


def paths_in(source: Source) -> Iterator[Fact]:
    tested = set()
    if isinstance(source, Script):
        calls = source.calls("exists", "file_exists")
        tested = {source.literal(call.arguments[0]) for call in calls if call.arguments}
        if source.calls("load_resource_pack"):
            yield Fact(source.place(None), "", _PACK)
    for reference in source.imports():
        if reference.role != "call" or reference.name not in tested:
            yield Fact(reference.at, reference.name, reference.role)


def missing(project: Project, facts: list[Fact]) -> Iterator[tuple[Fact, str, list[str]]]:
    """Each path that leads nowhere, as written, and where the file was looked for."""
    godot = project.godot
    mounts_packs = {godot.game_of(fact.at.file) for fact in facts if fact.kind == _PACK}
    for fact in facts:
        origin, (uid, written) = fact.at.file, godot.split(fact.name)
        is_loaded = fact.kind == "call"
        # Only `preload` is relative to its script. A UID alone may live in a file left out of git.
        full = f"res://{written}" if is_loaded and ":" not in written else written
        path = written and godot.expected_path(origin, full)
        if not path or path in project.files or (game := godot.game_of(origin)) is None:
            continue
        may_appear = (is_loaded and game in mounts_packs) or re.search(_GENERATED, path)
        if not (
            may_appear or godot.is_hidden(origin) or (uid and _is_rescued(project, fact, path))
        ):
            yield fact, written, [path]


def _is_rescued(project: Project, fact: Fact, path: str) -> bool:
    """A binary resource's UID cannot be read, so a file of the same name is taken for it."""
    name = path.rpartition("/")[2]
    if path.endswith(_BINARY) and any(f.endswith(name) for f in project.files_in("unknown")):
        return True
    return bool(project.godot.locate(fact.at.file, fact.name))
