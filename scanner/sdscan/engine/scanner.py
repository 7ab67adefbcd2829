"""The one way into the engine, for every command, for editors and for gate scripts."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from sdscan.config.location import Location, locate, path_in_project
from sdscan.engine.oversight import Oversight
from sdscan.errors import ScanError
from sdscan.files.disk import Disk
from sdscan.files.protocol import FileSystem
from sdscan.model.request import Request

if TYPE_CHECKING:
    from sdscan.engine.plugin_host import PluginHost
    from sdscan.engine.session import Session
    from sdscan.engine.workspace import Workspace
    from sdscan.model.results import Result

T = TypeVar("T")


class Scanner:
    """Checks one project again and again, and redoes only what has changed.

    It looks for the configuration from the folder `start`. The keywords are the options of
    `sdscan check`. Close it, or use it in a `with` block. With `is_wary`, it reads every file on
    Windows, where an edit can leave a file's size and times as they were.
    """

    def __init__(
        self,
        start: str | os.PathLike[str] = ".",
        *,
        oversight: Oversight | None = None,
        is_wary: bool = False,
        **options: Any,
    ) -> None:
        request = Request(**options)
        self._start = os.fspath(start)
        self._request = request._replace(select=_as_list(request.select))
        self._oversight = oversight or Oversight()
        self._is_wary = is_wary
        self._unsaved: dict[str, bytes] = {}
        self._saved: FileSystem | None = None
        self._host: PluginHost | None = None

    @cached_property
    def location(self) -> Location:
        """The project's `root`, and the name of its configuration `file`."""
        if not os.path.isdir(self._start):
            raise ScanError(f"{self._start} is not a folder")
        return locate(self._start, self._request.config)

    def update(self, path: str | os.PathLike[str], content: bytes | None) -> None:
        """Judge `content` in place of the saved file from now on; with `None`, the saved one."""
        path = path_in_project(self.location.root, os.path.join(self._start, path))
        if content is None:
            self._unsaved.pop(path, None)
        else:
            self._unsaved[path] = bytes(content)

    def check(self, paths: Sequence[str] = ()) -> Result:
        """The verdict on the project as it is now, or on `paths` alone.

        It raises nothing for a bad project: the verdict is then `error`, and `errors` says why.
        """
        from sdscan.engine.verdict import check_workspace
        from sdscan.model.results import Result

        try:
            return self.run(check_workspace, paths)
        except ScanError as error:
            return Result(errors=(str(error),))

    def run(
        self,
        work: Callable[[Workspace], T],
        paths: Sequence[str] = (),
        *,
        is_disk_unchanged: bool = False,
    ) -> T:
        """Call `work` where the rules are loaded. It and its result must pickle.

        A caller that watches the disk may say that nothing has changed there since the last run.
        """
        given = _as_list(paths or self._request.paths)
        if self._start != ".":
            given = [os.path.join(self._start, path) for path in given]
        if not (is_disk_unchanged and self._saved):
            self._saved = self._open_saved_files()
        with closing(self._with_unsaved(self._saved)) as files:
            # These load while git lists the files.
            import sdscan.engine.verdict  # noqa: F401
            from sdscan.config.settings import load_config
            from sdscan.engine.session import Order

            config = load_config(self.location, files)
            order = Order(work, files, config, self._request._replace(paths=given))
            if not config.plugins:
                return cast(T, self._session.carry_out(order, self._oversight))
            from sdscan.engine.plugin_host import PluginHost

            self._host = self._host or PluginHost(self._oversight)
            return cast(T, self._host.carry_out(order))

    @cached_property
    def _session(self) -> Session:
        from sdscan.config.catalogue import Plugins
        from sdscan.engine.session import Session

        return Session(Plugins())

    def _with_unsaved(self, saved: FileSystem) -> FileSystem:
        if not self._unsaved:
            return saved
        from sdscan.files.overlay import Overlay

        return Overlay(saved, self._unsaved)

    def _open_saved_files(self) -> FileSystem:
        if not (self._request.staged or self._request.tracked):
            return Disk(self.location.root, is_wary=self._is_wary).start_listing()
        from sdscan.files.index import Index, Tracked

        root = self.location.root
        return Index(root) if self._request.staged else Tracked(root, is_wary=self._is_wary)

    def close(self) -> None:
        """End the process in which plugins run."""
        if self._host:
            self._host.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def check(root: str | os.PathLike[str] = ".", **options: Any) -> Result:
    """Run `sdscan check` as if in the folder `root`. The keywords are its options."""
    with Scanner(root, **options) as scanner:
        return scanner.check()


def _as_list(given: Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
