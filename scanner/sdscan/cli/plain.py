"""Reads the everyday commands without typer, whose import takes as long as a cached run.

Anything else, help and mistakes included, is left to typer.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, get_args

from sdscan.model.request import Fixing, Gating, Output, Pruning, Request

Options = TypeVar("Options", Output, Gating, Fixing, Pruning)


def read_plainly(
    arguments: Sequence[str], shape: type[Options], taken: Sequence[str] = Request._fields
) -> tuple[Request, Options] | None:
    """`taken` are the fields of a request that the command has as options."""
    given: dict[str, Any] = Request._field_defaults | shape._field_defaults
    offered = given.keys() - set(Request._fields).difference(taken) - {"paths"}
    fields = {f"--{field.replace('_', '-')}": field for field in offered}
    for word in (words := iter(arguments)):
        if not word.startswith("-") and "paths" in taken:
            given["paths"] += (word,)
        elif not (field := fields.get(word)):
            return None
        elif isinstance(given[field], bool):
            given[field] = True
        elif (value := _value(given[field], next(words, "-"))) is None:
            return None
        else:
            given[field] = value
    request = Request._make(given[field] for field in Request._fields)
    options = shape._make(given[field] for field in shape._fields)
    choices = {name: get_args(kind)[1].choices for name, kind in shape.__annotations__.items()}
    is_valid = all(given[name] in allowed for name, allowed in choices.items() if allowed)
    return (request, options) if is_valid else None


def _value(before: object, word: str) -> object:
    if word.startswith("-"):
        return None
    if isinstance(before, int):
        return int(word) if word.isdecimal() else None
    return (*before, word) if isinstance(before, tuple) else word
