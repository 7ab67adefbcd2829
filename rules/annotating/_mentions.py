"""Finds a name in all the code that could reach it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from sdscan import ClassId, Project, Script, Source

_WORD = re.compile(rb"[\w\x80-\xff]++")
_FEW_NAMES = 20  # searching for each of these costs less than an index of all words


class Mentions:
    """Of one Godot game, or of all the Python. Files are parsed only if they hold the name."""

    def __init__(self, project: Project, paths: list[str]) -> None:
        self._project = project
        opened = [project.sources(path) for path in paths]
        self.is_whole = all(opened)
        self._asked: set[bytes] = set()
        self._sources = [source for sources in opened for source in sources]

    @cached_property
    def _holders(self) -> dict[bytes, list[Source]]:
        holders: dict[bytes, list[Source]] = {}
        for source in self._sources:
            for word in set(_WORD.findall(source.data)):
                holders.setdefault(word, []).append(source)
        return holders

    def sources(self, name: str) -> list[Source]:
        word = name.encode()
        self._asked.add(word)
        if len(self._asked) > _FEW_NAMES:
            return self._holders.get(word, [])
        whole = re.compile(rb"%s(?<![\w\x80-\xff]%s)(?![\w\x80-\xff])" % ((re.escape(word),) * 2))
        return [source for source in self._sources if whole.search(source.data)]

    def scripts(self, name: str) -> Iterator[Script]:
        return (source for source in self.sources(name) if isinstance(source, Script))

    def are_kin(self, one: ClassId, other: ClassId) -> bool:
        """Whether either may inherit from the other."""
        lines = [self._project.lineage(self._project.class_type(each)) for each in (one, other)]
        is_doubtful = one.file.endswith(".gd") and not all(line.is_whole for line in lines)
        return is_doubtful or one in lines[1].own or other in lines[0].own
