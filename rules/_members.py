"""Which member names a project's own scripts use."""

from sdscan import Project, holds_python


def is_own_member(project: Project, origin: str, name: str) -> bool:
    """Whether any script that the file `origin` can use has a member of that name."""
    scripts = project.files_in("python", "renpy")
    if not holds_python(origin):
        scripts = project.godot.files_of(project.godot.game_of(origin), "gdscript")
    return project.any_declares(scripts, name)
