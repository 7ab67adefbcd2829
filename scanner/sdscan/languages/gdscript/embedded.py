"""A built-in script: GDScript inside a scene, reported at its true place there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sdscan.languages.gdscript.script import GDScript
from sdscan.model.places import Place, Span, Spanned

if TYPE_CHECKING:
    from sdscan.languages.godot.resource import Origin


class EmbeddedScript(GDScript):
    _is_own_file = False

    def __init__(self, origin: Origin, data: bytes) -> None:
        super().__init__(origin.host.path, "gdscript", data)
        self._origin = origin

    def position(self, offset: int) -> tuple[int, int]:
        return self._origin.host.position(self.in_file(offset))

    def place(self, at: Spanned | None) -> Place:
        return super().place(at) if at else super().place(Span(0, 0))._replace(scope="")

    def in_file(self, offset: int) -> int:
        return self._origin.offset(offset)
