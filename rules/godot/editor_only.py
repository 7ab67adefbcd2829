"""The rule `godot/editor-only`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import cast

from sdscan import (
    Example,
    Fact,
    Link,
    Project,
    Report,
    Rule,
    Script,
    Source,
    is_engine_class,
)

_EDITOR_CLASS = re.compile(
    rb"Editor[A-Z]\w*|ScriptEditor(?:Base)?\b|ScriptCreateDialog\b|FileSystemDock\b"
)
_TELLING = (b"Editor", b"ScriptCreateDialog", b"FileSystemDock")
_LOADS_MORE = (".gd", ".tscn", ".tres")
_GAME = {"project.godot": '[autoload]\nMap="*res://map.gd"\n'}


class EditorOnly(Rule[Source]):
    """A script that the game loads names no class of the editor.

    An exported game lacks those classes, so the script fails to parse there, even behind
    `Engine.is_editor_hint()`. The game loads what the main scene and the autoloads hold, preload
    and extend, and what they change the scene to.
    """

    id = "godot/editor-only"
    fix = 'Use `Engine.get_singleton("EditorInterface")`, or move the code into an editor plugin.'
    languages = frozenset({"gdscript", "resource"})
    judges_alone = languages
    uses_types = False
    passing = (Example(_GAME | {"map.gd": "", "plugin.gd": "extends EditorPlugin\n"}),)
    failing = (Example(_GAME | {"map.gd": "var a = EditorInterface.get_selection()  # <-\n"}),)

    def collect(self, source: Source) -> Iterator[Fact]:
        if isinstance(source, Script) and any(word in source.code for word in _TELLING):
            words = (found[0].decode() for found in _EDITOR_CLASS.finditer(source.code))
            classes = set(filter(is_engine_class, words))
            for each in source.references(classes):
                if each.origin == "global" and each.first_word in classes:
                    yield Fact(each.at, each.first_word)

    def share(self, source: Source) -> list[Link]:
        """What it loads. A `load` call may be the very way in which editor code is kept apart."""
        links = [Link.of(each) for each in source.imports() if each.role != "call"]
        for call in source.calls("change_scene_to_file") if isinstance(source, Script) else ():
            paths = filter(None, map(cast(Script, source).literal, call.arguments[:1]))
            links += map(Link.parse, paths)
        return [link for link in links if not link.path or link.path.endswith(_LOADS_MORE)]

    def check_project(self, project: Project) -> Iterator[Report]:
        loaded_by = cache(lambda game: self._loaded(project, game))
        for at, name, _ in project.facts(self, Fact):
            game = project.godot.game_of(at.file)
            if game is not None and (holder := loaded_by(game).get(at.file)):
                message = f"`{name}` exists only in the editor, but {holder} loads this script"
                yield Report(at, message, name)

    def _loaded(self, project: Project, game: str) -> dict[str, str]:
        """Each file that the game loads, and one that makes it do so."""
        pending, holders = [f"{game}project.godot"], dict[str, str]()
        for path in pending:
            for link in (
                each for links in project.shared(self, [path]).get(path, ()) for each in links
            ):
                file = project.godot.locate(path, link) or ""
                if file.endswith(_LOADS_MORE) and file not in holders:
                    holders[file] = path
                    pending.append(file)
        return holders
