"""Packs what the file stage gathers. Every file has an outline, so that takes a shorter way."""

import marshal
from typing import Any

from sdscan.model.bulk import named
from sdscan.model.facts import IDENTITY, READ
from sdscan.model.summaries import Region

_WITHOUT_SHARING = 2  # in this version of `marshal`, equal values give equal bytes


def pack(name: str, value: Any) -> bytes:
    if name == READ:
        return marshal.dumps((list(value), list(map(tuple, value.values()))), _WITHOUT_SHARING)
    if name == IDENTITY:
        return str(value).encode()
    from sdscan.engine.codec import pickling

    return pickling.pack(value)


def unpack(name: str, packed: bytes) -> Any:
    if name == READ:
        scopes, regions = marshal.loads(packed)
        return dict(zip(scopes, named(Region, regions), strict=True))
    if name == IDENTITY:
        return packed.decode()
    from sdscan.engine.codec import pickling

    return pickling.unpack(packed)
