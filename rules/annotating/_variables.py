"""The type of a GDScript variable that is given nothing else, anywhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from sdscan import Binding, ClassId, Edit, Project, Script, Source, Span

from .._annotations import annotations_of
from ._mentions import Mentions
from ._values import Values, operated

_ASSIGNS = re.compile(rb"\s*+(?P<sign>(?P<operator>[-+*/%&|^]|\*\*|<<|>>)?=)(?!=)")
# The compiler refuses these for a variable whose type rules them out.
_DOUBTS_ITS_TYPE = re.compile(rb"\s++(?:is|as)\b|\s*+[=!]=\s*+null\b")
_LITERALS = {
    "int": rb"-?\d+",
    "float": rb"-?\d+\.\d+",
    "bool": rb"true|false",
    "String": rb'"[^\n]*',
}
_SETTERS = ("set", "set_deferred", "set_indexed")


def with_type(project: Project, mentions: Mentions, script: Script, binding: Binding) -> list[Edit]:
    scope, declared = binding
    if declared.kind != "variable" or not (declared.value_node and declared.node):
        return []
    kind = Values(project, script, {}).type_of(script.expression(declared.value_node))
    if not kind or declared.node.child_by_field_name("setget"):
        return []
    # `:=` has fixed the type already.
    if not declared.annotation:
        proof = _Proof(project, mentions, script, binding, kind)
        is_member = scope.kind in ("file", "class")
        if not (proof.holds_for_member() if is_member else proof.holds_in(script)):
            return []
    between = Span(declared.at.end_byte, declared.value_node.start_byte)
    sign = re.match(rb"[ \t]*(?::[ \t]*)?=", script.code[slice(*between)])
    return (
        [Edit(Span(between.start_byte, between.start_byte + sign.end()), f": {kind} =")]
        if sign
        else []
    )


class _Proof:
    def __init__(
        self, project: Project, mentions: Mentions, script: Script, binding: Binding, kind: str
    ) -> None:
        self._project = project
        self._mentions = mentions
        self._script = script
        self._binding = binding
        self._name = binding.declaration.name
        self._kind = kind
        self._owner = script.class_around(binding.scope)

    def holds_for_member(self) -> bool:
        """Before `_ready`, an `@onready` variable with no type is `null`."""
        node = self._binding.declaration.node
        if not self._mentions.is_whole or (
            node and "onready" in annotations_of(self._script, node)
        ):
            return False
        setters = _computed_setters(self._project, self._mentions)
        if any(not each or self._mentions.are_kin(self._owner, each) for each in setters):
            return False
        return all(
            self.holds_in(each) and not self._is_quoted_in(each)
            if isinstance(each, Script)
            else self._holds_in_scene(each)
            for each in self._mentions.sources(self._name)
        )

    def holds_in(self, script: Script) -> bool:
        own = {self._binding.declaration.at.start_byte: self._kind}
        values = Values(self._project, script, own if script.path == self._script.path else {})
        for at in self._uses(script):
            if _DOUBTS_ITS_TYPE.match(script.code, at.end_byte):
                return False
            if sign := _ASSIGNS.match(script.code, at.end_byte):
                assignment = script.expression_at(sign.start("sign"))
                given = values.type_of(assignment.operands[-1]) if assignment else None
                if sign["operator"]:
                    given = operated(sign["operator"].decode(), self._kind, given)
                if given != self._kind:
                    return False
        return not script.unread

    def _uses(self, script: Script) -> Iterator[Span]:
        """All that may be of the variable, less its declaration."""
        scope, declared = self._binding
        is_member, is_home = scope.kind in ("file", "class"), script.path == self._script.path
        for at, node in script.words(self._name):
            if node.type != "identifier" or (is_home and at.start_byte == declared.at.start_byte):
                continue
            if script.code[: at.start_byte][-40:].rstrip().endswith(b"."):
                yield from [at] if is_member else ()
            elif found := script.lookup(self._name, at.start_byte):
                is_same = found.declaration.at.start_byte == declared.at.start_byte
                yield from [at] if is_home and is_same else ()
            elif is_member:
                user = script.class_around(script.scope_at(at.start_byte))
                yield from [at] if self._mentions.are_kin(self._owner, user) else ()

    def _is_quoted_in(self, script: Script) -> bool:
        """A tween, `set` or an index may reach it by its name."""
        return bool(re.search(rb"""["':]%s["':]""" % re.escape(self._name.encode()), script.code))

    def _holds_in_scene(self, scene: Source) -> bool:
        name = re.escape(self._name.encode())
        stored = re.findall(rb"\n%s = ([^\n]*)" % name, scene.code)
        literal = _LITERALS.get(self._kind, rb"%s\(.*" % re.escape(self._kind.encode()))
        is_animated = re.search(rb':%s[":]' % name, scene.code)
        return not is_animated and all(re.fullmatch(literal, each) for each in stored)


@lru_cache(maxsize=1)
def _computed_setters(project: Project, mentions: Mentions) -> list[ClassId | None]:
    """The classes of which code sets a member by a computed name; `None` for any class."""
    owners: list[ClassId | None] = []
    for script in dict.fromkeys(each for name in _SETTERS for each in mentions.scripts(name)):
        for call in script.calls(*_SETTERS):
            if len(call.arguments) == 2 and script.literal(call.arguments[0]) is None:
                held = project.members.type_of(script.receiver_of(call))
                if not held or held.script or project.is_a(held, "Object"):
                    owners.append(held.script if held else None)
    return owners
