"""A built-in script: GDScript inside a scene, reported at its true place there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sdscan.languages.gdscript import GDScript
from sdscan.languages.model import Place, Scope, Span, Spanned

if TYPE_CHECKING:
    from sdscan.languages.resource import Origin


class EmbeddedScript(GDScript):
    def __init__(self, origin: Origin, data: bytes) -> None:
        super().__init__(origin.host.path, "gdscript", data)
        self._origin = origin

    def position(self, offset: int) -> tuple[int, int]:
        return self._origin.host.position(self._origin.offset(offset))

    def place(self, at: Spanned | None) -> Place:
        return super().place(at) if at else super().place(Span(0, 0))._replace(scope="")

    def lines_of(self, scope: Scope) -> tuple[int, int]:
        return self.position(scope.at.start_byte)[0], self.position(scope.end_byte)[0]
