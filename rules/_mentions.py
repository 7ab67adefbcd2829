"""Looks up a class by name alone, as a document mentions it: in any game and any language."""

from functools import cached_property

from sdscan import SCRIPTS, ClassId, Link, NodeId, Project, Type, is_engine_class, name_of


class Mentions:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._classes = project.classes_in(project.files_in(*sorted(SCRIPTS)))

    def classes_named(self, dotted: str) -> list[Type]:
        return self._by_name.get(dotted.rpartition(".")[2], [])

    def is_out_of_sight(self, dotted: str) -> bool:
        """Whether it is the engine's, an import, a constant, an autoload or a C# class."""
        first = dotted.partition(".")[0]
        return is_engine_class(first) or first in self._other_names

    @cached_property
    def _by_name(self) -> dict[str, list[Type]]:
        project, by_name = self._project, dict[str, list[Type]]()
        named = [(each.inner.rpartition(".")[2], each) for each in self._classes if each.inner]
        for game in {project.godot.game_of(path) for path in project.files_in("gdscript")}:
            named += [(n, ClassId(path)) for n, path in project.godot.global_classes(game).items()]
            autoloads = project.godot.autoloads(game).items()
            named += [(name, self._autoload(f"{game}project.godot", to)) for name, to in autoloads]
        for name, owner in named:
            by_name.setdefault(name, []).append(project.class_type(owner))
        return by_name

    def _autoload(self, settings: str, link: Link) -> ClassId:
        path = self._project.godot.locate(settings, link) or ""
        root = self._project.scenes.node(NodeId(path, "."))
        return root.script if root and root.script else ClassId(path)

    @cached_property
    def _other_names(self) -> set[str]:
        stems = (name_of(path).partition(".")[0] for path in self._project.files_in("other"))
        members = (name.rpartition(".")[2] for each in self._classes.values() for name in each)
        return {*stems, *members}
