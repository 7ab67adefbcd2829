"""Packs what the file stage gathers. Every file has an outline, so that takes a shorter way."""

import marshal
from hashlib import sha1
from typing import Any

from sdscan.engine.codec.ids import ID_BYTES
from sdscan.engine.codec.records import WITHOUT_SHARING
from sdscan.model.bulk import named
from sdscan.model.facts import IDENTITY, READ
from sdscan.model.records import FactsId

_HALF_AN_ID = ID_BYTES // 2


def pack(name: str, value: Any) -> tuple[FactsId, bytes]:
    if name == READ:
        shape = packed = marshal.dumps(
            (list(value), list(map(tuple, value.values()))), WITHOUT_SHARING
        )
    elif name == IDENTITY:
        shape = packed = str(value).encode()
    else:
        from sdscan.engine.codec import pickling

        shape, positions = pickling.pack(value)
        packed = marshal.dumps((shape, positions), WITHOUT_SHARING)
    halves = (sha1(each, usedforsecurity=False).digest()[:_HALF_AN_ID] for each in (shape, packed))
    return b"".join(halves), packed


def have_only_moved(one: FactsId | None, other: FactsId | None) -> bool:
    """Whether two sets of facts differ in nothing but their lines and columns."""
    return bool(one and other and one[:_HALF_AN_ID] == other[:_HALF_AN_ID])


def unpack(name: str, packed: bytes) -> Any:
    if name == READ:
        from sdscan.model.summaries import Region

        scopes, regions = marshal.loads(packed)
        return dict(zip(scopes, named(Region, regions), strict=True))
    if name == IDENTITY:
        return packed.decode()
    from sdscan.engine.codec import pickling

    return pickling.unpack(*marshal.loads(packed))
