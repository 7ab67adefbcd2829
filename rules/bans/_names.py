"""A ban's `names`: their uses, and how each is accessed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sdscan import Names, Project, Reference, Script, Use, holds_python, is_engine_class, own_name

_MAY_BE_WRITTEN = re.compile(rb"[^\n=\[,]*+[=\[,]")
_MUTATORS = frozenset(
    """
    add append append_array assign clear discard erase extend fill get_or_add insert merge pop
    pop_at pop_back pop_front popitem push_back push_front remove remove_at resize reverse set
    set_deferred set_indexed setdefault shuffle sort sort_custom update
    """.split()
)


class Accessed(NamedTuple):
    reference: Reference
    end_byte: int


def accesses(source: Script, kind: str) -> Iterator[Accessed]:
    """Of every name, since a variable of any name may hold an object of a banned class."""

    def may_write(text: str, offset: int) -> bool:
        is_deleted = source.language != "gdscript" and b"del " in source.code
        is_mutator = text.rpartition(".")[2] in _MUTATORS
        return is_deleted or is_mutator or bool(_MAY_BE_WRITTEN.match(source.code, offset))

    for reference in source.references(where=may_write if kind == "write" else None):
        access = source.access(reference)
        if access.kind == kind or (kind == "write" and _may_mutate(reference)):
            yield Accessed(reference, access.end_byte)


def accessed_uses(
    project: Project, found: Iterable[Accessed], names: Names, kind: str
) -> Iterator[Use]:
    seen = set()
    for reference, end_byte in found:
        key = (reference.at.file, reference.built_in, end_byte)
        for use in () if key in seen else project.uses([reference], names):
            # What a method of the project does cannot be told from its name.
            if not (kind == "write" and reference.role == "call" and use.meaning.defined_in):
                seen.add(key)
                yield use


def _may_mutate(reference: Reference) -> bool:
    return reference.role == "call" and bool(reference.steps) and reference.last_word in _MUTATORS


def subject_of(use: Use) -> str:
    """With the member that is used: `OS.get_name` is not `OS.execute`."""
    name = with_member(use)
    if holds_python(use.reference.at.file):
        is_own = use.meaning.kind != "external" and bool(use.meaning.defined_in)
        return re.sub(r"\b[A-Z]\w*", lambda word: own_name(word[0]), name) if is_own else name
    first = re.split(r"\W", name)[0]
    is_own = bool(first) and use.meaning.kind != "external" and not is_engine_class(first)
    return own_name(name) if is_own else name


def with_member(use: Use) -> str:
    spelling = next(each for each in use.meaning.spellings if each.startswith(use.name))
    member = re.match(r"\.\w+", spelling.removeprefix(use.name))
    return use.name + (member[0] if member else "")
