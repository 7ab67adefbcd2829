"""What a run is asked to do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sdscan.config.location import locate
from sdscan.files.disk import open_tree

if TYPE_CHECKING:
    from sdscan.config.workspace import Workspace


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
        location = locate(start, self.config)
        tree = open_tree(location.root, tracked=self.tracked, staged=self.staged)
        try:
            # These load while git lists the files.
            from sdscan.config.settings import load_config
            from sdscan.config.workspace import Workspace

            return Workspace(tree, load_config(location, tree), staged=self.staged)
        except BaseException:
            tree.close()
            raise
