"""Packs facts and summaries: any nesting of plain data, named tuples and the public types."""

from __future__ import annotations

import pickle
import sys
from enum import Enum
from functools import cache
from importlib import import_module
from io import BytesIO
from typing import Any

from sdscan.errors import ScanError
from sdscan.model.places import Span
from sdscan.patterns import Names, Paths, Pattern


def pack(value: object) -> bytes:
    packed = BytesIO()
    try:
        _Packer(packed, pickle.HIGHEST_PROTOCOL).dump(value)
    except (pickle.PicklingError, AttributeError, RecursionError) as error:
        advice = "define a fact's class at the top level of its module"
        raise ScanError(f"a fact cannot be stored ({error}); {advice}") from error
    return packed.getvalue()


def unpack(packed: bytes) -> Any:
    return _Unpacker(BytesIO(packed)).load()


def _is_data_class(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple | Enum | Names | Paths | Pattern)


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Plain data never gets here."""
        if hasattr(kind := type(value), "_fields") and isinstance(value, tuple):
            return kind, tuple(value)
        if isinstance(value, Enum) or _is_data_class(value):
            return NotImplemented
        if isinstance(value, Pattern):
            return Pattern, (value.text,)
        if isinstance(value, Names | Paths):
            return type(value), (value.names if isinstance(value, Names) else value.patterns,)
        if hasattr(value, "start_byte"):  # a view of a source, which does not outlive it
            return Span, (value.start_byte, value.end_byte)
        raise ScanError(
            f"a fact cannot hold a `{type(value).__name__}`: use strings, numbers, lists, "
            "dictionaries, sets, named tuples and sdscan's own types"
        )


@cache
def _data_class(module: str, name: str) -> object:
    """Only classes of data can be named, so a forged cache can run nothing."""
    is_ours = module.startswith("sdscan.") and "__" not in module
    found: object = import_module(module) if is_ours else sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, part, None)
    if not _is_data_class(found):
        raise ScanError(f"the class `{name}` of a fact is not loaded; import it with the rule")
    return found


class _Unpacker(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return _data_class(module, name)
