"""What a run is asked to do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sdscan.files import open_tree
from sdscan.setup.location import locate

if TYPE_CHECKING:
    from sdscan.setup.workspace import Workspace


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
            from sdscan.setup.config import load_config
            from sdscan.setup.workspace import Workspace

            return Workspace(tree, load_config(location, tree), staged=self.staged)
        except BaseException:
            tree.close()
            raise
