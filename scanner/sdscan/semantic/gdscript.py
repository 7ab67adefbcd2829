"""GDScript's names across files: `class_name`, autoloads, `extends` chains and member types."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from sdscan.languages.structure import Reference
from sdscan.model.kinds import language_of
from sdscan.semantic.godot_api import GLOBAL_FUNCTIONS, NODE_CLASSES
from sdscan.semantic.meaning import Meaning

if TYPE_CHECKING:
    from sdscan.semantic.project import Project

_LONGEST_CHAIN = 32


class Class(NamedTuple):
    script: str  # a file, or `scene#id`
    inner: str = ""

    @property
    def file(self) -> str:
        scene = self.script.rpartition("#")[0]
        return scene if scene and language_of(scene) == "resource" else self.script


class Member(NamedTuple):
    owner: Class
    kind: str
    target: str


# A class of the project, the name of any other class, or empty when it is not known.
Type = Class | str
Shape = tuple[str | None, dict[str, tuple[str, str]]]  # its base, and its members


class ScriptNames:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._godot = project.godot
        self._classes: dict[str | None, dict[str, str]] = {}
        self._members: dict[str | None, set[str]] = {}
        self._shapes: dict[Class, Shape | None] = {}
        self._lineages: dict[Class, list[Type]] = {}

    def global_classes(self, game: str | None) -> dict[str, str]:
        """The file of each `class_name` in a game."""
        if game not in self._classes:
            summaries = self._project.summaries(self._godot.files_of(game, "gdscript"))
            self._classes[game] = {
                summary[0]: path
                for path, summary in summaries.items()
                if summary and summary[0] and not self._godot.is_hidden(path)
            }
        return self._classes[game]

    def _summary(self, owner: Class) -> Any:
        if owner.file != owner.script:
            scene = self._project.summary(owner.file)
            return scene and scene[3].get(owner.script.rpartition("#")[2])
        return (
            self._project.summary(owner.script) if language_of(owner.script) == "gdscript" else None
        )

    def _shape(self, owner: Class) -> Shape | None:
        if owner not in self._shapes:
            summary = self._summary(owner)
            self._shapes[owner] = summary[1].get(owner.inner) if summary else None
        return self._shapes[owner]

    def lineage(self, owner: Class) -> list[Type]:
        """The class and its bases. The last is the engine's class, or empty if it is not known."""
        if owner not in self._lineages:
            self._lineages[owner] = [owner, ""]  # what a cycle sees
            shape = self._shape(owner)
            base = self.type_named(owner, shape[0] or "RefCounted") if shape else ""
            rest = self.lineage(base) if isinstance(base, Class) else [base]
            self._lineages[owner] = [owner, *rest] if len(rest) < _LONGEST_CHAIN else [owner, ""]
        return self._lineages[owner]

    def member(self, owner: Class, name: str) -> Member | None:
        for each in self.lineage(owner):
            if isinstance(each, Class) and (shape := self._shape(each)) and name in shape[1]:
                return Member(each, *shape[1][name])
        return None

    def engine_base(self, script: str, inner: str = "") -> str:
        """The engine's class at the end of the `extends` chain; empty if that is not known."""
        return str(self.lineage(Class(script, inner))[-1])

    @staticmethod
    def is_node(name: str) -> bool:
        return name in NODE_CLASSES

    def may_have(self, script: str, name: str) -> bool:
        """Whether a node's script has a member, or has a base of which there is no telling."""
        return bool(self.member(Class(script), name)) or not self.is_node(self.engine_base(script))

    def declares(self, origin: str, name: str) -> bool:
        """Whether any script in the game of `origin` has a member of that name."""
        game = self._godot.game_of(origin)
        if game not in self._members:
            scripts = self._godot.files_of(game, "gdscript")
            self._members[game] = self._project.declared_names(scripts)
        return name in self._members[game]

    def type_named(self, where: Class, written: str, depth: int = 0) -> Type:
        """The type that a dotted name, or `"` and a path, stands for inside `where`."""
        if written.startswith('"'):
            path = self._godot.locate(where.file, written[1:])
            return Class(path) if path and language_of(path) == "gdscript" else ""
        if not written or written == "Variant" or depth > _LONGEST_CHAIN:
            return ""
        head, *rest = written.partition("[")[0].split(".")
        found: Type = written
        if member := self._visible(where, head):
            found = self._type_of(member, head, depth + 1)
        elif path := self.global_classes(self._godot.game_of(where.file)).get(head):
            found = Class(path)
        else:
            return found
        for name in rest:
            member = self.member(found, name) if isinstance(found, Class) else None
            found = self._type_of(member, name, depth + 1) if member else ""
        return found

    def _visible(self, where: Class, name: str) -> Member | None:
        """A member of `where`, of its bases, or of the classes around it."""
        return next(filter(None, (self.member(each, name) for each in _outwards(where))), None)

    def _type_of(self, member: Member, name: str, depth: int = 0) -> Type:
        owner = member.owner
        if member.kind == "class":
            return Class(owner.script, f"{owner.inner}.{name}".lstrip("."))
        return self.type_named(owner, member.target, depth)

    def _label(self, kind: Type) -> str:
        if isinstance(kind, str):
            return kind.partition("[")[0]
        summary = self._summary(kind)
        return ".".join(filter(None, (summary and summary[0], kind.inner)))

    def resolve(self, reference: Reference) -> Meaning:
        name, where = reference.name, Class(reference.at.file, reference.namespace)
        # The compiler picks a global function even over a method or a variable of that name.
        if reference.role == "call" and name in GLOBAL_FUNCTIONS:
            return Meaning(name, "external", (name,))
        head, *rest = name.split(".")
        word = head.rstrip("()[]")
        if word in ("self", "super"):
            start = where if word == "self" else self.lineage(where)[1]
            plain = ".".join(rest)
            own = isinstance(start, Class) and rest and self.member(start, rest[0].rstrip("()[]"))
            shows = rest[1:] if own else rest and plain not in GLOBAL_FUNCTIONS
            return self._follow(Meaning(name, "variable", (plain,) if shows else ()), start, rest)
        member = None
        if reference.origin == "global":
            member = self._visible(where, word)
        elif reference.origin == "defined":
            member = self._visible(where, word) or Member(where, "function", reference.target)
        else:
            member = Member(where, reference.origin, reference.target)
        if member:
            return self._resolve_member(member, head, rest)
        return self._resolve_global(where, head, rest)

    def _resolve_member(self, member: Member, head: str, rest: list[str]) -> Meaning:
        word, name = head.rstrip("()[]"), ".".join([head, *rest])
        start = self._after(member.owner, self._type_of(member, word), head)
        if member.kind == "alias" and isinstance(start, str) and start:
            name = ".".join([start, *rest])
            return self._follow(Meaning(name, "external", (name,)), start, rest)
        if member.kind == "alias" and isinstance(start, Class):
            meaning = Meaning(name, "project", (name,), start.file)
        elif member.kind in ("function", "class"):
            own = f"{self._label(member.owner) or 'self'}.{name}"
            meaning = Meaning(name, "project", (own,), None, "", member.owner.file)
        else:
            # `save_handle.save` may be banned by the variable's name, unless that hides a class.
            meaning = Meaning(name, "variable", (name,) if rest and not head[0].isupper() else ())
        return self._follow(meaning, start, rest)

    def _resolve_global(self, where: Class, head: str, rest: list[str]) -> Meaning:
        game, name = self._godot.game_of(where.file), ".".join([head, *rest])
        if path := self.global_classes(game).get(head):
            return self._follow(Meaning(name, "project", (name,), path), Class(path), rest)
        if written := self._godot.autoloads(game).get(head):
            path = self._godot.locate(f"{game}project.godot", written)
            script = path and (self._godot.script_of(path) or path)
            meaning = Meaning(name, "autoload", (name,), path)
            return self._follow(meaning, Class(script) if script else "", rest)
        if head[0].isupper():
            return self._follow(
                Meaning(name, "external", (name,)), head * (head[-1] not in ")]"), rest
            )
        inherited = (f"{base}.{name}" for base in _engine_line(str(self.lineage(where)[-1])))
        meaning = Meaning(name, "external", (name, *inherited))
        return self._follow(meaning, "SceneTree" if head == "get_tree()" else "", rest)

    def _follow(self, meaning: Meaning, current: Type, rest: list[str]) -> Meaning:
        """Walk the members of a chain, adding a spelling for each type that is known on the way."""
        spellings = list(meaning.spellings)
        for index, part in enumerate(rest):
            word = part.rstrip("()[]")
            *own, base = map(
                self._label, self.lineage(current) if isinstance(current, Class) else [current]
            )
            member = self.member(current, word) if isinstance(current, Class) else None
            labels = [self._label(current)] if word == "new" else [*own, *_engine_line(base)]
            spellings += [".".join([label, *rest[index:]]) for label in labels if label]
            meaning = meaning._replace(
                receiver=base, defined_in=member.owner.file if member else None
            )
            if member:
                current = self._after(member.owner, self._type_of(member, word), part)
            elif word != "new":
                current = ""
        return meaning._replace(spellings=tuple(dict.fromkeys(spellings)))

    def _after(self, where: Class, kind: Type, part: str) -> Type:
        """The type after a part's brackets: an index gives the last type in `Array[...]`."""
        if "[" not in part:
            return kind
        items = (
            isinstance(kind, str) and part.count("[") == 1 and re.search(r"([\w.]+)\s*\]$", kind)
        )
        return self.type_named(where, items[1]) if items else ""


def _engine_line(name: str) -> list[str]:
    """An engine class, and the one base of it that is known."""
    return [name, "Node"] if name in NODE_CLASSES else [name] * bool(name)


def _outwards(where: Class) -> Iterator[Class]:
    yield where
    while where.inner:
        yield (where := Class(where.script, where.inner.rpartition(".")[0]))
