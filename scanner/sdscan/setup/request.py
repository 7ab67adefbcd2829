"""What a run is asked to do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sdscan.setup.workspace import Workspace, open_workspace


class Request(NamedTuple):
    """The options of `sdscan check` that shape its result."""

    paths: Sequence[str] = ()
    select: Sequence[str] = ()
    config: str | None = None
    no_baseline: bool = False
    no_cache: bool = False
    jobs: int = 0
    tracked: bool = False
    staged: bool = False
    strict: bool = False

    def open(self, start: str = ".") -> Workspace:
        return open_workspace(start, self.config, tracked=self.tracked, staged=self.staged)
