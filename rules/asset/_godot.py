"""Godot's paths, for `asset/missing`."""

from __future__ import annotations

from collections.abc import Iterator

from sdscan import Fact, Project, Script, Source

_BINARY = (".res", ".scn", ".material", ".mesh", ".anim", ".shape", ".theme", ".lmbake", ".occ")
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
        origin, game = fact.at.file, godot.game_of(fact.at.file)
        uid, _, written = (
            fact.name.rpartition("::")
            if fact.name[:4] in ("uid:", "::re") or fact.name[:2] == "::"
            else ("", "", fact.name.partition("::")[0])
        )
        if fact.kind == "call" and ":" not in written:
            written = f"res://{written}"  # only `preload` is relative to its script
        path = godot.expected_path(origin, written)
        if path is None or path in project.files or game is None or fact.kind == _PACK:
            continue
        is_generated = path.endswith(".translation") or path.startswith(
            (f"{game}.godot/", f"{game}.import/")
        )
        # A UID that sits inside a binary resource cannot be read, so it may well be valid.
        is_rescued = uid and (
            path.endswith(_BINARY) and _has_namesake(project, path) or godot.locate(origin, uid)
        )
        may_be_mounted = fact.kind == "call" and game in mounts_packs
        if not (is_generated or is_rescued or may_be_mounted or godot.is_hidden(origin)):
            yield fact, written, [path]


def _has_namesake(project: Project, path: str) -> bool:
    name = path.rpartition("/")[2]
    return any(other.endswith(name) for other in project.files_in("unknown"))
