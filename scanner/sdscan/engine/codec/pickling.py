"""Packs facts and summaries: any nesting of plain data, named tuples and the public types."""

from __future__ import annotations

import pickle
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache, partial
from importlib import import_module
from io import BytesIO
from typing import Any

from sdscan.errors import ScanError
from sdscan.model.places import Place, Span, as_place
from sdscan.patterns import Names, Paths, Pattern
from sdscan.tuples import NamedTuple


class Packed(NamedTuple):
    """Positions are kept apart, so that facts which have only moved can be told."""

    shape: bytes
    positions: list[tuple[int, int, int, int]]


def pack(value: object) -> Packed:
    packer = _Packer(packed := BytesIO(), pickle.HIGHEST_PROTOCOL)
    packer.positions = []
    try:
        packer.dump(value)
    except (pickle.PicklingError, AttributeError, RecursionError) as error:
        advice = "define a fact's class at the top level of its module"
        raise ScanError(f"a fact cannot be stored ({error}); {advice}") from error
    return Packed(packed.getvalue(), packer.positions)


def unpack(shape: bytes, positions: list[tuple[int, int, int, int]]) -> Any:
    unpacker = _Unpacker(BytesIO(shape))
    unpacker.positions = iter(positions)
    return unpacker.load()


@cache
def _is_data_class(kind: type) -> bool:
    return issubclass(kind, tuple | Enum | Names | Paths | Pattern)


@cache
def _is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


class _Packer(pickle.Pickler):
    positions: list[tuple[int, int, int, int]]

    def reducer_override(self, value: Any) -> Any:
        """Plain data never gets here."""
        kind: type = type(value)
        if kind is Place:
            self.positions.append(value[1:-1])
            return Place, (value.file, value.scope)
        if _is_named_tuple(kind):
            return kind, (value[:],)
        if isinstance(value, Enum) or (isinstance(value, type) and _is_data_class(value)):
            return NotImplemented
        if isinstance(value, Pattern):
            return Pattern, (value.text,)
        if isinstance(value, Names | Paths):
            return type(value), (value.names if isinstance(value, Names) else value.patterns,)
        if hasattr(value, "start_byte"):  # a view of a source, which does not outlive it
            return Span, ((value.start_byte, value.end_byte),)
        raise ScanError(
            f"a fact cannot hold a `{type(value).__name__}`: use strings, numbers, lists, "
            "dictionaries, sets, named tuples and sdscan's own types"
        )


@cache
def _maker(module: str, name: str) -> Any:
    """Only classes of data can be named, so a forged cache can run nothing."""
    is_ours = module.startswith("sdscan.") and "__" not in module
    found: Any = import_module(module) if is_ours else sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, part, None)
    if not (isinstance(found, type) and _is_data_class(found)):
        raise ScanError(f"the class `{name}` of a fact is not loaded; import it with the rule")
    is_plain = _is_named_tuple(found) and found is not Place
    return partial(tuple.__new__, found) if is_plain else found


class _Unpacker(pickle.Unpickler):
    positions: Iterator[tuple[int, int, int, int]]

    def find_class(self, module: str, name: str) -> Any:
        found = _maker(module, name)
        return partial(_placed, self.positions) if found is Place else found


def _placed(positions: Iterator[tuple[int, int, int, int]], file: str, scope: str) -> Place:
    return as_place((file, *next(positions), scope))
