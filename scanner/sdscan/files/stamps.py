"""Knows a file by its size and times, as git does."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from stat import S_ISREG

from sdscan.background import Background

FEWEST_AHEAD = 1500  # fewer take less time than it does to start a helper
_SETTLED_AFTER_NS = 2_000_000_000  # the coarsest clock of any file system
_MOST_SECONDS = 60


def stamps_of(locations: Iterable[str], now_ns: int) -> Iterator[int | None]:
    """`None` for a file that changed so lately that another edit might leave its times alike."""
    settled_before = now_ns - _SETTLED_AFTER_NS
    for location in locations:
        try:
            status = os.lstat(location)
        except OSError:
            yield None
            continue
        # The change time cannot be set back, as the modification time can. Windows has none.
        changed, modified = status.st_ctime_ns, status.st_mtime_ns
        is_settled = changed < settled_before > modified and S_ISREG(status.st_mode)
        yield hash((changed, modified, status.st_size, status.st_ino)) if is_settled else None


class StampsAhead:
    """Takes the stamps of `paths` on another core."""

    def __init__(self, prefix: str, paths: list[str], now_ns: int) -> None:
        self._paths = paths
        locations = map(prefix.__add__, paths)
        self._helper = Background(lambda: list(stamps_of(locations, now_ns)), _MOST_SECONDS)

    def collect(self, but: Iterable[str]) -> dict[str, int | None]:
        """Only the first call gives any."""
        stamps = dict(zip(self._paths, self._helper.result() or (), strict=False))
        for path in but:
            stamps.pop(path, None)
        return stamps

    def close(self) -> None:
        self._helper.close()
