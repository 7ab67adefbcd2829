"""The rule `godot/duplicate-uid`."""

from collections.abc import Iterator

from sdscan import Example, Place, Project, Report, Rule, Source

from ._twins import twins

_SCENE = '[gd_scene format=3 uid="uid://oak"]\n'


class DuplicateUid(Rule[Source]):
    """No two files of a game have one UID.

    A file that is copied outside the editor keeps its UID, and Godot then loads either in place of
    the other.
    """

    id = "godot/duplicate-uid"
    fix = "Delete the copy's `uid=` or its `.uid` or `.import` file; the editor makes a new one."
    languages = frozenset({"resource", "uid"})
    uses_types = False
    passing = (Example({"project.godot": "", "oak.tscn": _SCENE, ".old/oak.tscn": _SCENE}),)
    failing = (
        Example(
            {"project.godot": "", "oak.tscn": _SCENE, "pine.tscn": _SCENE},
            reported=("oak.tscn", "pine.tscn"),
        ),
    )

    def check_project(self, project: Project) -> Iterator[Report]:
        holders = project.godot.uid_holders(project.files_in("resource", "uid"))
        for path, uid, other in twins(project, holders):
            yield Report(Place(path), f"{other} also has the UID `{uid}`", uid)
