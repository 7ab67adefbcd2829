"""The nodes that a game may add as it runs, for `godot/missing-node`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Script, name_of

if TYPE_CHECKING:
    from sdscan import Resource

_BEFORE_READY = ("_init", "_enter_tree")
# A node that its own scene marks as unique becomes another's `%Name` when it gets that owner.
_MARKS_UNIQUE = re.compile(rb"unique_name_in_owner|set_owner|\.\s*owner\s*=(?!=)")
_GOES_ON = rb"\s*(?:[+.]|%[ (\[]|if\b[^:\n]*$)"  # also on the next line
_SETS_NAME = re.compile(
    rb"""name\s*(?:=(?!=)|\()[\s\\(]*(?:&?["']([^"'\n]*)["']((?!%s)[\s);]*$)?)?""" % _GOES_ON,
    re.MULTILINE,
)
_NAMED = re.compile(rb"(?:([\w\x80-\xff]*)\s*\.\s*(?:set_)?|\bset_|^[ \t]+)\Z", re.MULTILINE)
_BUILDERS = (b"add_child", b"add_sibling", b"reparent", b"replace_by")
_BUILDS = re.compile(rb"(?:%s)\W*([\w\x80-\xff]*)" % b"|".join(_BUILDERS))


class Building(NamedTuple):
    """What a file shows of the nodes that no scene lists, and of the scenes that are used."""

    names: tuple[str, ...] = ()  # that code gives to nodes
    beginnings: tuple[str, ...] = ()  # of the names that it makes up for the nodes that it adds
    adds_scenes: bool = False
    builds_early: bool = False  # before its `@onready` variables are set
    marks_unique: bool = False
    root: str = ""  # of a scene: the name that its instances get
    scenes: tuple[str, ...] = ()  # the file names and UIDs of those that it mentions


def building_of_script(source: Script) -> Building:
    code = source.code
    added = _BUILDS.findall(code) if any(word in code for word in _BUILDERS) else []
    names, beginnings = [], []
    for found in _SETS_NAME.finditer(code):
        named = _NAMED.search(code, max(found.start() - 60, 0), found.start())
        text = (found[1] or b"").decode(errors="replace")
        if named and found[2] is not None:
            names.append(text)
        elif named and named[1] in added:
            beginnings.append(re.split(r"[%{]", text)[0])
    early = (source.text(f) for f in source.functions if added and f.name in _BEFORE_READY)
    return Building(
        names=tuple(names),
        beginnings=tuple(beginnings),
        adds_scenes=bool(added) and b"instantiate" in code,
        builds_early=any(map(_BUILDS.search, map(str.encode, early))),
        marks_unique=b"owner" in code and bool(_MARKS_UNIQUE.search(code)),
        scenes=_scene_names(code) if b".tscn" in code or b"uid:" in code else (),
    )


def _scene_names(code: bytes) -> tuple[str, ...]:
    strings = re.findall(rb'["\'][^"\'\n]*(?:\.tscn|uid://\w+)["\']', code)
    return tuple({name_of(each[1:-1].decode(errors="replace")): None for each in strings})


def building_of_scene(source: Resource) -> Building:
    nodes = source.sections("node")
    root = source.attribute_values(nodes[0]).get("name", "") if nodes else ""
    mentioned = (name_of(each.name) for each in source.imports())
    scenes = tuple(name for name in mentioned if name.endswith(".tscn") or "." not in name)
    return Building(root=root, scenes=scenes)
