"""The rule `layers`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from sdscan import SCRIPTS, Example, Paths, Project, Report, Rule, ScanError, Tiers, option, suggest

from ._dependency_names import dependency_subject

_ORDER = {"order": ["ui/", ["combat/", "shop/"], "core/"]}
_GAME = {
    "ui/hud.gd": "class_name Hud\n",
    "combat/fight.gd": "class_name Fight\n",
    "shop/till.gd": "class_name Till\n",
    "core/dice.gd": "class_name Dice\n",
}


class _Layer(NamedTuple):
    rank: int
    pattern: str
    paths: Paths


class Layers(Rule):
    """Each layer uses only those that come after it.

    A dependency that points up, or across to a sibling, ties the two together for good. It can be
    an import, a `preload` or `load`, a `class_name`, an autoload, an `extends`, a scene's
    resource, or a Ren'Py label, screen or name. A file that several patterns match belongs to the
    one with the most parts, or else to the outermost folder. A file in no layer is not checked,
    and any layer may use it.
    """

    id = "layers"
    fix = "Emit a signal or take a parameter instead, or move the shared part to a lower layer."
    languages = SCRIPTS | {"resource"}
    judges_alone = languages
    opt_in = True
    uses_graph = True
    order = option(
        Tiers(),
        "Path patterns, the top layer first. A list among them holds independent siblings.",
        required=True,
    )

    passing = (Example(_GAME | {"ui/menu.gd": "var a: Fight\nvar b: Dice\nvar c: Hud\n"}, _ORDER),)
    failing = (Example(_GAME | {"shop/a.gd": "var a: Hud  # <-\nvar b: Fight  # <-\n"}, _ORDER),)

    @cached_property
    def _layers(self) -> list[_Layer]:
        ranked = ((rank, each) for rank, tier in enumerate(self.order) for each in tier)
        return [_Layer(rank, pattern, Paths([pattern])) for rank, pattern in ranked]

    def verify(self) -> None:
        patterns = [layer.pattern for layer in self._layers]
        if len(patterns) < 2 or len(set(patterns)) < len(patterns):
            raise ScanError("`order` needs two or more patterns, each of them once")

    def verify_project(self, project: Project) -> None:
        for pattern in Paths(layer.pattern for layer in self._layers).unmatched(project.files):
            folders = {path.rpartition("/")[0] + "/" for path in project.files}
            raise ScanError(f"`{pattern}` in `order` matches no file.{suggest(pattern, folders)}")

    def among(self, files: list[str]) -> list[str]:
        return super().among(
            sorted({p for layer in self._layers for p in layer.paths.among(files)})
        )

    def check_project(self, project: Project) -> Iterator[Report]:
        layer_of = cache(self._layer_of)
        for path, dependencies in project.graph.dependencies(project.checked_by(self)).items():
            for each in dependencies:
                own, other = layer_of(path), layer_of(each.file)
                if own and other and other != own and other.rank <= own.rank:
                    where = "beside" if other.rank == own.rank else "above"
                    message = f"`{each.file}` is in {other.pattern}, which is {where} {own.pattern}"
                    yield Report(each.reference.at, message, dependency_subject(each))

    def _layer_of(self, path: str) -> _Layer | None:
        def fit(layer: _Layer) -> tuple[int, int]:
            folders = accumulate(f"{part}/" for part in path.split("/")[:-1])
            outermost = next((folder for folder in folders if folder in layer.paths), path)
            return layer.pattern.strip("/").count("/"), -len(outermost)

        return max((each for each in self._layers if path in each.paths), key=fit, default=None)
