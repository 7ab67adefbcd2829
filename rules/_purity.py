"""Tells which references are effects, for `core-purity`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import (
    Names,
    Place,
    Project,
    Reference,
    ScanError,
    Script,
    Source,
    Type,
    holds_python,
    suggest,
)

from . import _effects
from ._members import is_declared_in_game

if TYPE_CHECKING:
    from sdscan import RenPy, Resource

_PRESENTING = ("say", "menu", "show", "scene", "hide", "play", "pause", "screen")


class Effect(NamedTuple):
    at: Place
    name: str
    group: str

    def __str__(self) -> str:
        return f"`{self.name}`" if self.group == self.name else f"`{self.name}` ({self.group})"


def gather(source: Source, effects: Effects) -> Iterator[Reference | Effect]:
    """The file stage: all that is an effect by its form, or may turn out to be one."""
    yield from source.imports()
    if source.language == "resource":
        for node in cast("Resource", source).sections("node")[:1]:
            yield Effect(source.place(node.heading), "a scene", "nodes")
    if isinstance(source, Script):
        for reference in source.references(where=partial(effects.may_matter, source)):
            if effects.may_include(source, reference):
                yield reference
        yield from _syntax(source)


def _syntax(source: Script) -> Iterator[Effect]:
    found = [
        (source.place(at), "await", "await")
        for at, n in source.words("await")
        if source.kind_of(n) == "await"
    ]
    if source.language == "gdscript":
        for mark in (b"$", b"%"):
            found += [
                (source.place(n), source.text(n), "nodes")
                for n in source.symbols(mark, "node_path")
            ]
        for word in ("onready", "rpc"):
            found += [
                (source.place(at), f"@{word}", "nodes")
                for at, node in source.words(word)
                if node.parent and node.parent.type == "annotation"
            ]
    elif source.language == "renpy":
        shown = (
            s
            for s in cast("RenPy", source).statements
            if s.kind.endswith(_PRESENTING) and s.context == "script"
        )
        found += [(source.place(statement), statement.kind, "engine") for statement in shown]
    return (Effect(at, name, group) for at, name, group in found)


class Effects:
    def __init__(self, extra: Mapping[str, tuple[str, ...]], allowed: Names) -> None:
        self._extra = extra
        self._allowed = allowed
        self._harmless = Names(_effects.HARMLESS.split())
        self._found: dict[tuple[bool, str], tuple[str, str] | None] = {}

    def verify(self) -> None:
        groups = {*_effects.GODOT, *_effects.PYTHON, *self._extra}
        for name in self._allowed.names:
            is_effect = (
                self._group_of(name, True) or self._group_of(name, False) or not name.islower()
            )
            if name not in groups and "." not in name and not is_effect:
                raise ScanError(f"`allow-effects` names no group `{name}`.{suggest(name, groups)}")

    @cached_property
    def _groups(self) -> dict[bool, list[tuple[str, Names]]]:
        """For Python and for GDScript. The project's own come first, the widest last."""
        extra = [(group, Names(names)) for group, names in self._extra.items()]
        return {
            is_python: extra + [(group, Names(names.split())) for group, names in table.items()]
            for is_python, table in ((True, _effects.PYTHON), (False, _effects.GODOT))
        }

    @cached_property
    def _methods(self) -> Names:
        """The last words of GDScript's effects, as a method of a variable shows them."""
        names = (
            name.rpartition(".")[2] for _, group in self._groups[False] for name in group.names
        )
        return Names([*names, *_effects.NODE_METHODS])

    def may_matter(self, source: Script, text: str, offset: int) -> bool:
        return bool(self._methods.match(text.rpartition(".")[2])) or source.may_be_global(
            text, offset
        )

    def may_include(self, source: Script, reference: Reference) -> bool:
        if reference.origin != "variable" or self._extra:
            return True
        if source.language != "gdscript":
            return reference.head[0].text.startswith("pathlib")
        return bool(self._methods.match(reference.name.rpartition(".")[2]))

    def _group_of(self, name: str, is_python: bool) -> tuple[str, str] | None:
        """The group that `name` is in, and the part of it that the group lists."""
        key = (is_python, name)
        if key not in self._found:
            matches = (
                (group, part)
                for group, names in self._groups[is_python]
                if (part := names.match(name))
            )
            self._found[key] = None if self._harmless.match(name) else next(matches, None)
        return self._found[key]

    def split(
        self, project: Project, references: Iterable[Reference], effects: list[Effect]
    ) -> tuple[list[Effect], list[Reference]]:
        """The effects that are not allowed, and the references that are no effects at all."""
        modules: list[Effect] = []
        rest = []
        for reference in references:
            if effect := self._effect(project, reference):
                is_import = reference.is_import and reference.role == "import"
                (modules if is_import else effects).append(effect)
            else:
                rest.append(reference)
        # An import is reported only when none of its uses is there to say more.
        named = [
            f"{project.resolve(r).name}."
            for r in references
            if modules and r.origin in ("import", "global")
        ]
        effects += [m for m in modules if not any(name.startswith(f"{m.name}.") for name in named)]
        allowed = self._allowed.match
        return sorted(e for e in effects if not (allowed(e.group) or allowed(e.name))), rest

    def _effect(self, project: Project, reference: Reference) -> Effect | None:
        at, is_python = reference.at, holds_python(reference.at.file)
        if not is_python and reference.role == "extends":
            bases = project.lineage(project.class_type(reference.owner)).outside
            if "Node" in bases:
                return Effect(at, bases[0], "nodes")
        if reference.is_import:
            is_library = is_python and not project.imported_file(reference)
            found = self._group_of(reference.name, True) if is_library else None
            return Effect(at, reference.name, found[0]) if found else None
        if is_python and reference.role == "type":
            return None
        return self._named_effect(project, reference, is_python)

    def _named_effect(
        self, project: Project, reference: Reference, is_python: bool
    ) -> Effect | None:
        at, meaning = reference.at, project.resolve(reference)
        head, last = meaning.name.partition(".")[0], meaning.name.rpartition(".")[2]
        if meaning.kind == "autoload":
            return Effect(at, head, "autoloads")
        if meaning.kind == "external" and "(" not in meaning.name:
            if last.isupper() and last != head:
                return None  # a constant
            if found := self._group_of(meaning.name, is_python):
                return Effect(at, meaning.name, found[0])
            return (
                Effect(at, head, "nodes")
                if not is_python and project.is_a(Type(head), "Node")
                else None
            )
        # Of an object only a listed method counts: its type was reported where it is named.
        for name in meaning.spellings:
            found = self._group_of(name, is_python)
            if found and (found[0] in self._extra or found[1] == name):
                return Effect(at, name if name[0].isupper() or is_python else last, found[0])
        is_a_nodes = not is_python and reference.role == "call" and last in _effects.NODE_METHODS
        return (
            Effect(at, last, "nodes")
            if is_a_nodes and not is_declared_in_game(project, at.file, last)
            else None
        )
