"""Follows what the core uses of other files, from member to member, to the effects behind it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from sdscan import ClassId, MemberId, Place, Project, Reference, language_of, name_of

from ._effects import Effect, Effects
from ._gathering import Part

_ALL = "*"  # in place of a member's name
_ON_LOAD = {"python": ("",), "gdscript": ("_static_init",)}
_RUN_BY_GODOT = frozenset(
    """
    _draw _enter_tree _exit_tree _get _get_property_list _gui_input _init _input _notification
    _physics_process _process _ready _set _to_string _unhandled_input _unhandled_key_input
    """.split()
)


class Reached(NamedTuple):
    """An effect, and how it is reached."""

    effect: Effect  # the nearest of its name
    places: int
    way: list[Place]


class _Step(NamedTuple):
    at: Place
    to: MemberId


class _Read(NamedTuple):
    effects: list[Effect]
    steps: list[_Step]


class Reach:
    def __init__(
        self,
        project: Project,
        effects: Effects,
        core: list[str],
        parts_of: Callable[[str], list[Part]],
    ) -> None:
        self._project = project
        self._effects = effects
        self._core = set(core)
        self._parts_of = cache(parts_of)
        self._by_member = cache(self._index_parts)
        self._open_calls = cache(self._find_open_calls)
        self._called_by_core = cache(lambda: frozenset[str]().union(*map(self._open_calls, core)))
        self._read = cache(self._read_member)
        self._made = cache(self._run_by_making)
        self.behind = cache(self._search)

    def used_by(self, reference: Reference) -> tuple[MemberId, ...]:
        """The members outside the core that a reference runs or reads, the nearest first."""
        if reference.origin == "global" and self._project.resolve(reference).kind == "autoload":
            return ()  # that is an effect already, or one that is allowed
        members, classes = self._project.members_used(reference)
        used = [each for member in members for each in _with_companions(member)]
        for made in classes:
            used += self._made(made, self._open_calls(reference.at.file) | self._called_by_core())
        return tuple(dict.fromkeys(each for each in used if each.file not in self._core))

    def unused_imports(self, references: list[Reference]) -> dict[Reference, MemberId]:
        """Where nothing shows what is used of a script, all of it counts."""
        named = [each for each in references if not each.is_import]
        used = {member.file for each in named for member in self.used_by(each)}
        used |= {file for each in named if (file := self._project.resolve(each).file)}
        used |= self._core
        imported = ((each, self._imported(each)) for each in references if each.role == "import")
        return {each: member for each, member in imported if member and member.file not in used}

    def _imported(self, imported: Reference) -> MemberId | None:
        if not (path := self._project.imported_file(imported)):
            return None
        module = name_of(path.removesuffix("/__init__.py")).removesuffix(".py")
        is_member = imported.origin == "module" and imported.last_word != module
        return MemberId(path, imported.last_word if is_member else _ALL)

    def _run_by_making(self, made: ClassId, called: frozenset[str]) -> list[MemberId]:
        """An object may be handed on untyped, so a method that is called on such values counts."""
        members = _with_companions(MemberId(made.file, made.inner))
        for owner in self._project.lineage(self._project.class_type(made)).own:
            members.append(MemberId(owner.file, owner.inner))
            for name, member in self._project.classes_in([owner.file]).get(owner, {}).items():
                is_implied = name in _RUN_BY_GODOT or name.endswith("__")
                if member.kind == "variable" or is_implied or name in called:
                    members.append(MemberId(owner.file, f"{owner.inner}.{name}".lstrip(".")))
        return members

    def _find_open_calls(self, path: str) -> frozenset[str]:
        """The methods that a file calls on values of unknown type."""
        return frozenset(
            each.last_word
            for part in self._parts_of(path)
            for each in part.references
            if each.role == "call" and each.steps
            if (meaning := self._project.resolve(each)).kind == "variable"
            and not (meaning.receiver or meaning.defined_in)
        )

    def _index_parts(self, path: str) -> dict[str, list[Part]]:
        by_member: dict[str, list[Part]] = {}
        for part in self._parts_of(path):
            by_member.setdefault(part.member, []).append(part)
        return by_member

    def _read_member(self, member: MemberId) -> _Read:
        found = _Read([], [])
        whole = "" if language_of(member.file) == "resource" else member.name
        parts = (
            self._parts_of(member.file)
            if whole == _ALL
            else self._by_member(member.file).get(whole, ())
        )
        for part in parts:
            effects, rest = self._effects.split(self._project, part.references, part.effects)
            # Importing a module does nothing; each use of it is an effect of its own member.
            imports = {each.at for each in part.references if each.origin == "module"}
            found.effects.extend(each for each in effects if each.at not in imports)
            found.steps.extend(_Step(each.at, to) for each in rest for to in self.used_by(each))
            if whole == _ALL:
                passed_on = (
                    (each.at, self._imported(each)) for each in rest if each.role == "import"
                )
                found.steps.extend(
                    _Step(at, to) for at, to in passed_on if to and to.file not in self._core
                )
        return found

    def _search(self, starts: tuple[MemberId, ...]) -> list[Reached]:
        came_by: dict[MemberId, _Step | None] = dict.fromkeys(starts)
        pending, nearest, counts = list(starts), dict[str, Reached](), dict[str, set[Place]]()
        for member in pending:
            effects, steps = self._read(member)
            for effect in effects:
                counts.setdefault(effect.name, set()).add(effect.at)
                if effect.name not in nearest:
                    way = [*reversed(list(_way_back(member, came_by))), effect.at]
                    nearest[effect.name] = Reached(effect, 0, way)
            for at, to in steps:
                if to not in came_by:
                    came_by[to] = _Step(at, member)
                    pending.append(to)
        return [each._replace(places=len(counts[name])) for name, each in nearest.items()]


def _way_back(member: MemberId, came_by: dict[MemberId, _Step | None]) -> Iterator[Place]:
    while step := came_by[member]:
        at, member = step
        yield at


def _with_companions(member: MemberId) -> list[MemberId]:
    """A member runs its accessors, and any use of a file runs what loading the file does."""
    path, name = member
    names = (name, f"{name}.set", f"{name}.get", *_ON_LOAD.get(language_of(path), ()))
    return [MemberId(path, each) for each in names]
