"""The rule `godot/missing-member`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from sdscan import (
    ClassId,
    Dotted,
    Example,
    NodeId,
    Project,
    Script,
    Source,
    Spanned,
    with_suggestion,
)

from .._placeless import Fault, Placeless
from .._provided import Providing
from ._member_uses import (
    ByName,
    Claim,
    OnNode,
    OnResource,
    OnTrack,
    claims_of_scene,
    claims_of_script,
)

if TYPE_CHECKING:
    from sdscan import GDScript, Lack, Resource

_ANY_SIGNAL = "*"
_GAME = {
    "project.godot": '[autoload]\nBank="*res://bank.gd"\n',
    "bank.gd": "extends Node\nvar balance := 0\n",
}


class MissingMember(Providing, Placeless[Claim]):
    """Every member that a script or a scene counts on exists.

    Renaming a method, a variable or a signal changes nothing that uses it. This checks the members
    of autoloads, named classes and their enums, and of any value whose script the text shows. It
    also checks names in strings, as in `call_deferred`, `Callable`, `connect`, `emit_signal`,
    `rpc_id`, `set_deferred` and `tween_property`. In a scene it checks the signals that are
    connected, the values of exports, and the methods and properties that its own animations use.

    A name is not reported if a subclass has it, if the class has `_get`, `_set` or
    `_get_property_list`, if the script tests for it with `has_method`, `has_signal` or `in`, or if
    `add_user_signal` or `set_script` may add it. The engine's own members are known for `Object`,
    `RefCounted`, `Resource`, `Node`, `CanvasItem`, `Node2D`, `Node3D` and `Control`. In a script
    that extends another class, such as `Button`, an unknown name may be one of the engine's. There
    it is reported only if it begins with `_` or is not ASCII.
    """

    id = "godot/missing-member"
    fix = "Use the member's present name, or restore it. In a scene, remove the stale line."
    languages = frozenset({"gdscript", "resource"})
    judges_alone = languages

    passing = (Example(_GAME | {"shop.gd": "var a = Bank.balance\nvar b = Bank.get_path()\n"}),)
    failing = (
        Example(
            _GAME | {"shop.gd": 'var a = Bank.balanse  # <-\nvar b = call("open")  # <-\n'},
            messages=("Did you mean `balance`?", "has no method `open`"),
        ),
    )

    def claims(self, source: Source) -> Iterator[tuple[Claim, Spanned]]:
        if isinstance(source, Script):
            return claims_of_script(cast("GDScript", source))
        return claims_of_scene(cast("Resource", source))

    def share(self, source: Source) -> list[str]:
        """The signals that it adds while the game runs."""
        if not isinstance(source, Script):
            return []
        added = (each for call in source.calls("add_user_signal") for each in call.arguments[:1])
        return [source.literal(name) or _ANY_SIGNAL for name in added]

    def judge(self, project: Project) -> Callable[[str, Claim], Fault | None]:
        return partial(self._fault, project)

    def _fault(self, project: Project, path: str, claim: Claim) -> Fault | None:
        lack = _lack(project, path, claim)
        if not lack or lack.name in self.provided or project.godot.is_godot_3(path):
            return None
        kind = "member" if isinstance(claim, Dotted) else getattr(claim, "kind", "property")
        if kind == "signal" and self._may_be_added(project, path, lack):
            return None
        holder = f"the node `{claim.path}`" if isinstance(claim, OnNode | OnTrack) else ""
        owner = f"{holder} ({lack.owner})" if holder else lack.owner
        message = with_suggestion(f"{owner} has no {kind} `{lack.name}`", lack.name, lack.known)
        return Fault(message, lack.name, lack.name)

    def _may_be_added(self, project: Project, path: str, lack: Lack) -> bool:
        for script, shares in project.shared_in_game(self, project.godot.game_of(path)).items():
            added = {name for names in shares for name in names}
            if lack.name in added or (_ANY_SIGNAL in added and script in (path, *lack.files)):
                return True
        return False


def _lack(project: Project, path: str, claim: Claim) -> Lack | None:
    members = project.members
    match claim:
        case Dotted():
            return members.first_lack(claim)
        case ByName(receiver, name):
            held = members.type_of(receiver)
            is_ours = held and held.script and held.kind == "instance"
            return members.lack(held, name) if held and is_ours else None
        case OnNode(node_path, name, kind):
            return members.lack_on_node(NodeId(path, node_path), name, is_stored=kind == "property")
        case OnTrack(player, root, node_path, name, kind):
            start = project.scenes.find(player, root)
            node = start and project.scenes.find(start, node_path)
            return node and members.lack_on_node(node, name, is_stored=kind == "property")
        case OnResource(link, engine_class, name):
            file = path if link.built_in else project.godot.locate(path, link)
            script = project.class_type(ClassId(file or "", "", link.built_in))
            held = script._replace(kind="instance")
            is_plain = file and project.is_a(held, engine_class)
            return members.lack(held, name, is_stored=True) if is_plain else None
