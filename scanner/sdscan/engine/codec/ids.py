"""Packs the ids of a file's facts. Every run loads them for all files, so they are kept short."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha1

from sdscan.model.records import FactsId, PackedIds

ID_BYTES = 16
_TAG_BYTES = 8  # which stand for the name of the facts
_ROW_BYTES = _TAG_BYTES + ID_BYTES


def pack_ids(ids: Mapping[str, FactsId]) -> PackedIds:
    return b"".join(sorted(_tag(name) + each[:ID_BYTES] for name, each in ids.items()))


def id_in(packed: PackedIds, name: str) -> FactsId | None:
    return packed.partition(_tag(name))[2][:ID_BYTES] or None


def all_ids(packed: PackedIds) -> list[FactsId]:
    return [row[_TAG_BYTES:] for row in _rows(packed)]


def merged_ids(one: PackedIds, other: PackedIds) -> PackedIds:
    by_tag = {row[:_TAG_BYTES]: row for row in _rows(one + other)}
    return b"".join(sorted(by_tag.values()))


def without_ids(packed: PackedIds, names: Iterable[str]) -> PackedIds:
    tags = tuple(map(_tag, names))
    return b"".join(row for row in _rows(packed) if not row.startswith(tags))


def _rows(packed: PackedIds) -> list[bytes]:
    return [packed[start : start + _ROW_BYTES] for start in range(0, len(packed), _ROW_BYTES)]


@cache
def _tag(name: str) -> bytes:
    return sha1(name.encode(), usedforsecurity=False).digest()[:_TAG_BYTES]
