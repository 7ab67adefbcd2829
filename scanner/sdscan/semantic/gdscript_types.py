"""GDScript's types: classes, autoloads, loaded files and nodes."""

from __future__ import annotations

from functools import cache

from sdscan.model.godot import api as godot_api
from sdscan.model.godot.classes import VALUE_TYPES
from sdscan.model.kinds import language_of
from sdscan.model.names import ClassId, NodeId, Type
from sdscan.model.summaries import Link
from sdscan.model.terms import Step
from sdscan.semantic.godot import Godot
from sdscan.semantic.index import Index
from sdscan.semantic.scenes import Scenes
from sdscan.semantic.types import Found, Lineage, Types, agreed

_LOADERS = ("load", "preload")
_TREE_ROOT = "/root/"  # the autoloads are its children
_NODE_LOOKUPS = ("get_node", "get_node_or_null")
_RETURNS = {"get_tree": Type("SceneTree"), "range": Type("Array", arguments=(Type("int"),))}
_DEFAULT_BASE = Type("RefCounted", None, "class")
_SCALED = ("Vector2", "Vector3", "Vector4", "Color")  # times a number, these keep their type


class GDScriptTypes(Types):
    sequences = frozenset({"Array"})
    mappings = frozenset({"Dictionary"})
    item_types = {
        "int": "int",
        "String": "String",
        **{f"Packed{item}Array": "int" for item in ("Byte", "Int32", "Int64")},
        **{f"Packed{item}Array": "float" for item in ("Float32", "Float64")},
        **{f"Packed{i}Array": i for i in ("String", "Color", "Vector2", "Vector3", "Vector4")},
    }

    def __init__(self, index: Index, godot: Godot, scenes: Scenes) -> None:
        super().__init__(index)
        self._godot = godot
        self._scenes = scenes
        self._attachments = cache(self._read_attachments)
        self._class_names = cache(self._read_class_name)

    def class_type(self, owner: ClassId) -> Type:
        return Type(self._class_names(owner), owner, "class")

    def instance_of(self, owner: ClassId) -> Type:
        return Type(self._class_names(owner), owner)

    def _read_class_name(self, owner: ClassId) -> str:
        named = {} if owner.built_in else self._index.identities([owner.file])
        outer = named.get(owner.file, "") if language_of(owner.file) == "gdscript" else ""
        return ".".join(filter(None, (outer, owner.inner)))

    def visible(self, where: ClassId, name: str) -> Found | None:
        """A member of `where`, of its bases, or of the classes around it."""
        while not (found := self.member_of(where, name)) and where.inner:
            where = where._replace(inner=where.inner.rpartition(".")[0])
        return found

    def autoload_file(self, origin: str, name: str) -> str | None:
        game = self._godot.game_of(origin)
        link = self._godot.autoloads(game).get(name)
        return self._godot.locate(f"{game}project.godot", link) if link else None

    def _start(self, step: Step, where: ClassId) -> Type | None:
        match step.kind:
            case "name":
                return self._named(step.text, where)
            case "self":
                return self.instance_of(where)
            case "super":
                [base] = self._bases(where) or [None]
                return base and base._replace(kind="instance")
            case "literal":
                return Type(step.text)
            case "file":
                return self._loaded(step.text, where)
        return self.looked_up(self.instance_of(where), step.text) if step.kind == "node" else None

    def _named(self, name: str, where: ClassId) -> Type | None:
        if name in _LOADERS or name == "range":
            return Type(name, None, "function")
        if found := self.visible(where, name):
            return self.type_of(found)
        game = self._godot.game_of(where.file)
        if path := self._godot.global_class(game, name):
            return self.class_type(ClassId(path))
        if name in self._godot.autoloads(game):
            return self._autoload(self.autoload_file(where.file, name) or "")
        # Any other capitalised name may be an extension's class, or as well a constant.
        is_engines = godot_api.is_engine_class(name)
        if is_engines or (name[:1].isupper() and name != "Variant"):
            return Type(name, None, "class", is_certain=is_engines)
        return self.outside_member(self.instance_of(where), name)

    def _autoload(self, path: str) -> Type | None:
        is_script = language_of(path) == "gdscript"
        return self.instance_of(ClassId(path)) if is_script else self.node_type(NodeId(path, "."))

    def _declared_type(self, found: Found) -> Type | None:
        if found.member.kind == "class":
            inner = f"{found.owner.inner}.{found.name}".lstrip(".")
            return self.class_type(found.owner._replace(inner=inner))
        return Type("Signal") if found.member.kind == "signal" else super()._declared_type(found)

    def outside_member(self, owner: Type, name: str) -> Type | None:
        if name == "new" and owner.kind == "class":
            return Type(name, None, "function", (Type(owner.name, owner.script),))
        if name == "instantiate" and owner.name == "PackedScene":
            return Type(name, None, "function", (agreed(list(map(self.node_type, owner.nodes))),))
        if name in _NODE_LOOKUPS:
            return Type(name, None, "function", (owner,))
        is_loader = name == "load" and owner.name == "ResourceLoader"
        return Type(name, None, "function") if is_loader or name == "get_tree" else None

    def _call(self, callee: Type, argument: str, where: ClassId) -> Type | None:
        if callee.kind == "class":
            return Type(callee.name) if callee.name in VALUE_TYPES else None
        if callee.kind != "function":
            return None
        if not callee.arguments:
            is_load = callee.name in _LOADERS
            return self._loaded(argument, where) if is_load else _RETURNS.get(callee.name)
        [held] = callee.arguments
        if callee.name in _NODE_LOOKUPS:
            return self.looked_up(held, argument) if held and argument else None
        return None if held and held.name == "void" else held

    def _operate(self, operator: str, operands: list[Type | None]) -> Type | None:
        first, last = operands[0], operands[-1]
        if operator in ("and", "or"):
            return Type("bool")
        if operator == "await":
            return None if first and first.name == "Signal" else first
        if first and last and first.name in _SCALED and operator in ("+", "-", "*", "/"):
            return Type(first.name) if last.name in (first.name, "int", "float") else None
        return super()._operate(operator, operands)

    def _loaded(self, written: str, where: ClassId) -> Type | None:
        path = self._godot.locate(where.file, Link.parse(written)) or ""
        if language_of(path) == "gdscript":
            return self.class_type(ClassId(path))
        if path.endswith(".tscn"):
            return Type("PackedScene", nodes=(NodeId(path, "."),))
        resource = self._index.resource(path) if language_of(path) == "resource" else None
        return Type(resource.type) if resource and resource.type else None

    def node_type(self, node: NodeId) -> Type | None:
        """Its script's class, or the engine's if it has none."""
        if not (found := self._scenes.node(node)):
            return None
        if found.script and self._index.bases(found.script) is not None:
            return Type(self._class_names(found.script), found.script, nodes=(node,))
        return Type(found.type, nodes=(node,)) if found.type else None

    def looked_up(self, start: Type, path: str) -> Type | None:
        """What the path leads to in every scene in which `start` is known to stand."""
        if start.script and path.startswith(_TREE_ROOT):
            autoload = self.autoload_file(start.script.file, path.removeprefix(_TREE_ROOT))
            return self._autoload(autoload) if autoload else None
        return agreed([node and self._lasting_type(node) for node in self.nodes_at(start, path)])

    def nodes_at(self, start: Type, path: str) -> list[NodeId | None]:
        places = start.nodes or (self.nodes_with(start.script) if start.script else ())
        return [self._scenes.find(place, path) for place in places]

    def _lasting_type(self, node: NodeId) -> Type | None:
        if self._scenes.is_script_replaced(node) and (found := self._scenes.node(node)):
            return Type(found.type, nodes=(node,)) if found.type else None
        return self.node_type(node)

    def nodes_with(self, script: ClassId) -> list[NodeId]:
        """The nodes that scenes give this script, or one that extends it."""
        return self._attachments(self._godot.game_of(script.file)).get(script, [])

    def _read_attachments(self, game: str | None) -> dict[ClassId, list[NodeId]]:
        attached: dict[ClassId, list[NodeId]] = {}
        for node, script in self._scenes.scripted_nodes(game).items():
            for each in self.lineage_of(script).own:
                attached.setdefault(each, []).append(node)
        return attached

    def _bases(self, owner: ClassId) -> list[Type | None] | None:
        is_readable = language_of(owner.file) in ("gdscript", "resource")
        if (bases := self._index.bases(owner) if is_readable else None) is None:
            return None
        return [self.evaluate(base, owner) for base in bases] or [_DEFAULT_BASE]

    def _outside_lineage(self, name: str) -> Lineage:
        return Lineage((), godot_api.ancestry(name), godot_api.is_engine_class(name))

    def outside_has(self, name: str, member: str) -> bool | None:
        members = godot_api.own_members(name)
        return None if members is None else member in members or member == "new"
