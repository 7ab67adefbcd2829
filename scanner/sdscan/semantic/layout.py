"""What follows from the names of a project's files alone. All rules share it."""

from __future__ import annotations

from collections.abc import Collection, Mapping


class Layout:
    def __init__(self, files: Collection[str], by_language: Mapping[str, list[str]]) -> None:
        self.files = files
        self._by_language = by_language

    def files_in(self, *languages: str) -> list[str]:
        return [path for language in languages for path in self._by_language.get(language, ())]
