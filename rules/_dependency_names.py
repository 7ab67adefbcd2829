"""What the baseline calls a dependency."""

import re

from sdscan import Dependency, language_of, own_path


def dependency_subject(dependency: Dependency) -> str:
    """Its file. In Ren'Py, where a definition may move to any file, its name."""
    reference, path = dependency
    if reference.origin in ("label", "screen"):
        return reference.name
    if reference.origin == "global" and language_of(reference.at.file) == "renpy":
        return re.split(r"[.(\[]", reference.name.removeprefix("store."))[0]
    return own_path(path)
