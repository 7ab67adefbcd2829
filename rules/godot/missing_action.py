"""The rule `godot/missing-action`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, cast

from sdscan import Example, Fact, Project, Report, Rule, Script, Source, suggest

from .._provided import Providing

if TYPE_CHECKING:
    from sdscan import Resource

# With how many of their first arguments are actions.
_OF_ANY_EVENT = {
    "is_action": 1,
    "is_action_pressed": 1,
    "is_action_released": 1,
    "get_action_strength": 1,
}
_OF_INPUT = _OF_ANY_EVENT | {
    "action_press": 1, "action_release": 1, "get_action_raw_strength": 1, "get_axis": 2,
    "get_vector": 4, "is_action_just_pressed": 1, "is_action_just_released": 1,
}  # fmt: skip
_BUILT_IN = ("ui_", "spatial_editor/")
_DEFINITION = r'(?m)^"?(.+?)"?\s*=\s*\{'
_COMPUTED = "\0"  # among the known names, for any that code makes up
_UNKNOWN = "names an action that the input map lacks, but that code may add; list it in `provided`"
_GAME = {"project.godot": '[input]\njump={\n"events": []\n}\n'}


class MissingAction(Providing, Rule[Source]):
    """Every input action is in the input map.

    Godot only logs an error, and the key does nothing. This checks literal names in scripts, and
    the action of a `TouchScreenButton`. The built-in `ui_*` actions, those that
    `InputMap.add_action` adds, and those that the script tests with `has_action` are not reported.
    """

    id = "godot/missing-action"
    fix = "Correct the name, or add the action in the project settings."
    languages = frozenset({"gdscript", "resource"})
    judges_alone = languages
    uses_types = False
    passing = (Example(_GAME | {"a.gd": 'var a = Input.get_axis("jump", &"ui_up")\n'}),)
    failing = (Example(_GAME | {"a.gd": 'var a = Input.is_action_pressed("jmup")  # <-\n'}),)

    def collect(self, source: Source) -> Iterator[Fact]:
        if not isinstance(source, Script):
            return _of_touch_buttons(cast("Resource", source))
        is_likely = any(word in source.code for word in (b"action", b"get_axis", b"get_vector"))
        return _used(source) if is_likely else iter(())

    def share(self, source: Source) -> list[str]:
        """The actions that it adds."""
        if isinstance(source, Script):
            return list(_added(source))
        sections = (
            cast("Resource", source).sections("input") if source.path.endswith(".godot") else ()
        )
        return [
            name for each in sections for name in re.findall(_DEFINITION, source.text(each.body))
        ]

    def check_project(self, project: Project) -> Iterator[Report]:
        @cache
        def known_in(game: str) -> set[str]:
            shares = project.shared_in_game(self, game).values()
            return {name for added in shares for each in added for name in each}

        for at, name, _ in project.facts(self, Fact):
            game = project.godot.game_of(at.file)
            if game is None or name.startswith(_BUILT_IN) or name in self.provided:
                continue
            if name in (known := known_in(game)):
                continue
            if _COMPUTED in known:
                project.pass_over([at.file], _UNKNOWN, in_part=True)
            else:
                yield Report(at, f"there is no input action `{name}`.{suggest(name, known)}", name)


def _used(source: Script) -> Iterator[Fact]:
    tested = {source.literal(a) for call in source.calls("has_action") for a in call.arguments}
    own = {function.name for function in source.functions}
    for call in source.calls(*_OF_INPUT):
        is_event = (
            call.name in _OF_ANY_EVENT
            and call.receiver not in ("", "self")
            and call.name not in own
        )
        for argument in (
            call.arguments[: _OF_INPUT[call.name]] if call.receiver == "Input" or is_event else ()
        ):
            if (name := source.literal(argument)) and name not in tested:
                yield Fact(source.place(argument), name)


def _of_touch_buttons(scene: Resource) -> Iterator[Fact]:
    for _, node in scene.nodes if b'"TouchScreenButton"' in scene.code else ():
        is_button = scene.attribute_values(node).get("type") == "TouchScreenButton"
        at = scene.properties(node).get("action") if is_button else None
        if at and (name := scene.value(at)):
            yield Fact(scene.place(at), name)


def _added(source: Script) -> Iterator[str]:
    for call in source.calls("add_action"):
        if call.receiver == "InputMap" and call.arguments:
            name = source.literal(call.arguments[0])
            # A computed name is most likely one of this script's strings.
            yield from [name] if name else [_COMPUTED, *map(source.text, source.strings)]
