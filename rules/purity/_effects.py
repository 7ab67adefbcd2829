"""Tells which references are effects, for `core-purity`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sdscan import (
    Names,
    Place,
    Project,
    Reference,
    ScanError,
    Script,
    Type,
    holds_python,
    is_engine_class,
    own_path,
    suggest,
)

from .._members import is_own_member
from . import _tables

_METHODS = {
    is_python: {method: group for group, methods in table.items() for method in methods.split()}
    for is_python, table in ((True, _tables.PYTHON_METHODS), (False, _tables.GODOT_METHODS))
}


class Effect(NamedTuple):
    at: Place
    name: str
    group: str
    file: str | None = None  # of an autoload

    @property
    def subject(self) -> str:
        return own_path(self.file) if self.file else self.name

    def __str__(self) -> str:
        return f"`{self.name}`" if self.group == self.name else f"`{self.name}` ({self.group})"


class Effects:
    def __init__(self, extra: Mapping[str, tuple[str, ...]], allowed: Names) -> None:
        self._extra = extra
        self._allowed = allowed
        self._harmless = Names(_tables.HARMLESS.split())
        self._found: dict[tuple[bool, str], tuple[str, str] | None] = {}

    def verify(self) -> None:
        groups = {*_tables.GODOT, *_tables.PYTHON, *self._extra}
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
            for is_python, table in ((True, _tables.PYTHON), (False, _tables.GODOT))
        }

    @cached_property
    def _last_words(self) -> dict[bool, Names]:
        """Of the effects, as a method of a variable shows them."""
        return {
            is_python: Names(
                [
                    *(n.rpartition(".")[2] for _, names in groups for n in names.names),
                    *_METHODS[is_python],
                ]
            )
            for is_python, groups in self._groups.items()
        }

    def may_be_in(self, source: Script, text: str, offset: int) -> bool:
        """By the text of a dotted name."""
        is_global = source.may_be_global(text, offset)
        return is_global or bool(self._last_words[False].match(text.rpartition(".")[2]))

    def may_include(self, source: Script, reference: Reference) -> bool:
        if reference.origin != "variable" or self._extra:
            return True
        return bool(self._last_words[source.language != "gdscript"].match(reference.last_word))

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
        self, project: Project, references: Sequence[Reference], by_form: list[Effect]
    ) -> tuple[list[Effect], list[Reference]]:
        """The effects that are not allowed, and the references that are no effects at all."""
        effects, modules = list(by_form), list[Effect]()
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
        return [e for e in effects if not (allowed(e.group) or allowed(e.name))], rest

    def _effect(self, project: Project, reference: Reference) -> Effect | None:
        at, is_python = reference.at, holds_python(reference.at.file)
        if not is_python and reference.role == "extends":
            bases = project.lineage(project.class_type(reference.owner)).outside
            if "Node" in bases:
                return Effect(at, bases[0], "nodes")
        if reference.origin in ("label", "screen"):
            return None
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
        # What stands before a bracket is a reference of its own.
        is_plain = "(" not in meaning.name and "[" not in meaning.name
        if meaning.kind == "autoload":
            return Effect(at, head, "autoloads", meaning.file) if is_plain else None
        if meaning.kind == "external" and is_plain:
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
                is_outside = is_python or is_engine_class(name.partition(".")[0])
                return Effect(at, name if is_outside or found[0] in self._extra else last, found[0])
        is_unknown = reference.role == "call" and not meaning.defined_in
        group = _METHODS[is_python].get(last) if is_unknown else None
        return (
            Effect(at, last, group) if group and not is_own_member(project, at.file, last) else None
        )
