"""Gives a dotted name one more spelling for each type that is known along it."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from sdscan.model.names import Meaning, Reference, Type
from sdscan.model.terms import Term, spell
from sdscan.semantic.types import Types

Labels = Callable[[Type], Iterable[str]]  # the names that one class of the project goes by


def through_types(meaning: Meaning, reference: Reference, types: Types, labels: Labels) -> Meaning:
    where, steps = reference.owner, reference.steps
    current = types.evaluate(reference.head, where) if steps else None
    for index, step in enumerate(steps):
        if step.kind == "member" and current and current.kind != "module":
            meaning = _as_member_of(current, steps[index:], meaning, types, labels)
        elif step.kind == "member":
            meaning = meaning._replace(receiver="", defined_in=None)
        current = current and types.follow(current, step, where)
    return meaning


def _as_member_of(
    owner: Type, rest: Term, meaning: Meaning, types: Types, labels: Labels
) -> Meaning:
    lineage, word = types.lineage(owner), rest[0].text
    names = [name for each in lineage.own for name in labels(types.class_type(each))]
    # Making an object of a class makes none of its base.
    names = [owner.name] if word == "new" and owner.kind == "class" else [*names, *lineage.outside]
    spellings = (*meaning.spellings, *(name + spell(rest) for name in names if name))
    found = types.member(owner, word)
    return meaning._replace(
        spellings=tuple(dict.fromkeys(spellings)),
        receiver=next(iter(lineage.outside), ""),
        defined_in=found.owner.file if found else None,
    )
