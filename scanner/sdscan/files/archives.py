"""Reads a file as far as scanning it takes: of a Ren'Py archive, the index at its end."""

import re

from sdscan.errors import Unreadable
from sdscan.files.protocol import FileSystem
from sdscan.model.limits import TEXT_BYTES

_HEADER = rb"RPA-[23]\.0 ([0-9a-fA-F]{16})[ \n]"
_HEADER_BYTES = 64


def read_for_scan(files: FileSystem, path: str) -> bytes:
    if not path.endswith(".rpa"):
        return files.read(path)
    if not (header := re.match(_HEADER, files.read(path, _HEADER_BYTES))):
        raise Unreadable("it is no RPA-2 or RPA-3 archive (a Git LFS pointer?)")
    return files.read(path, TEXT_BYTES, start=min(int(header[1], 16), 1 << 48))
