"""The file stage of `godot/missing-node`: the node paths in scripts and scenes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import ClassId, Link, NodeId, Place, Script, Span, Spanned, name_of

from ._tracks import tracks_in

if TYPE_CHECKING:
    from sdscan import Expr, GDScript, Resource, Section

_CALLBACKS = ("_ready", "_enter_tree", "_process", "_physics_process")
_CONDITIONAL = re.compile(rb"\b(?:if|and|or)\b")
_LONGEST_LINE = 2000  # a longer one is taken to hold a condition, since each path would search it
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
_PATH_PROPERTY = re.compile(rb'\n(?!_import_path)([\w/]++) *= *NodePath\( *"([^"]+)"')
_LIST_PROPERTY = re.compile(rb"\n([^\s=]++) *= *(?:Array\[\w++\]\()?\[.*")
_HOLD_NODES = re.compile(rb"\bnode_paths *= *\w+\(([^)]*)")
_PATH = re.compile(rb'NodePath\( *"([^"]+)"')
_NAMES_SCENE = re.compile(rb'= *(?:"((?:res|uid)://[^"\n]+)"|ExtResource\( *"?([^")\s]+))')


class ScriptPath(NamedTuple):
    at: Place
    path: str
    owner: ClassId
    runs_in: str | None  # the callback that always runs it; empty for a member's value


class ScenePath(NamedTuple):
    at: Place
    path: str
    start: NodeId
    root: str = "."  # from `start`, the node that `path` is relative to
    others: tuple[Link, ...] = ()  # the scenes that its node names, in which it may be meant
    partner: str = "."  # the other end of its connection


class Building(NamedTuple):
    """What a file shows of the nodes that no scene lists, and of the scenes that are used."""

    names: tuple[str, ...] = ()  # that code gives to nodes
    beginnings: tuple[str, ...] = ()  # of the names that it makes up for the nodes that it adds
    adds_scenes: bool = False
    builds_early: bool = False  # before its `@onready` variables are set
    marks_unique: bool = False
    root: str = ""  # of a scene: the name that its instances get
    scenes: tuple[str, ...] = ()  # the file names and UIDs of those that it mentions


class NodeUses(NamedTuple):
    in_scripts: list[ScriptPath]
    in_scene: list[ScenePath]


def uses_in_script(source: GDScript) -> NodeUses:
    guards = source.calls("has_node", "get_node_or_null")
    tested = [
        text
        for call in guards
        for a in call.expression.arguments
        if (text := source.string_value(a))
    ]
    paths = [
        ScriptPath(
            source.place(at), path, source.class_at(at.start_byte), _always_run_by(source, at)
        )
        for at, path, written in _lookups(source)
        if not any(_overlap(path, each) or _overlap(written, each) for each in tested)
    ]
    return NodeUses(paths, [])


def _overlap(path: str, other: str) -> bool:
    return f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/")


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


def _lookups(source: GDScript) -> Iterator[tuple[Spanned, str, str]]:
    """Each with the path from the script's node, and with the part of it that is written there."""
    literal = {at.start_byte: (at, path) for at, path in source.node_paths()}
    yield from ((at, path, path) for at, path in literal.values())

    def path_to(node: Expr | None) -> str | None:
        """Empty for the script's own node; `None` if the text does not show it."""
        if not node or (node.kind == "name" and node.name == "self"):
            return ""
        if node.kind == "node_path":
            return literal[node.start_byte][1] if node.start_byte in literal else None
        callee = node.receiver if node.kind == "call" and len(node.arguments) == 1 else None
        step = callee and callee.name == "get_node" and source.string_value(node.arguments[0])
        if not (callee and step) or (start := path_to(callee.receiver)) is None:
            return None
        return f"{start}/{step}" if start and not step.startswith("/") else step

    for call in source.calls("get_node"):
        if path := path_to(call.expression):
            [argument] = call.expression.arguments
            yield argument, path, source.string_value(argument) or path


def _always_run_by(source: Script, at: Spanned) -> str | None:
    scope = source.scope_at(at.start_byte)
    line = source.line_span(source.line_at(at.start_byte))
    if line.end_byte - line.start_byte > _LONGEST_LINE or _CONDITIONAL.search(source.code, *line):
        return None
    if scope.kind in ("file", "class"):
        return ""
    inner = (block.node for block in scope.blocks[1:])
    is_nested = any(each.start_byte <= at.start_byte < each.end_byte for each in inner)
    may_have_left = any(each.start_byte < at.start_byte for each in scope.statements["return"])
    return scope.name if scope.name in _CALLBACKS and not (is_nested or may_have_left) else None


def _scene_names(code: bytes) -> tuple[str, ...]:
    strings = re.findall(rb'["\'][^"\'\n]*(?:\.tscn|uid://\w+)["\']', code)
    return tuple({name_of(each[1:-1].decode(errors="replace")): None for each in strings})


def uses_in_scene(source: Resource) -> NodeUses:
    nodes = source.sections("node") if b"NodePath(" in source.code else []
    paths = [path for node in nodes for path in _properties(source, node)]
    paths += [
        ScenePath(source.place(each.path), source.value(each.path), each.player, each.root)
        for each in tracks_in(source)
    ]
    return NodeUses([], [*paths, *_connected(source)])


def building_of_scene(source: Resource) -> Building:
    nodes = source.sections("node")
    root = source.attribute_values(nodes[0]).get("name", "") if nodes else ""
    mentioned = (name_of(each.name) for each in source.imports())
    scenes = tuple(name for name in mentioned if name.endswith(".tscn") or "." not in name)
    return Building(root=root, scenes=scenes)


def _properties(source: Resource, section: Section) -> Iterator[ScenePath]:
    paths = [Span(*found.span(2)) for found in _PATH_PROPERTY.finditer(source.code, *section.body)]
    if paths := [*paths, *_in_lists_of_nodes(source, section)]:
        start = NodeId(source.path, source.node_path(section))
        others = tuple(_scenes_named_by(source, section))
        for at in paths:
            yield ScenePath(source.place(at), source.value(at), start, others=others)


def _in_lists_of_nodes(source: Resource, section: Section) -> Iterator[Span]:
    """A list that the heading does not name holds plain paths, which may start anywhere."""
    named = _HOLD_NODES.search(source.code, *section.heading)
    for found in _LIST_PROPERTY.finditer(source.code, *section.body) if named else ():
        if named and b'"%s"' % found[1] in named[1]:
            yield from (Span(*each.span(1)) for each in _PATH.finditer(source.code, *found.span()))


def _scenes_named_by(source: Resource, section: Section) -> Iterator[Link]:
    for written, key in _NAMES_SCENE.findall(source.code, *section.body):
        text = (written or key).decode(errors="replace")
        link = Link.parse(text) if written else source.external(text)
        if not link.path or link.path.endswith(".tscn"):
            yield link


def _connected(source: Resource) -> Iterator[ScenePath]:
    """Godot drops a connection whose node is gone, unless it finds that by a saved id."""
    made = {path for path, node in source.nodes if "type" in source.attribute_values(node)} | {"."}
    root = NodeId(source.path, ".")
    for connection in source.sections("connection"):
        values = source.attribute_values(connection)
        for end, other in (("from", "to"), ("to", "from")):
            if values.get(end, ".") not in made and f"{end}_uid_path" not in values:
                at = source.place(source.attributes(connection)[end])
                yield ScenePath(at, values[end], root, partner=values.get(other, "."))
