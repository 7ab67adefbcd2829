"""Which animations the players and sprites of a game's scenes hold."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Link, NodeId, Project

if TYPE_CHECKING:
    from sdscan import Resource, Section

PLAYER, SPRITES = "AnimationPlayer", ("AnimatedSprite2D", "AnimatedSprite3D")
_TELLING = (b"libraries", b"sprite_frames", b"AnimationLibrary", b"SpriteFrames")
_STRING = rb'&?"((?:[^"\\]|\\.)*+)"'
_LINK = rb'(Ext|Sub)Resource\(\s*"?([^")\s]+)'
_SUB_RESOURCE = re.compile(rb'SubResource\(\s*"?([^")\s]+)')
_IN_LIBRARY = re.compile(rb"%s\s*:\s*(?:Ext|Sub)Resource" % _STRING)
_IN_FRAMES = re.compile(rb'"name"\s*:\s*%s' % _STRING)
# Godot 4.6 gives each library a property of its own, where there was one dictionary.
_LIBRARIES = re.compile(rb'\n"?libraries/([^"\n]*?)"? *= *%s|%s\s*:\s*%s' % (_LINK, _STRING, _LINK))


class Holdings(NamedTuple):
    """Of one scene or resource."""

    held: dict[str, dict[str, Link]]  # by node, then by the prefix that its names get
    names: dict[str, list[str]]  # in each library or set of frames, by its id


def sub_resources_in(text: bytes) -> list[str]:
    """The id in each `SubResource()`."""
    return [key.decode(errors="replace") for key in _SUB_RESOURCE.findall(text)]


def sub_resources_by_id(source: Resource) -> dict[str | None, Section]:
    return {source.attribute_values(s).get("id"): s for s in source.sections("sub_resource")}


def holdings_of(source: Resource) -> Holdings | None:
    if not any(word in source.code for word in _TELLING):
        return None
    held = {path: links for path, node in source.nodes if (links := dict(_links(source, node)))}
    names = {}
    for section in source.sections("sub_resource", "resource"):
        kind = source.class_of(section)
        if pattern := {"AnimationLibrary": _IN_LIBRARY, "SpriteFrames": _IN_FRAMES}.get(kind):
            listed = [_text(name) for name in pattern.findall(source.code, *section.body)]
            is_blank = kind == "SpriteFrames" and not listed
            names[source.attribute_values(section).get("id", "")] = (
                ["default"] if is_blank else listed
            )
    return Holdings(held, names)


def _links(source: Resource, node: Section) -> Iterator[tuple[str, Link]]:
    if frames := source.linked(node, "sprite_frames"):
        yield "", frames
    elif source.code.find(b"libraries", *node.body) >= 0:
        for found in _LIBRARIES.finditer(source.code, *node.body):
            name, kind, key = (each for each in found.groups() if each is not None)
            link = source.external(_text(key)) if kind == b"Ext" else Link(built_in=_text(key))
            yield f"{_text(name)}/" if name else "", link


def _text(written: bytes) -> str:
    return re.sub(rb"\\(.)", rb"\1", written).decode(errors="replace")


class Animations:
    def __init__(self, project: Project, holdings: Callable[[str], Holdings | None]) -> None:
        self._project = project
        self._holdings = holdings

    def of(self, node: NodeId) -> set[str] | None:
        """All that it has in any scene; `None` if scenes give it none, or some are unread."""
        names: set[str] | None = None
        scenes = self._project.scenes
        for scene, path in (*scenes.layers(node), *scenes.outer_places(node)):
            holdings = self._holdings(scene)
            for prefix, link in holdings.held.get(path, {}).items() if holdings else ():
                file = scene if link.built_in else self._project.godot.locate(scene, link)
                home = self._holdings(file) if file else None
                if not home or link.built_in not in home.names:
                    return None
                names = {*(names or ()), *(prefix + name for name in home.names[link.built_in])}
        return names
