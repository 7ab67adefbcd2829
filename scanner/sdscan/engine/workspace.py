"""All that one run works on."""

from __future__ import annotations

from contextlib import AbstractContextManager

from sdscan.background import CAN_FORK, cores
from sdscan.config.catalogue import Catalogue
from sdscan.config.gdstyle import inherited_settings
from sdscan.config.selection import Recipe, recipes_for
from sdscan.config.settings import Config
from sdscan.engine.cache import Cache, Caches
from sdscan.engine.oversight import Oversight
from sdscan.files.protocol import FileSystem
from sdscan.model.request import Request
from sdscan.tuples import NamedTuple

PLUGIN_SET_UP = "a plugin's set-up {}"
_MOST_WORKERS = 16
_FILES_PER_TIMEOUT = 5000


class Workspace(NamedTuple):
    """`_replace` gives the same rules other files, another configuration or another request."""

    files: FileSystem
    config: Config
    request: Request
    catalogue: Catalogue
    caches: Caches
    oversight: Oversight

    @property
    def cache(self) -> Cache:
        return self.caches.of(self.files, on_disk=not self.request.no_cache)

    @property
    def workers(self) -> int:
        """The most processes that may work at once."""
        return self.request.jobs or min(cores(), _MOST_WORKERS)

    @property
    def spare_cores(self) -> int:
        """How many copies of this process may work beside it."""
        return self.workers - 1 if CAN_FORK and self.oversight.may_fork else 0

    @property
    def project_seconds(self) -> int:
        """The time that a rule has for the project stage."""
        scale = 1 + len(self.files.listing.paths) // _FILES_PER_TIMEOUT
        return self.config.settings.timeout * scale

    def recipes(self) -> dict[str, Recipe]:
        """Every rule, on or off, as the project configures it."""
        inherited = inherited_settings(self.files, self.catalogue.kinds)
        return recipes_for(self.config, self.catalogue, inherited)

    def guard_set_up(self) -> AbstractContextManager[None]:
        return self.oversight.guard(PLUGIN_SET_UP, self.config.settings.timeout)
