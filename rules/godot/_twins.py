"""Finds the files of one game that share what must be each one's own."""

from collections.abc import Iterator, Mapping

from sdscan import Project


def twins(project: Project, names: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """From each file's name: the file, that name, and another file that has it."""
    sharers: dict[tuple[str, str], list[str]] = {}
    for path, name in sorted(names.items()):
        game = project.godot.game_of(path)
        if game is not None and not project.godot.is_hidden(path):
            sharers.setdefault((game, name), []).append(path)
    for (_, name), (first, *others) in sharers.items():
        yield from ((path, name, first) for path in others)
        yield from ((first, name, other) for other in others[:1])
