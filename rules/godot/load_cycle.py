"""The rule `godot/load-cycle`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING

from sdscan import Example, Project, Reference, Report, Rule, language_of, own_path

if TYPE_CHECKING:
    from sdscan import Resource


def _holding(path: str, mark: str = "") -> str:
    return (
        f'[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://{path}" id="1"]{mark}\n'
    )


class LoadCycle(Rule["Resource"]):
    """Scenes and resources do not hold each other in a ring.

    None of them can then be loaded. Two levels that each export the other as a `PackedScene` are
    the usual cause. Scripts may name each other.
    """

    id = "godot/load-cycle"
    fix = "Export a path (`@export_file`) in one of them, and load it when it is needed."
    languages = frozenset({"resource"})
    uses_types = False
    passing = (Example({"a.tscn": _holding("b.tscn"), "b.tscn": "[gd_scene format=3]\n"}),)
    failing = (
        Example({"a.tscn": _holding("b.tscn", "  # <-"), "b.tscn": _holding("a.tscn", "  # <-")}),
    )

    def collect(self, source: Resource) -> Iterable[Reference]:
        is_settings = source.path.endswith(".godot")
        return (
            r for r in source.imports() if language_of(r.name) == "resource" and not is_settings
        )

    def check_project(self, project: Project) -> Iterator[Report]:
        needs: dict[str, dict[str, Reference]] = {}
        for reference in project.facts(self, Reference, project.files_in("resource")):
            if needed := project.imported_file(reference):
                needs.setdefault(reference.at.file, {})[needed] = reference
        while ring := _ring(needs):
            for index, path in enumerate(ring):
                way = [*ring[index:], *ring[:index], path]
                message = f"this cannot be loaded: {' needs '.join(way)}"
                yield Report(needs[path].pop(way[1]).at, message, own_path(way[1]))


def _ring(needs: Mapping[str, Iterable[str]]) -> list[str]:
    """Each needs the next, and the last the first."""
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1][1:]))
    return []
