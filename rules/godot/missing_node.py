"""The rule `godot/missing-node`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import (
    ClassId,
    DeadEnd,
    Example,
    NodeId,
    Project,
    Report,
    Rule,
    Script,
    Source,
    language_of,
    name_of,
    suggest,
)  # fmt: skip

from .._provided import Providing
from ._building import Building, building_of_scene, building_of_script
from ._scene_paths import ScenePath, paths_in_scene
from ._script_paths import ScriptPath, paths_in_script

if TYPE_CHECKING:
    from sdscan import GDScript, Resource

_DEEPEST = 16
_ENGINES_OWN = ("@", "_h_scroll", "_v_scroll")  # the children that a control makes for itself
_GAME = {
    "project.godot": "",
    "hud.tscn": """
    [gd_scene format=3]
    [ext_resource type="Script" path="res://hud.gd" id="1"]
    [node name="Hud" type="Control"]
    script = ExtResource("1")
    [node name="Bar" type="Control" parent="."]
    [node name="Coins" type="Label" parent="Bar"]
    """,
}


class NodeUses(NamedTuple):
    in_scripts: list[ScriptPath]
    in_scene: list[ScenePath]


class MissingNode(Providing, Rule[Source]):
    """Every node path leads to a node.

    Renaming or moving a node changes no script, and the game fails when the line runs. This checks
    `$`, `%` and `get_node` in each scene that uses the script or a subclass. In a scene it checks
    `NodePath` properties, exported lists of nodes, both ends of each connection, and the tracks
    of the scene's own animations.

    A path is not reported if the script tests it with `has_node`, or if it leaves the scene or
    enters an imported one. Nor is it reported if code may add a node of that name, or if every
    scene that instances or inherits this one adds the node. If a script is in several scenes and
    only some lack the node, a line is reported only if it always runs, such as a line of `_ready`
    outside any `if`. A property's path may also lead to a node of another scene that the same node
    names, such as the spawn point in a door's next level.
    """

    id = "godot/missing-node"
    fix = "Correct the path, or restore the node. Use `get_node_or_null` if it may be absent."
    languages = frozenset({"gdscript", "resource"})
    judges_alone = languages
    uses_types = False

    passing = (Example(_GAME | {"hud.gd": "var a = $Bar/Coins\nvar b = $'../Menu'\n"}),)
    failing = (
        Example(
            _GAME | {"hud.gd": "var a = $Coins  # <-\nvar b = %Coins  # <-\n"},
            messages=("it is at `Bar/Coins`", "not marked as unique"),
        ),
    )

    def collect(self, source: Source) -> Iterator[NodeUses]:
        if isinstance(source, Script):
            uses = NodeUses(paths_in_script(cast("GDScript", source)), [])
        else:
            uses = NodeUses([], paths_in_scene(cast("Resource", source)))
        if uses.in_scripts or uses.in_scene:
            yield uses

    def share(self, source: Source) -> Building | None:
        if isinstance(source, Script):
            building = building_of_script(source)
        else:
            building = building_of_scene(cast("Resource", source))
        return building if any(building) else None

    def check_project(self, project: Project) -> Iterator[Report]:
        search = _Search(self, project)
        for uses in project.facts(self, NodeUses):
            for use in uses.in_scripts:
                yield from self._reported(project, use, search.in_script(use))
            for path in uses.in_scene:
                yield from self._reported(project, path, search.in_scene(path))

    def _reported(
        self, project: Project, use: ScriptPath | ScenePath, end: DeadEnd | None
    ) -> Iterator[Report]:
        if end and end.name.lstrip("%") not in self.provided:
            path = use.path.partition(":")[0]
            yield Report(
                use.at, f"{end.last.scene} has no node `{path}`{_hint(project, path, end)}", path
            )


class _Search:
    def __init__(self, rule: MissingNode, project: Project) -> None:
        self._project = project
        self._scenes = project.scenes
        self._buildings: Callable[[str | None], dict[str, list[Building]]] = cache(
            partial(project.shared_in_game, rule)
        )

    def in_script(self, use: ScriptPath) -> DeadEnd | None:
        scripts = self._scenes.scripted_nodes(self._project.godot.game_of(use.at.file))
        attached = ((node, scripts[node]) for node in self._project.nodes_with(use.owner))
        ends = [
            (script, self._dead_end(node, use, script))
            for node, script in attached
            if not (self._scenes.dead_end(node, use.path) and self._is_only_a_base(node, script))
        ]
        if all(end for _, end in ends):
            return next((end for _, end in ends), None)
        certain = (end for script, end in ends if end and self._always_runs(use, script))
        return next((end for end in certain if any(self._users(end.last.scene))), None)

    def in_scene(self, use: ScenePath) -> DeadEnd | None:
        start = self._scenes.find(use.start, use.root)
        if not (start and (end := self._dead_end(start, use, None))):
            return None
        others = filter(None, map(partial(self._project.godot.locate, use.at.file), use.others))
        return None if any(self._scenes.find(NodeId(s, "."), use.path) for s in others) else end

    def _dead_end(
        self, start: NodeId, use: ScriptPath | ScenePath, script: ClassId | None, depth: int = 0
    ) -> DeadEnd | None:
        end = self._scenes.dead_end(start, use.path)
        if not end or depth > _DEEPEST or self._may_be_built(start, end, use):
            return None
        if use.partner != "." and not self._scenes.find(start, use.partner):
            return None
        if not (places := self._scenes.places_of(start)):
            return end
        if script and isinstance(use, ScriptPath) and self._is_loaded(start.scene):
            is_lacking_in_all = all(self._scenes.dead_end(place, use.path) for place in places)
            if is_lacking_in_all or self._always_runs(use, script):
                return end
        # Each scene that takes this one in may add the node, or replace the script.
        kept = (place for place in places if not script or self._keeps(place, script))
        return end if any(self._dead_end(p, use, script, depth + 1) for p in kept) else None

    def _keeps(self, place: NodeId, script: ClassId) -> bool:
        return bool((node := self._scenes.node(place)) and node.script == script)

    def _is_only_a_base(self, node: NodeId, script: ClassId) -> bool:
        """Whether the scenes that take its scene in all give it another script in the end."""
        return not any(
            self._keeps(place, script)
            for place in (node, *self._scenes.outer_places(node))
            if not self._scenes.places_of(place) or self._is_loaded(place.scene)
        )

    def _always_runs(self, use: ScriptPath, script: ClassId) -> bool:
        if not use.runs_in:
            return use.runs_in is not None
        found = self._project.member(self._project.class_type(script), use.runs_in)
        return bool(found and found.owner == use.owner)

    def _users(self, scene: str) -> Iterator[str]:
        names = {name_of(scene), name_of(self._project.godot.uid_of(scene))}
        by_file = self._buildings(self._project.godot.game_of(scene))
        return (p for p in by_file if any(not names.isdisjoint(each.scenes) for each in by_file[p]))

    def _is_loaded(self, scene: str) -> bool:
        """By a script, and so without what other scenes add to it."""
        return any(language_of(path) == "gdscript" for path in self._users(scene))

    def _may_be_built(self, start: NodeId, end: DeadEnd, use: ScriptPath | ScenePath) -> bool:
        by_file = self._buildings(self._project.godot.game_of(start.scene))
        name = end.name.lstrip("%")
        everywhere = [each for file in by_file.values() for each in file]
        if end.name.startswith("%") and not any(each.marks_unique for each in everywhere):
            return False
        if name.startswith(_ENGINES_OWN) or any(name in each.names for each in everywhere):
            return True
        nodes = map(self._scenes.node, (start, end.last, start._replace(path=".")))
        classes = (self._project.class_type(n.script) for n in nodes if n and n.script)
        files = {owner.file for each in classes for owner in self._project.lineage(each).own}
        near = [each for file in files for each in by_file.get(file, ())]
        if isinstance(use, ScriptPath) and use.runs_in == "":
            near = [each for each in near if each.builds_early]
        is_a_root = any(name == each.root for each in everywhere)
        return any(name.startswith(e.beginnings) or (is_a_root and e.adds_scenes) for e in near)


def _hint(project: Project, path: str, end: DeadEnd) -> str:
    name, is_unique = end.name.lstrip("%"), end.name.startswith("%")
    nodes = list(project.scenes.descendants(end.last._replace(path=".")))
    if moved := next((node.path for node in nodes if name_of(node.path) == name), None):
        if is_unique:
            return f"; `{moved}` is not marked as unique"
        what = "it" if name_of(path) == name else f"`{name}`"
        if moved == name and (name == path or what != "it"):
            return f"; {what} is a child of the root, not of `{end.last.path}`"
        return f"; {what} is at `{moved}`"
    near = nodes if is_unique else project.scenes.children(end.last)
    hint = suggest(name, [name_of(each.path) for each in near])
    return f".{hint}" if hint else ""
