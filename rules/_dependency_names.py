"""What the baseline calls a dependency."""

from sdscan import Dependency, name_of


def stable_name(dependency: Dependency) -> str:
    """Such that accepted debt survives when its file moves."""
    reference, path = dependency
    if reference.origin == "global":
        return reference.name.removeprefix("store.").partition(".")[0].rstrip("()[]")
    return name_of(path.removesuffix("/__init__.py"))
