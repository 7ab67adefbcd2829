"""A built-in script: GDScript inside a scene, reported at its true place there."""

from __future__ import annotations

from bisect import bisect_left

from sdscan.languages.gdscript.script import GDScript
from sdscan.languages.source import Source
from sdscan.languages.text import Units
from sdscan.model.places import Edit, Place, Position, Span, Spanned


class EmbeddedScript(GDScript):
    """`escapes` are the offsets in `data` at which a backslash of the scene was dropped."""

    _is_own_file = False

    def __init__(self, host: Source, start: int, data: bytes, escapes: list[int]) -> None:
        super().__init__(host.path, "gdscript", data)
        self._host = host
        self._start = start
        self._escapes = escapes

    def position(self, offset: int, units: Units = "characters") -> Position:
        return self._host.position(self.in_file(offset), units)

    def place(self, at: Spanned | None) -> Place:
        return super().place(at) if at else super().place(Span(0, 0))._replace(scope="")

    def edit_in_file(self, edit: Edit) -> Edit:
        at = Span(self.in_file(edit.at.start_byte), self.in_file(edit.at.end_byte))
        return Edit(at, edit.text.replace("\\", "\\\\").replace('"', '\\"'))

    def in_file(self, offset: int) -> int:
        return self._start + offset + bisect_left(self._escapes, offset)
