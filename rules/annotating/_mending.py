"""The base of the rules that want types."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from sdscan import Binding, Rule

if TYPE_CHECKING:
    from sdscan import Edit, Finding, Project, Script, Span

    from ._mentions import Mentions


class Annotating(Rule):
    def mend(self, project: Project, source: Script, at: Span, finding: Finding) -> list[Edit]:
        from ._returns import without_result
        from ._variables import with_type

        is_gdscript = source.language == "gdscript"
        mentions = _mentions(
            project, is_gdscript, project.godot.game_of(source.path) if is_gdscript else None
        )
        scope = source.scope_at(at.start_byte)
        if finding.subject == "return":
            return without_result(project, mentions, source, scope)
        declared = source.declarations(scope).get(source.text(at), ()) if is_gdscript else ()
        meant = (each for each in declared if each.at.start_byte == at.start_byte)
        return [
            e for each in meant for e in with_type(project, mentions, source, Binding(scope, each))
        ]


@lru_cache(maxsize=2)
def _mentions(project: Project, is_gdscript: bool, game: str | None) -> Mentions:
    from ._mentions import Mentions

    if not is_gdscript:
        return Mentions(project, project.files_in("python", "renpy"))
    return Mentions(project, project.godot.files_of(game, "gdscript", "resource"))
