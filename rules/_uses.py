"""Finds the uses of given names, whatever they were imported or aliased as."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sdscan import Meaning, Names, Project, Reference, Script


class Use(NamedTuple):
    reference: Reference
    meaning: Meaning
    name: str  # the part of it that the names cover


def candidates(source: Script, names: Names) -> Iterator[Reference]:
    """The file stage: the few references that may turn out to be uses."""
    shares_names = source.language != "gdscript" and source.aliases() is None
    for reference in source.references(names.words):
        if _may_be_anything(reference, shares_names) or names.may_be_in(reference.name):
            yield reference


def _may_be_anything(reference: Reference, shares_names: bool) -> bool:
    """Another file can bind the name to anything."""
    if reference.origin == "import":
        return reference.name.partition(".")[0] not in sys.stdlib_module_names
    return reference.origin == "alias" or (reference.origin == "global" and shares_names)


def uses(project: Project, references: Iterable[Reference], names: Names) -> Iterator[Use]:
    """The project stage."""
    for reference in references:
        meaning = project.resolve(reference)
        if name := next(filter(None, map(names.match, meaning.spellings)), None):
            yield Use(reference, meaning, name)
