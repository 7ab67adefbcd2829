"""The rule `godot/signal-arguments`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import Arity, ClassId, NodeId, Project, Script, Source, Spanned, Type

from .._placeless import Claims, Fault, Placeless
from ._signal_uses import (
    Claim,
    Connection,
    Emission,
    SceneConnection,
    claims_of_scene,
    claims_of_script,
)

if TYPE_CHECKING:
    from sdscan import GDScript, Resource

_SCORE = """
extends Node
signal scored(points)
func _on_scored(points, bonus = 0):
    scored.connect(_on_scored.bind(2))
"""


class _Signal(NamedTuple):
    owner: ClassId | None  # none for one of the engine's
    name: str
    declared: int


class _Handler(NamedTuple):
    name: str
    takes: Arity
    bound: int
    may_get_source: bool = False

    def accepts(self, sent: int) -> bool:
        given = sent + self.bound
        return self.takes.admits(given) or (self.may_get_source and self.takes.admits(given + 1))


class SignalArguments(Placeless[Claim]):
    """A signal sends what its handlers take.

    Godot does not compare them until the signal is emitted. It then logs an error and skips the
    handler. This reports an `emit` with more or fewer arguments than the signal declares, and a
    handler, connected in code or in a scene, that cannot take what is sent. Default and rest
    parameters, `bind`, `unbind`, and a scene's `binds` and `unbinds` are counted. Where an `emit`
    and all the handlers agree with each other, only the declaration is out of date, and nothing is
    reported. Of the engine's own signals it knows the common ones, such as `toggled` and
    `body_entered`.
    """

    id = "godot/signal-arguments"
    fix = "Make the declaration, each `emit` and each handler agree."
    languages = frozenset({"gdscript", "resource"})

    passing = (_SCORE + "    scored.emit(1)\n",)
    failing = (
        _SCORE + "    scored.emit(1, 2)  # <-\n",
        _SCORE + "    scored.connect(func(): pass)  # <-\n",
    )

    def claims(self, source: Source) -> Iterator[tuple[Claim, Spanned]]:
        if isinstance(source, Script):
            return claims_of_script(cast("GDScript", source))
        return claims_of_scene(cast("Resource", source))

    def judge(self, project: Project) -> Callable[[str, Claim], Fault | None]:
        return _Judge(self, project).fault


class _Judge:
    def __init__(self, rule: SignalArguments, project: Project) -> None:
        self._rule = rule
        self._project = project
        self._members = project.members
        self._uses = cache(self._read_uses)

    def fault(self, path: str, claim: Claim) -> Fault | None:
        if not (signal := self._signal(path, claim)) or self._project.godot.is_godot_3(path):
            return None
        if isinstance(claim, Emission):
            return self._of_emission(path, signal, claim.sent)
        handler = self._handler(path, claim)
        return handler and self._of_handler(path, signal, handler)

    def _of_emission(self, path: str, signal: _Signal, count: int) -> Fault | None:
        if count == signal.declared:
            return None
        verdicts = [
            (
                handler.accepts(count) if (handler := self._handler(*use)) else None,
                self._signal(*use),
            )
            for use in self._uses(self._project.godot.game_of(path), signal)
            if not isinstance(use[1], Emission)
        ]
        if (False, signal) not in verdicts and any(fits is not False for fits, _ in verdicts):
            return None
        message = f"`{signal.name}` is declared with {_arguments(signal.declared)}"
        return Fault(f"{message}, but this emits {count}", signal.name)

    def _of_handler(self, path: str, signal: _Signal, handler: _Handler) -> Fault | None:
        if handler.accepts(signal.declared):
            return None
        uses = self._uses(self._project.godot.game_of(path), signal) if signal.owner else ()
        if any(isinstance(each, Emission) and handler.accepts(each.sent) for _, each in uses):
            return None
        given, (least, most) = signal.declared + handler.bound, handler.takes
        takes = f"needs {least}" if given < least else f"takes at most {most}"
        message = f"`{signal.name}` gives {handler.name} {_arguments(given)}, but it {takes}"
        return Fault(message, signal.name)

    def _read_uses(self, game: str | None, signal: _Signal) -> list[tuple[str, Claim]]:
        return [
            (path, claim)
            for path, claims, _ in self._project.facts_in_game(self._rule, Claims, game)
            for claim in claims
            # One whose sender is not known may be of this signal.
            if _name_of(claim) == signal.name and self._signal(path, claim) in (signal, None)
        ]

    def _signal(self, path: str, claim: Claim) -> _Signal | None:
        if isinstance(claim, Emission | Connection):
            sender = self._members.type_of(claim.signal.receiver)
        else:
            sender = self._on_node(NodeId(path, claim.sender))
        if (
            not sender
            or (declared := self._members.sent_by(sender, name := _name_of(claim))) is None
        ):
            return None
        found = self._project.member(sender, name)
        return _Signal(found.owner if found else None, name, declared)

    def _handler(self, path: str, claim: Claim) -> _Handler | None:
        if isinstance(claim, Emission):
            return None
        if not isinstance(claim, Connection):
            receiver = self._on_node(NodeId(path, claim.receiver))
            found = self._project.member(receiver, claim.method) if receiver else None
        elif isinstance(claim.handler, Arity):
            return _Handler("this lambda", claim.handler, claim.bound)
        else:
            found = self._members.declaration(claim.handler)
        if found and found.member.kind == "function" and found.member.arity:
            appends = isinstance(claim, SceneConnection) and claim.may_get_source
            return _Handler(f"`{found.name}`", found.member.arity, claim.bound, appends)
        return None

    def _on_node(self, node: NodeId) -> Type | None:
        return (
            None if self._project.scenes.is_script_replaced(node) else self._members.of_node(node)
        )


def _name_of(claim: Claim) -> str:
    return claim.signal if isinstance(claim.signal, str) else claim.signal.last_word


def _arguments(count: int) -> str:
    return f"{count} argument{'' if count == 1 else 's'}"
