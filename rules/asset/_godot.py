"""Godot's paths, for `asset/missing`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial

from sdscan import Expr, Link, Project, Reference, Script, Source, Span, language_of, name_of

from ._absent import Absent

_BINARY = tuple(
    """
    .anim .atlastex .fontdata .lmbake .material .mesh .meshlib .multimesh .occ .phymat .res .sample
    .scn .shape .stylebox .tex .theme
    """.split()
)
_HOLD_UIDS = (".import", ".tres", ".tscn", ".uid")
_GENERATED = r"\.translation$|(?:^|/)\.(?:godot|import)/"
_LOADERS = ("load", "change_scene_to_file", "load_threaded_request")
_TESTS = ("dir_exists", "dir_exists_absolute", "exists", "file_exists")
_TO_LAST = ("copy", "copy_absolute", "rename", "rename_absolute")
_WRITERS = (*_TO_LAST, "save", "save_jpg", "save_png", "save_webp")
_EXPORTED = re.compile(rb'\n[\w/]++ *= *"(uid://\w+|res://[^"\n]+\.(?:tscn|tres|scn))"')


def paths_in(source: Source) -> Iterator[Reference]:
    if not isinstance(source, Script):
        return iter([*source.imports(), *_exported(source)])
    loaded = {each.at: each for each in (*source.imports(), *_loaded(source))}.values()
    optional = tuple(_optional(source)) if any(each.role == "call" for each in loaded) else ()
    return (
        each for each in loaded if each.role != "call" or not f"{each.name}/".startswith(optional)
    )


def _optional(source: Script) -> Iterator[str]:
    """The files and folders that a script tests for or writes, each with a closing `/`."""
    for call in source.calls(*_TESTS, *_WRITERS, "is_plugin_enabled", "open"):
        arguments = call.expression.arguments
        is_only_read = call.name == "open" and "WRITE" not in source.text(call.expression)
        named = arguments[-1:] if call.name in _TO_LAST else arguments[:2]
        for path in filter(None, (_path(source, each) for each in named if not is_only_read)):
            is_plugin = call.name == "is_plugin_enabled"
            if (folder := f"res://addons/{path}" if is_plugin else path) != "res://":
                yield folder.removesuffix("/") + "/"


def _exported(source: Source) -> Iterator[Reference]:
    """The properties of a scene's nodes that name a scene, a resource or a UID."""
    first_node = source.code.find(b"\n[node ") if b"://" in source.code else -1
    for found in _EXPORTED.finditer(source.code, first_node) if first_node >= 0 else ():
        if not (re.match(rb"\nmetadata/|\n\w*text\b", found[0]) or source.in_string(found.start())):
            at = Span(*found.span(1))
            yield Reference(source.place(at), source.text(at), "call", "path")


def _loaded(source: Script) -> Iterator[Reference]:
    for call in source.calls(*_LOADERS):
        is_engines = call.name != "load" or call.receiver in ("", "ResourceLoader")
        for argument in call.expression.arguments[:1] if is_engines else ():
            if path := _path(source, argument):
                yield Reference(source.place(argument), path, "call", "path")


def _path(source: Script, argument: Expr) -> str | None:
    """A literal, or a constant of this script that holds one."""
    binding = source.lookup(argument.name, argument.start_byte) if argument.kind == "name" else None
    if binding and binding.declaration.kind == "constant" and binding.declaration.value_node:
        return source.literal(binding.declaration.value_node)
    return source.string_value(argument)


def missing(project: Project, references: list[Reference]) -> Iterator[Absent]:
    godot, knows_every_uid = project.godot, cache(partial(_knows_every_uid, project))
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
            if knows_every_uid(game):
                yield Absent(reference.at, link.uid, game, [])
            else:
                project.pass_over([origin], "names a UID that no file here shows", in_part=True)
        elif (path and language_of(path) == "asset" and godot.is_hidden(path)) or (
            path and path not in project.files and not _is_rescued(project, origin, link, path)
        ):
            yield Absent(reference.at, link.path, game, [path])


def _knows_every_uid(project: Project, game: str) -> bool:
    """Not if git ignores some of the files that hold them, or if a binary resource may."""
    godot = project.godot
    bare = (p for p in godot.files_of(game, "gdscript", "asset") if not godot.uid_of(p))
    beside = [f"{path}.uid" if path.endswith(".gd") else f"{path}.import" for path in bare]
    binaries = (p for p in godot.files_of(game, "unknown") if p.endswith(_BINARY))
    if any(binaries) or project.unseen(beside):
        return False
    holders = project.with_ignored(game, _HOLD_UIDS)
    return all(path in project.files or godot.is_hidden(path) for path in holders)


def _is_rescued(project: Project, origin: str, link: Link, path: str) -> bool:
    """A binary resource's UID cannot be read, so a file of the same name is taken for it."""
    if (is_generated := bool(re.search(_GENERATED, path))) or not link.uid:
        return is_generated
    name = name_of(path)
    others = project.godot.files_of(project.godot.game_of(origin), "unknown")
    if path.endswith(_BINARY) and any(name_of(other) == name for other in others):
        return True
    return bool(project.godot.locate(origin, link))
