"""What a rule's project stage is given. Each part loads when it is first used."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from sdscan.errors import Unreadable
from sdscan.model.facts import PATHS, shared_by
from sdscan.model.kinds import holds_python, language_of
from sdscan.model.names import ClassId, Meaning, MemberId, NodeId, Reference, Type, Usage, Use
from sdscan.model.runs import CHECKED, Cause, Question, Sweep
from sdscan.model.summaries import Link, Member, Outline
from sdscan.patterns import Names
from sdscan.semantic.index import Index
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from sdscan.languages.source import Source
    from sdscan.semantic.gdscript_names import GDScriptNames
    from sdscan.semantic.gdscript_types import GDScriptTypes
    from sdscan.semantic.godot import Godot
    from sdscan.semantic.graph import Graph
    from sdscan.semantic.members import Members
    from sdscan.semantic.python_modules import Modules
    from sdscan.semantic.python_types import PythonTypes
    from sdscan.semantic.renpy import RenPyGames
    from sdscan.semantic.scenes import Scenes
    from sdscan.semantic.types import Found, Lineage, Types

F = TypeVar("F", bound=NamedTuple)

_OF_GODOT = ("gdscript", "resource")


class Named(Protocol):
    """A rule."""

    id: str


class Project:
    """What `check_project` is given: every file that git does not ignore.

    Excluded files count here, because their names still exist.
    """

    def __init__(self, index: Index, covered: Mapping[str, Mapping[str, list[str]]]) -> None:
        self.files: Collection[str] = index.files  # the paths of all of them
        self._index = index
        self._covered = covered
        self._meanings: dict[object, Meaning] = {}

    def files_in(self, *languages: str) -> list[str]:
        """The files of these kinds."""
        return self._index.files.of_kinds(*languages)

    def in_any_case(self, path: str) -> list[str]:
        """The files whose path is this one, but perhaps for its letter case."""
        return self._index.files.in_any_case(path)

    def checked_by(self, rule: Named) -> list[str]:
        """The files that a rule covers."""
        return self._checked(rule, PATHS)

    def _checked(self, rule: Named, facts: str) -> list[str]:
        self._index.sources.sweeps.add(Sweep(facts, CHECKED))
        return [path for files in self._covered[rule.id].values() for path in files]

    def facts(self, rule: Named, shape: type[F], among: Iterable[str] | None = None) -> list[F]:
        """What `rule.collect` yielded in the files that it checks, or in any files (`among`)."""
        paths = self._checked(rule, rule.id) if among is None else among
        by_file = self._index.sources.facts(rule.id, paths)
        found = (fact for path in sorted(by_file) for fact in by_file[path])
        return [fact if isinstance(fact, shape) else shape(*fact) for fact in found]

    def facts_in_game(self, rule: Named, shape: type[F], game: str | None) -> list[F]:
        """As `facts`, for all the scripts and resources of a Godot game."""
        return self.facts(rule, shape, self._index.files.of_game(game, _OF_GODOT, rule.id))

    def shared(self, rule: Named, paths: Iterable[str]) -> dict[str, list[Any]]:
        """What `rule.share` gave for each of `paths`, and for each script that is built into it."""
        return self._index.sources.facts(shared_by(rule.id), paths)

    def shared_in_game(self, rule: Named, game: str | None) -> dict[str, list[Any]]:
        """As `shared`, for all the scripts and resources of a Godot game."""
        return self.shared(rule, self._index.files.of_game(game, _OF_GODOT, shared_by(rule.id)))

    def sources(self, path: str) -> list[Source]:
        """A file opened again, after the scripts that are built into it; none if it is unreadable.

        This costs a parse. It suits a rule whose facts leave out their places, since nearly all
        of them turn out to be sound.
        """
        from sdscan.languages.front_ends import open_source

        try:
            host = open_source(path, self._index.sources.content(path))
        except Unreadable:
            return []
        return [*host.embedded, host]

    def outlines(self, paths: Iterable[str]) -> dict[str, Outline]:
        """The named scopes of each of `paths` that has any."""
        return self._index.outlines(paths)

    def pass_over(self, paths: Iterable[str], cause: str, *, in_part: bool = False) -> None:
        """Say that the running rule cannot judge these files, or not all of each, and why.

        They then count as unjudged, and keep their debt. `cause` follows a file's name.
        """
        self._index.sources.pass_over(paths, Cause(cause, in_part))

    def unseen(self, paths: Iterable[str]) -> set[str]:
        """Those of `paths` that may exist although `files` lacks them, as when git ignores them."""
        asked = tuple(sorted(set(paths)))
        return set(self._index.sources.ask(Question("unseen", asked)) if asked else ())

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        """The files below `folder` that have one of `suffixes`, ignored by git or not."""
        return list(self._index.sources.ask(Question("with_ignored", (folder,), suffixes)))

    def resolve(self, reference: Reference) -> Meaning:
        """What a name means: its full name, what kind of thing it is, and its file."""
        _, *usage = reference
        if (key := (reference.at.file, *usage)) not in self._meanings:
            names = self._python if holds_python(reference.at.file) else self._gdscript_names
            self._meanings[key] = names.resolve(reference)
        return self._meanings[key]

    def uses(self, references: Iterable[Reference], names: Names) -> Iterator[Use]:
        """Those of `references` that mean one of `names`, under whatever alias or type."""
        for reference in references:
            meaning = self.resolve(reference)
            if name := next(filter(None, map(names.match, meaning.spellings)), None):
                yield Use(reference, meaning, name)

    def imported_file(self, imported: Reference) -> str | None:
        """The project file behind one of a source's `imports()`."""
        if holds_python(origin := imported.at.file):
            found = self._modules.find(origin, imported.name)
            return found.file if found else None
        return self.godot.locate(origin, Link.of(imported))

    def type_of(self, reference: Reference) -> Type | None:
        """The type of a value, from `Script.reference`; `None` unless the text shows it."""
        term = reference.head + reference.steps
        found = self._types_in(reference.at.file).evaluate(term, reference.owner)
        return found if found and found.is_certain else None

    def members_used(self, reference: Reference) -> Usage:
        """The members and classes of the project that a reference touches. A type touches none."""
        if reference.origin not in ("path", "module", "label", "screen"):
            is_type = reference.role == "type"
            return Usage([], []) if is_type else self._types_in(reference.at.file).usage(reference)
        if not (path := self._file_behind(reference)):
            return Usage([], [])
        if language_of(path) == "gdscript":  # a preloaded script does nothing until it is used
            is_preloaded = (
                reference.role == "import" and language_of(reference.at.file) == "gdscript"
            )
            return Usage([], [] if is_preloaded else [ClassId(path)])
        return Usage(
            [MemberId(path, "" if reference.is_import else f"{reference.origin} {reference.name}")],
            [],
        )

    def class_type(self, owner: ClassId) -> Type:
        """A class of the project, such as a reference's `owner`."""
        return self._types_in(owner.file).class_type(owner)

    def lineage(self, of: Type) -> Lineage:
        """A type's class and all its bases."""
        return self._types_of(of).lineage(of)

    def is_a(self, of: Type, name: str) -> bool:
        """Whether a type is the class `name`, or inherits from it."""
        own, outside, _ = self.lineage(of)
        names = (*(self.class_type(each).name for each in own), *outside)
        return any(f".{each}".endswith(f".{name}") for each in names)

    def member(self, of: Type, name: str) -> Found | None:
        """A member that the type, or one of its bases in the project, declares."""
        return self._types_of(of).member(of, name)

    def has_member(self, of: Type, name: str) -> bool | None:
        """Whether a type has a member; `None` if it has a base whose members are not known."""
        return self._types_of(of).has_member(of, name)

    def nodes_with(self, script: ClassId) -> list[NodeId]:
        """The nodes to which Godot's scenes attach a script, or one that extends it."""
        return self._gdscript.nodes_with(script)

    def classes_in(self, paths: Iterable[str]) -> dict[ClassId, Mapping[str, Member]]:
        """The classes of these scripts, each file itself included, with their own members."""
        self._index.read_summaries(paths := list(paths))
        return {
            ClassId(path, inner): summary.members
            for path in paths
            if (script := self._index.script(path))
            for inner, summary in script.classes.items()
        }

    def any_declares(self, paths: Iterable[str], name: str) -> bool:
        """Whether a class of these scripts has such a member. Other edits do not rerun the rule."""
        self._index.read_summaries(paths := list(paths))
        owners = (owner for path in paths for owner in self._index.class_ids(path))
        return any(self._index.member(owner, name) for owner in owners)

    def _types_in(self, path: str) -> Types:
        return self._python if holds_python(path) else self._gdscript

    def _types_of(self, of: Type) -> Types:
        """Only Python has a dot in the name of a class that is not the project's."""
        if of.script:
            return self._types_in(of.script.file)
        return self._python if "." in of.name else self._gdscript

    @cached_property
    def graph(self) -> Graph:
        """Which files depend on which."""
        from sdscan.semantic.graph import Graph

        return Graph(self._index, self._file_behind)

    def _file_behind(self, link: Reference) -> str | None:
        if link.origin in ("label", "screen"):
            return self.renpy.home_of(link)
        return self.imported_file(link) if link.is_import else self.resolve(link).file

    @cached_property
    def godot(self) -> Godot:
        """Godot's games, paths and global names."""
        from sdscan.semantic.godot import Godot

        return Godot(self._index)

    @cached_property
    def scenes(self) -> Scenes:
        """Godot's scene trees."""
        from sdscan.semantic.scenes import Scenes

        return Scenes(self._index, self.godot)

    @cached_property
    def members(self) -> Members:
        """What GDScript's values have, and which nodes they are."""
        from sdscan.semantic.members import Members

        return Members(self._index, self.godot, self.scenes, self._gdscript)

    @cached_property
    def renpy(self) -> RenPyGames:
        """Ren'Py's games and their stores."""
        from sdscan.semantic.renpy import RenPyGames

        return RenPyGames(self._index)

    @cached_property
    def _gdscript(self) -> GDScriptTypes:
        from sdscan.semantic.gdscript_types import GDScriptTypes

        return GDScriptTypes(self._index, self.godot, self.scenes)

    @cached_property
    def _gdscript_names(self) -> GDScriptNames:
        from sdscan.semantic.gdscript_names import GDScriptNames

        return GDScriptNames(self.godot, self._gdscript)

    @cached_property
    def _modules(self) -> Modules:
        from sdscan.semantic.python_modules import Modules

        return Modules(self._index.files)

    @cached_property
    def _python(self) -> PythonTypes:
        from sdscan.semantic.python_names import PythonNames
        from sdscan.semantic.python_types import PythonTypes

        return PythonTypes(self._index, PythonNames(self._index, self._modules, self.renpy))
