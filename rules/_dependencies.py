"""Finds the project files that a file depends on."""

from collections.abc import Iterator

from sdscan import Project, Reference, Script, Source, language_of


def imports(source: Source) -> Iterator[Reference]:
    """What a file imports, loads or extends by path, marked by the origin `statement`."""
    return (reference._replace(origin="statement") for reference in source.imports())


def may_name_a_file(source: Script, reference: Reference) -> bool:
    """Whether a name can be a dependency with no import: a class, an autoload, a store name."""
    if source.language == "gdscript":
        return reference.origin == "global" and (
            reference.name[0].isupper() or "." in reference.name or not reference.name.isascii()
        )
    return source.language == "renpy" and reference.origin == "global"


def dependency(project: Project, reference: Reference) -> str | None:
    if reference.origin == "statement":
        path = project.imported_file(reference)
    elif reference.origin == "global" and language_of(reference.at.file) != "python":
        path = project.resolve(reference).file
    else:
        return None
    return path if path != reference.at.file else None


def stable_name(path: str) -> str:
    """A file's name without its folder, so that accepted debt survives when the folder moves."""
    return path.removesuffix("/__init__.py").rpartition("/")[2]
