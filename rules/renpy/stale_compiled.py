"""The rule `renpy/stale-compiled`."""

import re
from collections.abc import Iterator

from sdscan import Example, Place, Project, Report, Rule

_SOURCES = {".rpyc": (".rpy", "_ren.py"), ".rpymc": (".rpym",)}


class StaleCompiled(Rule):
    """No compiled script outlives its source.

    Ren'Py still loads a `.rpyc` whose `.rpy` was deleted or renamed, so the old code runs on this
    machine and ships in its builds. These files are checked although git ignores them.
    """

    id = "renpy/stale-compiled"
    fix = "Delete the compiled file."
    languages = frozenset({"renpy"})
    uses_types = False

    passing = (Example({"game/a.rpy": "", "game/a.rpyc": b"RENPY RPC2"}),)
    failing = (
        Example({"game/a.rpy": "", "game/old.rpyc": b"RENPY RPC2"}, reported=("game/old.rpyc",)),
    )

    def check_project(self, project: Project) -> Iterator[Report]:
        for game in project.renpy.games():
            on_disk = project.with_ignored(game, (*_SOURCES, ".rpy", ".rpym", "_ren.py"))
            present = {path.casefold() for path in on_disk}
            for path in on_disk:
                stem, dot, extension = path.casefold().rpartition(".")
                sources = _SOURCES.get(dot + extension, ())
                is_loaded = not re.match(r"cache/|saves/|(?:.*/)?\.", path.removeprefix(game))
                if (
                    sources
                    and is_loaded
                    and not any(stem + source in present for source in sources)
                ):
                    yield Report(Place(path), "this compiled script has no source, and still runs")
