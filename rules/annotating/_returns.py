"""`-> void` and `-> None`, for a function whose result nothing can want."""

from __future__ import annotations

import re

from sdscan import Call, Edit, Project, Scope, Script, Span

from ._mentions import Mentions

_SUSPENDS = re.compile(rb"\b(?:await|yield|async)\b")
# How the names begin of Godot's virtual methods that return a value.
_ENGINE_WANTS_A_VALUE = re.compile(
    r"""_(?:accessibility|activate|allow|begin|build|can|capture|checkout|compute|converts?|create
    |customize|estimate|exists|filter|forward|generate|get|handles?|has|import|initialize|instantiate
    |is|iter|load|make|mix|parse|post|process_\w+|propagate|property|query|recognize|rename|run|save
    |set|should|shut|structured|subgizmos|supports|surface|test|to|update_android|use|write)(?:_|$)""",
    re.VERBOSE,
)
_FRAME_CALLBACKS = ("_process", "_physics_process")  # these return a value outside nodes
_SILENT_SPECIALS = ("__del__", "__delitem__", "__init__", "__post_init__", "__setitem__")
_KEEP_THE_RESULT = re.compile(r"staticmethod|classmethod|\w+\.(?:setter|deleter)")


def without_result(
    project: Project, mentions: Mentions, script: Script, function: Scope
) -> list[Edit]:
    parameters = function.node.child_by_field_name("parameters")
    if function.kind != "function" or not parameters or not _gives_nothing(script, function):
        return []
    is_gdscript = script.language == "gdscript"
    if not (
        _suits_godot(project, script, function) if is_gdscript else _suits_python(script, function)
    ):
        return []
    if function.name not in ("_init", "__init__") and _may_be_wanted(mentions, script, function):
        return []
    end = parameters.end_byte
    return [Edit(Span(end, end), " -> void" if is_gdscript else " -> None")]


def _gives_nothing(script: Script, function: Scope) -> bool:
    is_plain = not _SUSPENDS.search(script.code, function.start_byte, function.end_byte)
    return is_plain and bool(function.blocks) and not _returns_a_value(script, function)


def _returns_a_value(script: Script, function: Scope) -> bool:
    if written := function.node.child_by_field_name("return_type"):
        return script.text(written) not in ("void", "None")
    has_yield = script.code.find(b"yield", function.start_byte, function.end_byte) >= 0
    return has_yield or any(each.named_child_count for each in function.statements["return"])


def _suits_godot(project: Project, script: Script, function: Scope) -> bool:
    owner = project.class_type(script.class_around(function))
    if not project.lineage(owner).is_whole or project.godot.is_godot_3(script.path):
        return False
    if function.name in _FRAME_CALLBACKS:
        return project.is_a(owner, "Node")
    if not _ENGINE_WANTS_A_VALUE.match(function.name):
        return True
    engines = owner._replace(name=project.lineage(owner).outside[0], script=None)
    return project.has_member(engines, function.name) is False


def _suits_python(script: Script, function: Scope) -> bool:
    """A stub or a function that only raises says nothing of what it stands in for."""
    is_special = function.name.startswith("__") and function.name.endswith("__")
    if is_special and function.name not in _SILENT_SPECIALS:
        return False
    body = script.body(function.blocks[0])
    is_stub = all(script.text(each) in ("pass", "...") for each in body)
    if (is_stub and not is_special) or (body and script.kind_of(body[-1]) == "raise"):
        return False
    return all(map(_KEEP_THE_RESULT.fullmatch, script.decorators(function)))


def _may_be_wanted(mentions: Mentions, script: Script, function: Scope) -> bool:
    """By a caller that uses the result, or by a method of that name that has one."""
    owner, name = script.class_around(function), function.name
    for other in mentions.scripts(name):
        if other.unread:
            return True
        for twin in (each for each in other.functions if each.name == name):
            if _returns_a_value(other, twin) and mentions.are_kin(owner, other.class_around(twin)):
                return True
        for call in (call for call in other.calls(name) if _is_used(call)):
            caller = other.class_around(other.scope_at(call.at.start_byte))
            is_own = script.language == "gdscript" and call.receiver in ("", "self", "super")
            if not is_own or other.path == script.path or mentions.are_kin(owner, caller):
                return True
        if any(_is_used(call) and _is_in(other, call, name) for call in other.calls("super")):
            return script.language == "gdscript"
    return not mentions.is_whole


def _is_used(call: Call) -> bool:
    whole = call.expression
    whole = whole.holder if whole.holder and whole.holder.name == "await" else whole
    node = whole.node
    while (
        node.parent
        and node.parent.end_byte == whole.end_byte
        and node.parent.start_byte >= whole.start_byte
    ):
        if (node := node.parent).type == "expression_statement":
            return whole.holder is not None
    return True


def _is_in(script: Script, call: Call, name: str) -> bool:
    return script.language == "gdscript" and script.scope_at(call.at.start_byte).name == name
