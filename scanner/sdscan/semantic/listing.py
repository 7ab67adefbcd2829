"""The project's paths as a rule sees them. Each question is noted, for a file may come or go."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from sdscan.model.facts import PATHS
from sdscan.model.runs import ANY, Cause, Question, Sweep
from sdscan.semantic.layout import Layout


class Sources(Protocol):
    """The engine's side of a project, which notes what is read."""

    @property
    def words(self) -> Mapping[str, set[str]]:
        """Those that were looked up, by their holder; see `word_marks`."""

    @property
    def sweeps(self) -> set[Sweep]: ...

    def has(self, path: str) -> bool: ...

    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]: ...

    def content(self, path: str) -> bytes: ...

    def ask(self, question: Question) -> Sequence[str]: ...

    def pass_over(self, paths: Iterable[str], cause: Cause) -> None: ...


class Files(Collection[str]):
    def __init__(self, layout: Layout, sources: Sources) -> None:
        self._layout = layout
        self._sources = sources

    def __contains__(self, path: object) -> bool:
        return isinstance(path, str) and self._sources.has(path)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def _all(self) -> Collection[str]:
        self._sources.sweeps.add(Sweep(PATHS, ANY))
        return self._layout.files

    def in_any_case(self, path: str) -> list[str]:
        self._sources.words[PATHS].add(folded := path.casefold())
        return self._layout.by_folded_path.get(folded, [])

    def of_kinds(self, *languages: str) -> list[str]:
        self._sources.sweeps.update(Sweep(PATHS, language) for language in languages)
        return self._layout.files_in(*languages)

    def of_game(self, game: str | None, languages: Iterable[str], facts: str = PATHS) -> list[str]:
        """With `facts`, the caller must read those of the files, and make no other use of them."""
        paths = []
        for language in languages:
            self._sources.sweeps.add(Sweep(facts, language, game))
            paths += self._layout.in_godot_game(game, language)
        return paths
