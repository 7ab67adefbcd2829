"""What lasts from one run to the next, in the process where the rules run."""

from __future__ import annotations

from collections.abc import Callable

from sdscan.config.catalogue import Catalogue, Plugins, load_catalogue
from sdscan.config.plugin_inputs import is_current
from sdscan.config.settings import Config
from sdscan.engine.built_in import known_kinds
from sdscan.engine.cache import Caches
from sdscan.engine.oversight import Oversight
from sdscan.engine.workspace import PLUGIN_SET_UP, Workspace
from sdscan.files.protocol import FileSystem
from sdscan.model.request import Request
from sdscan.tuples import NamedTuple


class Order(NamedTuple):
    """One piece of work for a session. It can be pickled."""

    work: Callable[[Workspace], object]
    files: FileSystem
    config: Config
    request: Request


class Session:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        self._catalogue: Catalogue | None = None
        self._caches = Caches()

    @property
    def is_outdated(self) -> bool:
        """Whether the plugins that are loaded have read a file that has changed since."""
        inputs = self._catalogue.inputs.seen if self._catalogue else ()
        return not all(map(is_current, inputs))

    def carry_out(self, order: Order, oversight: Oversight) -> object:
        if self._catalogue is None:
            built_in = known_kinds(self._caches.of(order.files, on_disk=not order.request.no_cache))
            with oversight.guard(PLUGIN_SET_UP, order.config.settings.timeout):
                self._catalogue = load_catalogue(self._plugins, built_in)
        return order.work(
            Workspace(
                order.files, order.config, order.request, self._catalogue, self._caches, oversight
            )
        )
