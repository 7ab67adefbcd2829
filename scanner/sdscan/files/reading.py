"""What the engine reads through any file system."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha1

from sdscan.errors import ScanError, Unreadable
from sdscan.files.protocol import FileSystem
from sdscan.languages.document import Document
from sdscan.model.kinds import language_of
from sdscan.model.paths import folders_of


def digest(content: bytes) -> str:
    return sha1(content, usedforsecurity=False).hexdigest()


def read_text(files: FileSystem, path: str) -> str:
    """A file that the run cannot do without."""
    return as_text(read_bytes(files, path), path)


def read_bytes(files: FileSystem, path: str) -> bytes:
    with _needing(path):
        return files.read(path)


def as_text(content: bytes, path: str) -> str:
    with _needing(path):
        return Document(content, language_of(path)).text()


@contextmanager
def _needing(path: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise ScanError(f"cannot read {path}: {error}") from error


def gap_at(files: FileSystem, path: str) -> str | None:
    """Why the content of `path` is not here, if it lies in a gap."""
    gaps = files.listing.gaps
    around = (path, *folders_of(path)) if gaps else ()
    return next((gaps[each] for each in around if each in gaps), None)
