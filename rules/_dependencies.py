"""Finds the project files that a file depends on."""

from collections.abc import Iterator

from sdscan import Project, Reference, Script, Source, language_of


def imports(source: Source) -> Iterator[Reference]:
    """What a file imports, loads or extends by path, marked by the origin `statement`."""
    return (reference._replace(origin="statement") for reference in source.imports())


def may_be_global(source: Script, name: str, offset: int) -> bool:
    """By its text: whether a name can be a class, an autoload or in Ren'Py's store."""
    if source.language != "gdscript":
        return True
    head, dot, _ = name.partition(".")
    if head[0].islower() or head[0] == "_":
        return bool(dot) and head != "self" and not source.lookup(head, offset)
    return True


def dependency(project: Project, reference: Reference) -> str | None:
    if reference.origin == "statement":
        path = project.imported_file(reference)
    elif reference.origin == "global" and language_of(reference.at.file) != "python":
        path = project.resolve(reference).file
    else:
        return None
    return path if path != reference.at.file else None


def stable_name(reference: Reference, path: str) -> str:
    """What a dependency is called, such that accepted debt survives when its file moves."""
    if reference.origin == "global":
        return reference.name.removeprefix("store.").partition(".")[0].rstrip("()[]")
    return path.removesuffix("/__init__.py").rpartition("/")[2]
