"""The parts of a project's paths. A folder has a closing `/`, and the root is empty."""

from collections.abc import Iterator


def folder_of(path: str) -> str:
    folder, slash, _ = path.rpartition("/")
    return folder + slash


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folders_of(path: str) -> Iterator[str]:
    """The folders above a path, outermost first, without the root."""
    folder = ""
    for name in path.split("/")[:-1]:
        yield (folder := f"{folder}{name}/")
