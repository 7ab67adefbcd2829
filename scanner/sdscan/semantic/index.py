"""The semantic layer's only window on the project. The engine notes what is read through it."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence

from sdscan.model.facts import IDENTITY, LINKS, READ, SUMMARY, UNTYPED, by_member
from sdscan.model.kinds import language_of
from sdscan.model.names import ClassId, Reference
from sdscan.model.summaries import (
    ClassSummary,
    Member,
    NodeEntry,
    Outline,
    ResourceSummary,
    ScriptSummary,
    Summary,
    special_nodes,
)
from sdscan.model.terms import Term
from sdscan.semantic.layout import Layout
from sdscan.semantic.listing import Files, Sources


class Index:
    def __init__(self, layout: Layout, sources: Sources, untyped: Container[str]) -> None:
        """Of the `untyped` languages it reads the summaries that have no types."""
        self.layout = layout  # for games; paths must be read through `files`
        self.files = Files(layout, sources)
        self.sources = sources
        self._untyped = untyped
        self._summaries: dict[str, Summary | None] = {}
        self._read_whole: set[str] = set()
        self._classes: dict[ClassId, ClassSummary | None] = {}
        self._special: dict[str, Mapping[str, NodeEntry]] = {}
        self._identities: dict[str, str] = {}
        self._holders: dict[tuple[str | None, str], dict[str, list[str]]] = {}

    def read_summaries(self, paths: Iterable[str]) -> None:
        """Many at once, which lets workers share the reading."""
        missing: dict[str, list[str]] = {}
        for path in paths:
            if path not in self._summaries:
                missing.setdefault(by_member(self._task_for(language_of(path))), []).append(path)
        for name, files in missing.items():
            self._summaries |= dict.fromkeys(files) | self.sources.facts(name, files)

    def summarised(self, game: str | None, language: str) -> list[str]:
        """A game's files of one kind, of which only the summaries may be used."""
        paths = self.files.of_game(game, [language], by_member(self._task_for(language)))
        self.read_summaries(paths)
        return paths

    def search_classes_for(self, *names: str) -> None:
        """Note that one of these members may matter in any file that `summarised` could give."""
        for task in (SUMMARY, UNTYPED):
            self.sources.words[task].update(names)

    def _task_for(self, language: str) -> str:
        return UNTYPED if language in self._untyped else SUMMARY

    def _summary(self, path: str) -> Summary | None:
        if path not in self._summaries:
            self.read_summaries([path])
        return self._summaries[path]

    def script(self, path: str, built_in: str = "") -> ScriptSummary | None:
        """`None` if it is no script, or could not be read. Any change to it reruns the rule."""
        if path not in self._read_whole:
            self._read_whole.add(path)
            self.sources.facts(self._task_for(language_of(path)), [path])
        return self._script(path, built_in)

    def _script(self, path: str, built_in: str) -> ScriptSummary | None:
        summary = self._summary(path)
        return summary.scripts.get(built_in) if isinstance(summary, ResourceSummary) else summary

    def resource(self, path: str) -> ResourceSummary | None:
        """Its nodes must be read through `node`, `node_paths` or `special_nodes`."""
        summary = self._summary(path)
        return summary if isinstance(summary, ResourceSummary) else None

    def node(self, scene: str, path: str) -> NodeEntry | None:
        """A change to the scene's other plain nodes does not rerun the rule."""
        self.sources.words[scene].add(path)
        summary = self._scene(scene)
        return summary.nodes.get(path) if summary else None

    def node_paths(self, scene: str) -> Collection[str]:
        self.sources.words[scene].add(scene)
        return summary.nodes if (summary := self._scene(scene)) else ()

    def special_nodes(self, scene: str) -> Mapping[str, NodeEntry]:
        if scene not in self._special:
            self._special[scene] = special_nodes(each) if (each := self._scene(scene)) else {}
        return self._special[scene]

    def _scene(self, path: str) -> ResourceSummary | None:
        is_resource = path in self._summaries or language_of(path) == "resource"
        return self.resource(path) if is_resource else None

    def class_summary(self, owner: ClassId) -> ClassSummary | None:
        """Any change to its file's summary reruns the rule."""
        return self._class(owner) if self.script(owner.file, owner.built_in) else None

    def _class(self, owner: ClassId) -> ClassSummary | None:
        if owner not in self._classes:
            script = self._script(owner.file, owner.built_in)
            self._classes[owner] = script.classes.get(owner.inner) if script else None
        return self._classes[owner]

    def bases(self, owner: ClassId) -> tuple[Term, ...] | None:
        """`None` if the class cannot be read."""
        summary = self._class(owner)
        return summary.bases if summary else None

    def member(self, owner: ClassId, name: str) -> Member | None:
        """A change to the class's other members does not rerun the rule."""
        self.sources.words[owner.file].add(name)
        summary = self._class(owner)
        return summary.members.get(name) if summary else None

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

    def holders(self, game: str | None, language: str, identity: str) -> Sequence[str]:
        """A game's files that have this `class_name` or UID. No other name reruns the rule."""
        if (game, language) not in self._holders:
            holders = self._holders[game, language] = {}
            paths = self.files.of_game(game, [language], by_member(IDENTITY))
            for path, name in self.sources.facts(by_member(IDENTITY), paths).items():
                holders.setdefault(name, []).append(path)
        self.sources.words[IDENTITY].add(identity)
        return self._holders[game, language].get(identity, ())

    def outlines(self, paths: Iterable[str]) -> dict[str, Outline]:
        return self.sources.facts(READ, paths)

    def links(self, paths: Iterable[str]) -> dict[str, list[Reference]]:
        return self.sources.facts(LINKS, paths)
