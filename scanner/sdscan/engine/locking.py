"""Lets one process at a time change a project's baseline."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from sdscan.engine.cache_folder import FOLDER, make_folder
from sdscan.errors import ScanError

_MOST_SECONDS = 600


@contextmanager
def baseline_lock(root: str) -> Iterator[None]:
    """Where no lock can be made it goes on without, and the writer must notice a change."""
    with ExitStack() as held:
        try:
            with suppress(ScanError):
                make_folder(root)
                held.enter_context(FileLock(os.path.join(root, FOLDER, "lock"), _MOST_SECONDS))
        except Timeout as error:
            raise ScanError(
                "another sdscan has been changing the baseline for ten minutes"
            ) from error
        except OSError:
            pass
        yield
