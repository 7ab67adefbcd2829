"""The project stage: what crosses files. It reads summaries and facts, never syntax trees."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from sdscan.languages.structure import Reference
from sdscan.model.facts import READ, SUMMARY
from sdscan.model.kinds import holds_python, language_of
from sdscan.model.records import Question
from sdscan.model.summaries import Outline
from sdscan.semantic.layout import Layout
from sdscan.semantic.meaning import Meaning

if TYPE_CHECKING:
    from sdscan.rule import Rule
    from sdscan.semantic.classes import Classes
    from sdscan.semantic.godot import Godot
    from sdscan.semantic.python import Modules
    from sdscan.semantic.renpy import RenPyGames

F = TypeVar("F", bound=tuple[Any, ...])


class Sources(Protocol):
    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]: ...
    def ask(self, question: Question) -> Sequence[str]: ...
    def pass_over(self, paths: Iterable[str], cause: str) -> None: ...


class Project:
    """Every file that git does not ignore. Excluded ones count here: their names still exist."""

    def __init__(
        self,
        layout: Layout,
        covered: Mapping[str, Mapping[str, list[str]]],
        sources: Sources,
    ) -> None:
        self.files = layout.files
        self._layout = layout
        self._covered = covered
        self._sources = sources
        self._meanings: dict[tuple[object, ...], Meaning] = {}
        self._summaries: dict[str, Any] = {}

    def files_in(self, *languages: str) -> list[str]:
        return self._layout.files_in(*languages)

    def checked_by(self, rule: Rule) -> list[str]:
        return [path for files in self._covered[rule.id].values() for path in files]

    def facts(self, rule: Rule, shape: type[F], among: Iterable[str] | None = None) -> list[F]:
        """What `rule.collect` yielded in the files that it checks, or in any files (`among`)."""
        by_file = self._sources.facts(rule.id, self.checked_by(rule) if among is None else among)
        return [
            fact if isinstance(fact, shape) else tuple.__new__(shape, fact)
            for path in sorted(by_file)
            for fact in by_file[path]
        ]

    def summaries(self, paths: Iterable[str]) -> dict[str, Any]:
        """Each file's `Source.summary()`, or `None` if it could not be read."""
        paths = list(paths)
        if missing := [path for path in paths if path not in self._summaries]:
            self._summaries |= dict.fromkeys(missing) | self._sources.facts(SUMMARY, missing)
        return {path: self._summaries[path] for path in paths}

    def summary(self, path: str) -> Any:
        return self._summaries[path] if path in self._summaries else self.summaries([path])[path]

    def outlines(self, paths: Iterable[str]) -> dict[str, Outline]:
        """`Source.outline()`, for the files that have a named scope."""
        return self._sources.facts(READ, paths)

    def pass_over(self, paths: Iterable[str]) -> None:
        """Say that the running rule cannot judge these files, so they do not count as passed."""
        self._sources.pass_over(paths, "")

    def unseen(self, paths: Iterable[str]) -> set[str]:
        """Those of `paths` that may exist although `files` lacks them, as when git ignores them."""
        return set(self._sources.ask(Question("unseen", tuple(sorted(set(paths))))))

    def with_ignored(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        """The files on disk below `folder` that have one of `suffixes`, ignored by git or not."""
        return list(self._sources.ask(Question("with_ignored", (folder,), suffixes)))

    def declared_names(self, paths: Iterable[str]) -> set[str]:
        """The top-level names and class members that any of these scripts declares."""
        names: set[str] = set()
        for path, summary in self.summaries(paths).items():
            if summary and language_of(path) == "gdscript":
                names.update(name for _, members in summary[1].values() for name in members)
            elif summary and holds_python(path):
                names.update(name.rpartition(".")[2] for name in summary[0])
        return names

    def has_method(self, owner: str, method: str) -> bool | None:
        """Whether a class of that name may have `method`; `None` if there is no such class."""
        return self._classes.has_method(owner, method)

    @cached_property
    def _classes(self) -> Classes:
        from sdscan.semantic.classes import Classes

        return Classes(self)

    def resolve(self, reference: Reference) -> Meaning:
        key = (reference.at.file, *reference[1:])
        if key not in self._meanings:
            names = self.python if holds_python(reference.at.file) else self.godot.names
            self._meanings[key] = names.resolve(reference)
        return self._meanings[key]

    def imported_file(self, imported: Reference) -> str | None:
        """The project file behind one of a script's `imports()`."""
        if holds_python(imported.at.file):
            return self.python.find(imported.at.file, imported.name)[0]
        return self.godot.locate(imported.at.file, imported.name)

    @cached_property
    def godot(self) -> Godot:
        from sdscan.semantic.godot import Godot

        return Godot(self)

    @cached_property
    def python(self) -> Modules:
        from sdscan.semantic.python import Modules

        return Modules(self)

    @cached_property
    def renpy(self) -> RenPyGames:
        from sdscan.semantic.renpy import RenPyGames

        return RenPyGames(self)
