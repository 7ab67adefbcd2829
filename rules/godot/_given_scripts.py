"""The scripts that code gives to the nodes of a scene, for `godot/missing-handler`."""

from __future__ import annotations

import re
from functools import cache

from sdscan import ClassId, Project, name_of

_GIVES_SCRIPT = re.compile(rb"set_script\b|\.script\s*+=(?!=)")
_NAMES_SCENE = re.compile(rb"""["'/]([^"'/\n]+\.tscn|uid://\w++)""")


class GivenScripts:
    """It is seldom asked, so it reads the scripts then, and keeps no facts of them."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._givers = cache(self._read_givers)

    def may_bring(self, scene: str, method: str) -> bool:
        """Whether some class has `method`, and a script that uses `scene` gives out scripts."""
        project, game = self._project, self._project.godot.game_of(scene)
        names = {name_of(scene).encode(), project.godot.uid_of(scene).encode()}
        return project.members.is_declared_in(game, method) and any(
            names & named or any(node.scene == scene for node in project.nodes_with(ClassId(giver)))
            for giver, named in self._givers(game).items()
        )

    def _read_givers(self, game: str | None) -> dict[str, set[bytes]]:
        """Each with the scenes that it names."""
        return {
            path: set(_NAMES_SCENE.findall(script.code))
            for path in self._project.godot.files_of(game, "gdscript")
            for script in self._project.sources(path)
            if _GIVES_SCRIPT.search(script.code)
        }
