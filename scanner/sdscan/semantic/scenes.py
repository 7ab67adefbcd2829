"""Scene trees, with their base scenes and the insides of the scenes that they instance."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache

from sdscan.model.names import ClassId, NodeId
from sdscan.model.summaries import NodeEntry
from sdscan.semantic.godot import Godot
from sdscan.semantic.index import Index
from sdscan.tuples import NamedTuple

_DEEPEST_INSTANCE = 32
_MOST_NODES = 5000  # in one search
_ROOT = "."
_NO_ENTRY = NodeEntry()


class SceneNode(NamedTuple):
    """What a node of a scene is."""

    type: str  # the engine's class; empty if the node comes from a scene that cannot be read
    script: ClassId | None
    is_script_known: bool  # false if its script is missing, or may come from such a scene


class DeadEnd(NamedTuple):
    """Where a node path certainly stops."""

    last: NodeId  # that it reaches
    name: str  # that is not found from there


class Scenes:
    """`project.scenes`: the nodes of Godot's scenes, with inherited and instanced ones."""

    def __init__(self, index: Index, godot: Godot) -> None:
        self._index = index
        self._godot = godot
        self._nodes: dict[NodeId, SceneNode | None] = {}
        self._scripted = cache(self._read_scripted)
        self._instances = cache(self._read_instances)
        self._replaced = cache(self._read_replaced)

    def node(self, node: NodeId) -> SceneNode | None:
        """`None` if no scene that can be read has such a node."""
        if node not in self._nodes:
            self._nodes[node] = self._read_node(node)
        return self._nodes[node]

    def _read_node(self, node: NodeId) -> SceneNode | None:
        layers = [(each, entry) for each in self.layers(node) if (entry := self._index.node(*each))]
        if not layers:
            return None
        kind = next((entry.type for _, entry in layers if entry.type), "")
        # Godot drops a section that only changes a node which its base scene no longer has.
        is_only_changed = not any(entry.type or entry.instance for _, entry in layers)
        if (
            is_only_changed
            and node.path != _ROOT
            and self._is_whole(node._replace(path=_parent(node.path)))
        ):
            return None
        for (scene, _), entry in layers:
            if entry.script is not None:
                script = self._script(scene, entry)
                return SceneNode(kind, script, bool(script) or not any(entry.script))
        return SceneNode(kind, None, bool(kind))

    def children(self, node: NodeId) -> list[NodeId]:
        """Those that scenes give it, inherited and instanced ones included."""
        names: dict[str, None] = {}
        for scene, path in reversed(list(self.layers(node))):
            below = (each for each in self._index.node_paths(scene) if each != _ROOT)
            names |= {each.rpartition("/")[2]: None for each in below if _parent(each) == path}
        return [node._replace(path=_child(node.path, name)) for name in names]

    def find(self, start: NodeId, path: str) -> NodeId | None:
        """Where a node path leads; `None` if that is no node that the scene is known to have.

        `**/Name` is what `find_child("Name")` gives.
        """
        if path.startswith("**/"):
            ending = path.removeprefix("**")
            return next((n for n in self.descendants(start) if f"/{n.path}".endswith(ending)), None)
        here: NodeId | None = None if path.startswith("/") else start
        for name in path.partition(":")[0].split("/"):
            if here and name == "..":
                here = None if here.path == _ROOT else here._replace(path=_parent(here.path))
            elif here and name.startswith("%"):
                here = self._unique(here, name.removeprefix("%"))
            elif here and name not in ("", "."):
                here = NodeId(here.scene, _child(here.path, name))
        return here if here and self.node(here) else None

    def dead_end(self, start: NodeId, path: str) -> DeadEnd | None:
        """`None` if the path leads to a node, out of the scene, or into one that cannot be read."""
        here = start
        for name in () if path.startswith("/") else path.partition(":")[0].split("/"):
            if following := self.find(here, name):
                here = following
            elif name == ".." or not self._is_whole(here):
                return None
            else:
                is_doubtful = name.startswith("%") and not self._is_whole(NodeId(here.scene, _ROOT))
                return None if is_doubtful else DeadEnd(here, name)
        return None

    def _is_whole(self, node: NodeId) -> bool:
        """Whether all its children are known."""
        return bool((found := self.node(node)) and found.type)

    def places_of(self, node: NodeId) -> list[NodeId]:
        """The same node in each scene that instances or inherits its scene."""
        holders = self._instances(self._godot.game_of(node.scene)).get(node.scene, ())
        return [
            h if node.path == _ROOT else h._replace(path=_child(h.path, node.path)) for h in holders
        ]

    def outer_places(self, node: NodeId) -> list[NodeId]:
        """As `places_of`, and so on outwards."""
        places = dict.fromkeys(outer := self.places_of(node))
        for _ in range(_DEEPEST_INSTANCE):
            outer = [place for each in outer[:_MOST_NODES] for place in self.places_of(each)]
            places |= dict.fromkeys(outer)
        return list(places)

    def descendants(self, node: NodeId) -> Iterator[NodeId]:
        """In the order in which `find_child` meets them."""
        pending = self.children(node)[::-1]
        for _ in range(_MOST_NODES):
            if pending:
                yield (following := pending.pop())
                is_shallow = following.path.count("/") < _DEEPEST_INSTANCE
                pending += self.children(following)[::-1] if is_shallow else ()

    def _read_instances(self, game: str | None) -> dict[str, list[NodeId]]:
        holders: dict[str, list[NodeId]] = {}
        for scene in self._loaded(game):
            for path, entry in self._index.special_nodes(scene).items():
                if entry.instance and (inner := self._godot.locate(scene, entry.instance)):
                    holders.setdefault(inner, []).append(NodeId(scene, path))
        return holders

    def _loaded(self, game: str | None) -> list[str]:
        scenes = self._index.summarised(game, "resource")
        return [path for path in scenes if not self._godot.is_hidden(path)]

    def _unique(self, start: NodeId, name: str) -> NodeId | None:
        """It is looked for in the scene that `start` is the root of, and then in its owner's.

        A scene also owns the nodes of those that it inherits.
        """
        for scene, path in reversed(list(self.layers(start))):
            # The path, in the outermost scene, of this scene's root.
            top = start.path if path == _ROOT else start.path.removesuffix(path).rstrip("/")
            for base, _ in self.layers(NodeId(scene, _ROOT)):
                for inner in self._index.special_nodes(base):
                    if inner.rpartition("/")[2] == name and self._is_unique(NodeId(base, inner)):
                        return start._replace(path=_child(top or _ROOT, inner))
        return None

    def _is_unique(self, node: NodeId) -> bool:
        """An instance also is if the root of its own scene is marked."""
        marked = (node, *(each for each in self.layers(node) if each.path == _ROOT))
        return any((self._index.node(*each) or _NO_ENTRY).is_unique for each in marked)

    def scripted_nodes(self, game: str | None) -> Mapping[NodeId, ClassId]:
        """Each node to which a scene of the game attaches a script."""
        return self._scripted(game)

    def _read_scripted(self, game: str | None) -> dict[NodeId, ClassId]:
        return {
            NodeId(scene, path): script
            for scene in self._loaded(game)
            for path, entry in self._index.special_nodes(scene).items()
            if entry.script and (script := self._script(scene, entry))
        }

    def is_script_replaced(self, node: NodeId) -> bool:
        """Whether a scene that instances or inherits this one gives the node another script."""
        return node in self._replaced(self._godot.game_of(node.scene))

    def _read_replaced(self, game: str | None) -> set[NodeId]:
        outer = self.scripted_nodes(game)
        return {layer for node in outer for layer in self.layers(node) if layer != node}

    def _script(self, scene: str, entry: NodeEntry) -> ClassId | None:
        if entry.script and entry.script.built_in:
            return ClassId(scene, "", entry.script.built_in)
        path = self._godot.locate(scene, entry.script) if entry.script else None
        return ClassId(path) if path else None

    def layers(self, node: NodeId) -> Iterator[NodeId]:
        """The node, the same node in the scene that it is instanced from, and so on inwards."""
        for _ in range(_DEEPEST_INSTANCE):
            yield node
            holder = node.path
            while not (entry := self._index.node(node.scene, holder) or _NO_ENTRY).instance:
                if entry.type or holder == _ROOT:
                    return
                holder = _parent(holder)
            if not (inner := self._godot.locate(node.scene, entry.instance)):
                return
            inside = _ROOT if holder == node.path else node.path.removeprefix(f"{holder}/")
            node = NodeId(inner, inside)


def _parent(path: str) -> str:
    return path.rpartition("/")[0] or _ROOT


def _child(path: str, name: str) -> str:
    return name if path == _ROOT else f"{path}/{name}"
