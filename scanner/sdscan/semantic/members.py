"""What GDScript's values have and lack, and which nodes they are."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from sdscan.model.godot import api as godot_api
from sdscan.model.names import ClassId, Dotted, NodeId, Type, Value
from sdscan.model.summaries import Arity
from sdscan.model.terms import Step
from sdscan.semantic.gdscript_types import GDScriptTypes
from sdscan.semantic.godot import Godot
from sdscan.semantic.index import Index
from sdscan.semantic.scenes import Scenes
from sdscan.semantic.types import Found
from sdscan.tuples import NamedTuple

_MAKE_MEMBERS_UP = ("_get", "_set", "_get_property_list")
_NODES_WITH_STATICS = frozenset({"EditorInspector", "PathFollow3D", "Window"})
# A class is also an object, of the engine's class `GDScript`.
_OF_A_SCRIPT = frozenset(
    """
    can_instantiate get_base_script get_global_name get_instance_base_type get_rpc_config
    get_property_default_value get_script_constant_map get_script_method_list get_source_code
    get_script_property_list get_script_signal_list has_script_method has_script_signal
    has_source_code instance_has is_abstract is_tool new reload set_source_code source_code
    """.split()
)


class Lack(NamedTuple):
    """A name that is certainly not there."""

    name: str
    owner: str  # what lacks it, as a message would say
    known: Sequence[str]  # what it has instead
    files: Sequence[str] = ()  # of the owner's script and its bases


class _Reached(NamedTuple):
    held: Type | None
    named: Found | None = None  # the member that the last step has named

    @property
    def certain(self) -> Type | None:
        return self.held if self.held and self.held.is_certain else None


class Members:
    """`project.members`: what GDScript's values have and lack, and which nodes they are.

    Nothing is said to be lacking unless the text of the project shows it.
    """

    def __init__(self, index: Index, godot: Godot, scenes: Scenes, types: GDScriptTypes) -> None:
        self._index = index
        self._godot = godot
        self._scenes = scenes
        self._types = types
        # Hundreds of scripts ask the same of an autoload.
        self._reached = cache(self._reach)
        self._member_of = cache(self._reach_member)
        self._lacked = cache(self._read_lack)
        self._subclasses = cache(self._read_subclasses)

    def type_of(self, value: Value) -> Type | None:
        """As `Project.type_of`, but a variable that holds a node has that node's own type."""
        return self._reached(value).certain

    def declaration(self, value: Value) -> Found | None:
        """The member that a value names, if a class of the project declares it."""
        return self._reached(value).named

    def nodes_of(self, value: Value) -> list[NodeId]:
        """The nodes that a value can be; none unless all are known."""
        is_self = [each.kind for each in value.term] == ["self"]
        held = self.type_of(value)
        return self._types.nodes_with(value.owner) if is_self else list(held.nodes if held else ())

    def of_node(self, node: NodeId) -> Type | None:
        """A node's type; `None` if its script is not known."""
        found = self._scenes.node(node)
        is_known = found and found.is_script_known
        if is_known and found and found.script and self._index.bases(found.script) is None:
            return None
        return self._types.node_type(node) if is_known else None

    def lack_on_node(self, node: NodeId, name: str, *, is_stored: bool = False) -> Lack | None:
        """What a scene's node lacks, unless a scene that takes it in gives it such a script."""
        held = self.of_node(node)
        if not (held and (lack := self.lack(held, name, is_stored=is_stored))):
            return None
        is_replaced = self._scenes.is_script_replaced(node)
        others = map(self.of_node, self._scenes.outer_places(node) if is_replaced else ())
        return lack if all(each and self._lacks(each, name) for each in others) else None

    def sent_by(self, owner: Type, signal: str) -> int | None:
        """How many arguments a signal is declared with, if that is known."""
        if found := self._types.member(owner, signal):
            arity: Arity | None = found.member.arity if found.member.kind == "signal" else None
            return arity.least if arity else None
        engines = self._types.lineage(owner).outside
        counts = {godot_api.signal_arguments(each, signal) for each in self._node_classes(owner)}
        counts = counts or {godot_api.signal_arguments(engines[0], signal) if engines else None}
        return counts.pop() if len(counts) == 1 else None

    def is_declared_in(self, game: str | None, name: str) -> bool:
        """Whether any class of a game's script files has such a member."""
        self._index.search_classes_for(name)
        scripts = self._index.summarised(game, "gdscript")
        owners = (owner for path in scripts for owner in self._index.class_ids(path))
        return any(self._index.member(owner, name) for owner in owners)

    def first_lack(self, dotted: Dotted) -> Lack | None:
        """The first of some members that its class, autoload or enum does not have."""
        term = dotted.receiver.term
        here = self._reached(dotted.receiver)
        # Only an autoload is named by a word that no class declares.
        is_exact = len(term) == 1 and term[0].kind in ("name", "super") and not here.named
        for name in dotted.names:
            if here.named and here.named.member.kind == "enum":
                values, label = here.named.member.values, f"the enum `{here.named.name}`"
                return None if name in values or name.islower() else Lack(name, label, values)
            if not (held := here.certain):
                return None
            here = self._member_of(held, name)
            if held.script and not here.named:
                return self.lack(held, name, is_exact=is_exact)
            is_exact = False
        return None

    def lack(
        self, owner: Type, name: str, *, is_exact: bool = False, is_stored: bool = False
    ) -> Lack | None:
        """Unless `is_exact`, a value may be of a subclass, and has whatever any of those has.

        `is_stored` is for a property in a scene or a resource, whose class is exact. The engine
        stores some under a name with a `_` in front.
        """
        return self._lacked(owner, name, is_exact, is_stored)

    def _read_lack(self, owner: Type, name: str, is_exact: bool, is_stored: bool) -> Lack | None:
        if is_stored and not self._is_fully_known(owner):
            return None
        if not (self._lacks(owner, name) or self._lacks_static(owner, name)):
            return None
        is_exact = is_exact or is_stored
        if owner.kind == "class":
            if name in _OF_A_SCRIPT or self._types.has_member(Type("Resource"), name):
                return None
        elif owner.script and not (is_exact or owner.nodes) and self._may_gain(owner.script, name):
            return None
        own = self._types.lineage(owner).own
        summaries = filter(None, map(self._index.class_summary, own))
        label = f"`{owner.name}`" if owner.name else owner.script.file if owner.script else ""
        known = [each for summary in summaries for each in summary.members]
        return Lack(name, label, known, [each.file for each in own])

    def _is_fully_known(self, owner: Type) -> bool:
        classes = (*self._types.lineage(owner).outside[:1], *self._node_classes(owner))
        return all(godot_api.own_members(each) is not None for each in classes)

    def _lacks(self, owner: Type, name: str) -> bool:
        lineage = self._types.lineage(owner)
        declared = (self._types.member(owner, each) for each in (name, *_MAKE_MEMBERS_UP))
        if not lineage.is_whole or any(declared):
            return False
        classes = (*lineage.outside[:1], *self._node_classes(owner))
        return all(_engine_lacks(each, name) for each in classes)

    def _lacks_static(self, owner: Type, name: str) -> bool:
        """Few of the engine's nodes have a static method, so their other members do not matter."""
        outside = self._types.lineage(owner).outside
        is_asked = owner.kind == "class" and name.islower() and "Node" in outside
        is_known = _NODES_WITH_STATICS.isdisjoint(outside) and _engine_lacks("Node", name)
        return is_asked and is_known and not self._types.member(owner, name)

    def _may_gain(self, script: ClassId, name: str) -> bool:
        """From a subclass, or from a node whose own class is below the one that it extends."""
        self._index.search_classes_for(name, *_MAKE_MEMBERS_UP)
        below = self._subclasses(self._godot.game_of(script.file)).get(script, ())
        nodes = map(self._scenes.node, self._types.nodes_with(script))
        return not (
            all(self._lacks(self._types.instance_of(each), name) for each in below)
            and all(_engine_lacks(node.type if node else "", name) for node in nodes)
        )

    def _node_classes(self, owner: Type) -> list[str]:
        return [node.type if node else "" for node in map(self._scenes.node, owner.nodes)]

    def _read_subclasses(self, game: str | None) -> dict[ClassId, list[ClassId]]:
        files = (p for kind in ("gdscript", "resource") for p in self._index.summarised(game, kind))
        below: dict[ClassId, list[ClassId]] = {}
        for each in (each for path in files for each in self._index.class_ids(path)):
            for base in self._types.lineage_of(each).own[1:]:
                below.setdefault(base, []).append(each)
        return below

    def _reach(self, value: Value) -> _Reached:
        where, term = value.owner, value.term
        if len(term) > 1:
            return self._after(self._reached(Value(where, term[:-1])), term[-1], where)
        named = self._types.visible(where, term[0].text) if term[0].kind == "name" else None
        here = _Reached(self._types.evaluate(term, where), named)
        if named and named.member.node:
            return self._as_node(here, self._types.instance_of(where), named.member.node)
        return here

    def _after(self, here: _Reached, move: Step, where: ClassId) -> _Reached:
        if move.kind == "member" and (held := here.certain):
            return self._member_of(held, move.text)
        return _Reached(here.held and self._types.follow(here.held, move, where))

    def _reach_member(self, held: Type, name: str) -> _Reached:
        if not (named := self._types.member(held, name)):
            return _Reached(self._types.outside_member(held, name))
        following = _Reached(self._types.type_of(named), named)
        return self._as_node(following, held, named.member.node) if named.member.node else following

    def _as_node(self, variable: _Reached, holder: Type, path: str) -> _Reached:
        return variable._replace(held=self._types.looked_up(holder, path) or variable.held)


@cache
def _engine_lacks(engine_class: str, name: str) -> bool:
    """The engine's names are ASCII, and one with a `_` in front exists only if a script has it."""
    known = list(map(godot_api.own_members, godot_api.ancestry(engine_class)))
    if not godot_api.is_engine_class(engine_class) or any(name in each for each in known if each):
        return False
    return None not in known or name.startswith("_") or not name.isascii()
