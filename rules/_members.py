"""Which member names a Godot game's own scripts use."""

from sdscan import Project


def is_declared_in_game(project: Project, origin: str, name: str) -> bool:
    """Whether any script in the game of `origin` has a member of that name."""
    scripts = project.godot.files_of(project.godot.game_of(origin), "gdscript")
    return any(name in members for members in project.classes_in(scripts).values())
