"""GDScript's names across files: `class_name`, autoloads and inherited members."""

from __future__ import annotations

from sdscan.model.godot.api import GLOBAL_FUNCTIONS
from sdscan.model.names import Meaning, Reference, Type
from sdscan.model.terms import spell
from sdscan.semantic.gdscript_types import GDScriptTypes
from sdscan.semantic.godot import Godot
from sdscan.semantic.spellings import through_types
from sdscan.semantic.types import Found


class GDScriptNames:
    def __init__(self, godot: Godot, types: GDScriptTypes) -> None:
        self._godot = godot
        self._types = types

    def resolve(self, reference: Reference) -> Meaning:
        # The compiler picks a global function even over a method or a variable of that name.
        if reference.role == "call" and reference.name in GLOBAL_FUNCTIONS:
            return Meaning(reference.name, "external", (reference.name,))
        return through_types(self._first_word(reference), reference, self._types, _own_name)

    def _first_word(self, reference: Reference) -> Meaning:
        word = reference.first_word
        if word in ("self", "super"):
            return self._through_self(reference)
        if reference.origin == "alias":
            return self._alias(reference)
        if reference.origin == "variable":
            return _variable(reference)
        if found := self._types.visible(reference.owner, word):
            return self._member(reference, found)
        return self._global(reference)

    def _through_self(self, reference: Reference) -> Meaning:
        """`self.a.b` also goes by `a.b`, and an inherited `self.hide` by `hide`."""
        start = self._types.evaluate(reference.head, reference.owner)
        plain, words = reference.name.partition(".")[2], reference.name.count(".")
        first = next((step.text for step in reference.steps if step.kind == "member"), "")
        if start and self._types.member(start, first):
            is_telling = words > 1
        else:
            is_telling = words > 0 and plain not in GLOBAL_FUNCTIONS
        return Meaning(reference.name, "variable", (plain,) if is_telling else ())

    def _member(self, reference: Reference, found: Found) -> Meaning:
        if found.member.kind == "alias":
            return self._alias(reference)
        if found.member.kind not in ("function", "class"):
            return _variable(reference)._replace(defined_in=found.owner.file)
        own = f"{self._types.class_type(found.owner).name or 'self'}.{reference.name}"
        return Meaning(reference.name, "project", (own,), defined_in=found.owner.file)

    def _alias(self, reference: Reference) -> Meaning:
        """A constant that may hold a class."""
        held = self._types.evaluate(reference.head, reference.owner)
        if not held or held.kind != "class":
            return _variable(reference)
        if held.script:
            return Meaning(reference.name, "project", (reference.name,), held.script.file)
        name = held.name + spell(reference.steps)
        return Meaning(name, "external", (name,))

    def _global(self, reference: Reference) -> Meaning:
        name, word, origin = reference.name, reference.first_word, reference.at.file
        game = self._godot.game_of(origin)
        if path := self._godot.global_class(game, word):
            return Meaning(name, "project", (name,), path)
        if word in self._godot.autoloads(game):
            return Meaning(name, "autoload", (name,), self._types.autoload_file(origin, word))
        bases = () if word[:1].isupper() else self._types.lineage_of(reference.owner).outside
        return Meaning(name, "external", (name, *(f"{base}.{name}" for base in bases)))


def _own_name(of: Type) -> list[str]:
    return [of.name]


def _variable(reference: Reference) -> Meaning:
    """`save_handle.save` may be banned by the variable's name, unless that hides a class."""
    name = reference.name
    return Meaning(name, "variable", (name,) if "." in name and not name[0].isupper() else ())
