"""Which member names a project's own scripts use."""

from sdscan import Project, holds_python


def is_own_member(project: Project, origin: str, name: str) -> bool:
    """Whether any script that the file `origin` can use has a member of that name."""
    if holds_python(origin):
        return project.any_declares(project.files_in("python", "renpy"), name)
    return project.members.is_declared_in(project.godot.game_of(origin), name)
