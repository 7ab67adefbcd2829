"""Looks up a class by name alone, as a document mentions it: in any game and any language."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from sdscan.languages.structure import Reference
from sdscan.model.places import Place
from sdscan.model.summaries import Outline
from sdscan.semantic.godot_reference import BASE_METHODS, CLASS_FAMILIES, OTHER_CLASSES

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

_FULLY_KNOWN = ("Object", "RefCounted", "Resource", "Node")
# How the engine words the methods of its other classes.
_ENGINE_VERBS = ("_", "add_", "draw_", "get_", "grab_", "has_", "hide", "is_", "look_", "move_",
                 "play", "queue_", "remove_", "set_", "show", "stop", "to_")  # fmt: skip


class Classes:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._names = project.godot.names

    def has_method(self, owner: str, method: str) -> bool | None:
        head = owner.partition(".")[0]
        verdicts = [
            self._script_has(path, f"{owner}.{method}") for path in self._globals.get(head, ())
        ]
        for path, scope in self._scoped.get(owner.rpartition(".")[2], ()):
            if path.endswith(".gd"):
                verdicts.append(self._script_has(path, f"{scope}.{method}"))
            else:
                verdicts.append(
                    f"{scope}.{method}" in self._outlines[path]
                    or self._may_inherit(path, scope, method)
                )
        if verdicts:
            return any(verdicts)
        is_engines = (
            self._names.is_node(head) or head in OTHER_CLASSES or head.startswith(CLASS_FAMILIES)
        )
        return True if is_engines or head in self._foreign else None

    def _script_has(self, path: str, name: str) -> bool:
        meaning = self._project.resolve(Reference(Place(path), name, "value"))
        method = name.rpartition(".")[2]
        if meaning.defined_in or method in BASE_METHODS or not meaning.receiver:
            return True
        return meaning.receiver not in _FULLY_KNOWN and method.startswith(_ENGINE_VERBS)

    def _may_inherit(self, path: str, scope: str, method: str) -> bool:
        """A Python class with bases may inherit any method that the project has."""
        return self._outlines[path][scope][0] == "subclass" and method in self._methods

    @cached_property
    def _methods(self) -> set[str]:
        return {
            scope.rpartition(".")[2] for outline in self._outlines.values() for scope in outline
        }

    @cached_property
    def _globals(self) -> dict[str, list[str]]:
        """For each `class_name` and autoload, a script from which it can be seen."""
        godot = self._project.godot
        found: dict[str, list[str]] = {}
        scripts = {godot.game_of(path): path for path in self._project.files_in("gdscript")}
        for game, path in scripts.items():
            for name in (*self._names.global_classes(game), *godot.autoloads(game)):
                found.setdefault(name, []).append(path)
        return found

    @cached_property
    def _outlines(self) -> dict[str, Outline]:
        return self._project.outlines(self._project.files_in("gdscript", "python", "renpy"))

    @cached_property
    def _scoped(self) -> dict[str, list[tuple[str, str]]]:
        """Python's classes and GDScript's inner ones."""
        found: dict[str, list[tuple[str, str]]] = {}
        for path, outline in self._outlines.items():
            for scope, (kind, _, _) in outline.items():
                if kind in ("class", "subclass"):
                    found.setdefault(scope.rpartition(".")[2], []).append((path, scope))
        return found

    @cached_property
    def _foreign(self) -> set[str]:
        """Names whose methods cannot be seen: imports, constants and C# classes."""
        scripts = self._project.files_in("gdscript", "python", "renpy")
        stems = (
            path.rpartition("/")[2].partition(".")[0] for path in self._project.files_in("other")
        )
        return self._project.declared_names(scripts).union(stems)
