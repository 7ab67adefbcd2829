"""The parts of a project's paths. A folder has a closing `/`, and the root is empty."""

from collections.abc import Iterator


def folder_of(path: str) -> str:
    """With its closing `/`; empty at the top of the project."""
    folder, slash, _ = path.rpartition("/")
    return folder + slash


def name_of(path: str) -> str:
    """The last part of a file's or a node's path."""
    return path.rpartition("/")[2]


def folders_of(path: str) -> Iterator[str]:
    """The folders above a path, outermost first, without the root."""
    folder = ""
    for name in path.split("/")[:-1]:
        yield (folder := f"{folder}{name}/")
