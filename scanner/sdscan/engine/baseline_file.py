"""The project's own baseline. It is read once, and parsed only when its text has changed."""

from __future__ import annotations

from codecs import BOM_UTF8
from functools import cached_property

from sdscan.baseline.entry import Baseline
from sdscan.baseline.file_format import parse, stretches_of
from sdscan.engine.cache import Memo
from sdscan.engine.codec.records import pack_baseline, unpack_baseline
from sdscan.engine.workspace import Workspace
from sdscan.files.reading import as_text, digest, read_bytes
from sdscan.languages.document import unify_line_ends

_PARSED = Memo("baseline", pack_baseline, unpack_baseline)


class BaselineFile:
    def __init__(self, workspace: Workspace) -> None:
        files, self._path = workspace.files, workspace.config.baseline
        self._cache = workspace.cache
        self._content = read_bytes(files, self._path) if files.has(self._path) else b""
        self.digest = digest(self._content) if self._content else ""

    @cached_property
    def text(self) -> str:
        return as_text(self._content, self._path)

    @cached_property
    def _data(self) -> bytes:
        return unify_line_ends(self._content).removeprefix(BOM_UTF8)

    def stretches(self) -> dict[str, tuple[int, int]]:
        """For each file, the offsets between which all its entries lie."""
        return stretches_of(self.entries(), self._data)

    def lines_between(self, start: int, end: int) -> list[str]:
        """Of a baseline that is known to be sound."""
        return self._data[start:end].decode().split("\n")

    def entries(self) -> Baseline:
        """Do not change them in place."""
        baseline = self._cache.recall(_PARSED, self.digest) if self.digest else {}
        if baseline is None:
            self._cache.remember(_PARSED, self.digest, baseline := parse(self.text, self._path))
        return baseline
