"""The rule `godot/missing-animation`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import Example, NodeId, Project, Script, Source, Spanned, Value, with_suggestion

from .._placeless import Fault, Placeless
from .._provided import Providing
from ._animations import (
    PLAYER,
    SPRITES,
    Animations,
    Holdings,
    holdings_of,
    sub_resources_by_id,
    sub_resources_in,
)

if TYPE_CHECKING:
    from sdscan import Expr, GDScript, Resource

_PLAYS = ("play", "play_backwards", "play_section", "queue", "get_animation")
_ASSIGNED = re.compile(rb"animation\s*=\s*(?=&?[\"'])")
_PROPERTIES = ("animation", "assigned_animation", "current_animation")
_MAKES = {
    PLAYER: rb"\b(?:add|rename)_animation(?:_library)?\s*\(",
    "sprite": rb"\b(?:add|rename|duplicate)_animation\s*\(|sprite_frames\s*=(?!=)"
    rb"|set_sprite_frames",
}
_UNKNOWN = "plays an animation that no scene has, but that code may add; list it in `provided`"
_GAME = {
    "project.godot": "",
    "crab.tscn": """
    [gd_scene format=3]
    [ext_resource type="Script" path="res://crab.gd" id="1"]
    [sub_resource type="SpriteFrames" id="2"]
    animations = [{"frames": [], "name": &"scuttle"}]
    [node name="Crab" type="AnimatedSprite2D"]
    script = ExtResource("1")
    sprite_frames = SubResource("2")
    """,
}


class Played(NamedTuple):
    by: Value | str  # in a scene, the node's path
    name: str


class MissingAnimation(Providing, Placeless[Played]):
    """Every animation that is played by name exists.

    Godot only logs an error, and code that awaits the animation's end waits for ever. This checks
    literal names in `play` and its kin, in assignments such as `animation = "run"`, in a scene's
    `autoplay`, and in the nodes of an `AnimationTree`. It holds them against the libraries of an
    `AnimationPlayer` and the frames of an animated sprite. A name is not reported if the script
    tests it with `has_animation`, if any scene of the script has it, or if a library comes from an
    imported file. Where code adds animations, the file is named as unjudged.
    """

    id = "godot/missing-animation"
    fix = "Correct the name, or add the animation."
    languages = frozenset({"gdscript", "resource"})
    judges_alone = languages

    passing = (Example(_GAME | {"crab.gd": 'func _ready():\n\tplay(&"scuttle")\n'}),)
    failing = (Example(_GAME | {"crab.gd": 'func _ready():\n\tplay(&"pinch")  # <-\n'}),)

    def claims(self, source: Source) -> Iterator[tuple[Played, Spanned]]:
        if isinstance(source, Script):
            return _played_by_script(cast("GDScript", source))
        return _played_by_scene(cast("Resource", source))

    def share(self, source: Source) -> Holdings | list[str] | None:
        """Of a script, the kinds of node to which it may add animations."""
        if not isinstance(source, Script):
            return holdings_of(cast("Resource", source))
        is_likely = b"_animation" in source.code or b"sprite_frames" in source.code
        return [kind for kind in _MAKES if is_likely and re.search(_MAKES[kind], source.code)]

    def judge(self, project: Project) -> Callable[[str, Played], Fault | None]:
        @cache
        def holdings(path: str) -> Holdings | None:
            shares = project.shared(self, [path]).get(path, ())
            return next((each for each in shares if isinstance(each, Holdings)), None)

        return partial(self._fault, project, Animations(project, holdings))

    def _fault(
        self, project: Project, animations: Animations, path: str, played: Played
    ) -> Fault | None:
        by, name = played
        nodes = [NodeId(path, by)] if isinstance(by, str) else project.members.nodes_of(by)
        kinds = {node.type if node else "" for node in map(project.scenes.node, nodes)}
        if not nodes or name in self.provided or not kinds <= {PLAYER, *SPRITES}:
            return None
        held = list(map(animations.of, nodes))
        if any(names is None or name in names for names in held):
            return None
        if self._may_be_added(project, path, PLAYER if PLAYER in kinds else "sprite"):
            project.pass_over([path], _UNKNOWN, in_part=True)
            return None
        message = f"`{nodes[0].path}` in {nodes[0].scene} has no animation `{name}`"
        return Fault(with_suggestion(message, name, held[0] or ()), name)

    def _may_be_added(self, project: Project, path: str, kind: str) -> bool:
        shares = project.shared_in_game(self, project.godot.game_of(path)).values()
        return any(kind in made for each in shares for made in each if isinstance(made, list))


def _played_by_script(source: GDScript) -> Iterator[tuple[Played, Spanned]]:
    tested = {source.literal(a) for call in source.calls("has_animation") for a in call.arguments}
    for player, written in _named_in(source):
        for each in written.operands[::2] if written.kind == "ternary" else [written]:
            if (name := source.string_value(each)) and name not in tested and name != "[stop]":
                yield Played(player, name), each


def _named_in(source: GDScript) -> Iterator[tuple[Value, Expr]]:
    own = {function.name for function in source.functions}
    for call in source.calls(*_PLAYS):
        if call.arguments and (call.receiver not in ("", "self") or call.name not in own):
            yield source.receiver_of(call), call.expression.arguments[0]
    for found in _ASSIGNED.finditer(source.code):
        word = found.start() - len(re.split(rb"\W", source.code[: found.start()][-16:])[-1])
        target, written = source.expression_at(word), source.expression_at(found.end())
        if target and written and not written.holder and target.name in _PROPERTIES:
            value = source.value(target)
            if value.last_word == target.name and not source.lookup(target.name, word):
                yield value.receiver, written


def _played_by_scene(source: Resource) -> Iterator[tuple[Played, Spanned]]:
    for path, node in source.nodes if b"autoplay" in source.code else ():
        at = source.properties(node).get("autoplay")
        if at and source.code[: at.start_byte].endswith(b'"') and (name := source.value(at)):
            yield Played(path, name), at
    if b'"AnimationTree"' in source.code:
        yield from _played_by_trees(source)


def _played_by_trees(source: Resource) -> Iterator[tuple[Played, Spanned]]:
    held = sub_resources_by_id(source)
    for path, tree in source.nodes:
        player = source.value(source.properties(tree).get("anim_player"))
        root = source.linked(tree, "tree_root")
        keys = [root.built_in] if root and player else []
        for section in (held[key] for key in keys if key in held):
            inner = sub_resources_in(source.data[slice(*section.body)])
            keys += [key for key in dict.fromkeys(inner) if key not in keys]
            at = source.properties(section).get("animation")
            if at and source.class_of(section) == "AnimationNodeAnimation" and source.value(at):
                yield Played(posixpath.normpath(f"{path}/{player}"), source.value(at)), at
