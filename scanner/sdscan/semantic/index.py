"""The semantic layer's only window on the project. The engine notes what is read through it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from sdscan.model.facts import IDENTITY, LINKS, READ, SUMMARY, UNTYPED
from sdscan.model.kinds import language_of
from sdscan.model.names import ClassId, Reference
from sdscan.model.records import Cause, Question
from sdscan.model.summaries import ClassSummary, Outline, ResourceSummary, ScriptSummary, Summary
from sdscan.semantic.layout import Layout


class Sources(Protocol):
    def facts(self, name: str, paths: Iterable[str]) -> dict[str, Any]: ...
    def content(self, path: str) -> bytes: ...

    def ask(self, question: Question) -> Sequence[str]: ...
    def pass_over(self, paths: Iterable[str], cause: Cause) -> None: ...


class Index:
    def __init__(self, layout: Layout, sources: Sources, *, is_typed: bool = True) -> None:
        self.layout = layout
        self.sources = sources
        self._is_typed = is_typed
        self._summaries: dict[str, Summary | None] = {}
        self._identities: dict[str, str] = {}

    def read_summaries(self, paths: Iterable[str]) -> None:
        """Many at once, which lets workers share the reading."""
        missing: dict[str, list[str]] = {}
        for path in paths:
            if path not in self._summaries:
                is_untyped = not self._is_typed and language_of(path) == "gdscript"
                missing.setdefault(UNTYPED if is_untyped else SUMMARY, []).append(path)
        for name, files in missing.items():
            self._summaries |= dict.fromkeys(files) | self.sources.facts(name, files)

    def _summary(self, path: str) -> Summary | None:
        if path not in self._summaries:
            self.read_summaries([path])
        return self._summaries[path]

    def script(self, path: str, built_in: str = "") -> ScriptSummary | None:
        """`None` if it is no script, or could not be read."""
        summary = self._summary(path)
        return summary.scripts.get(built_in) if isinstance(summary, ResourceSummary) else summary

    def resource(self, path: str) -> ResourceSummary | None:
        summary = self._summary(path)
        return summary if isinstance(summary, ResourceSummary) else None

    def class_summary(self, owner: ClassId) -> ClassSummary | None:
        script = self.script(owner.file, owner.built_in)
        return script.classes.get(owner.inner) if script else None

    def class_ids(self, path: str) -> list[ClassId]:
        """The classes of a script, or of those that are built into a scene."""
        summary = self._summary(path)
        scripts = summary.scripts if isinstance(summary, ResourceSummary) else {"": summary}
        return [
            ClassId(path, inner, built_in)
            for built_in, script in scripts.items()
            for inner in (script.classes if script else ())
        ]

    def identities(self, paths: Sequence[str]) -> dict[str, str]:
        """The `class_name` or the UID of each of `paths` that has one."""
        if missing := [path for path in paths if path not in self._identities]:
            self._identities |= dict.fromkeys(missing, "") | self.sources.facts(IDENTITY, missing)
        return {path: name for path in paths if (name := self._identities[path])}

    def outlines(self, paths: Iterable[str]) -> dict[str, Outline]:
        return self.sources.facts(READ, paths)

    def links(self, paths: Iterable[str]) -> dict[str, list[Reference]]:
        return self.sources.facts(LINKS, paths)
