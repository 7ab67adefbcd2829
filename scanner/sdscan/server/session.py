"""Keeps the diagnostics of all open files up to date."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from sdscan.config.location import Location, path_in_project
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.model.findings import KNOWN
from sdscan.model.kinds import TEXTS, language_of
from sdscan.server.folders import project_of, watch
from sdscan.server.project import OpenProject, View, encoded
from sdscan.server.translation import Buffer
from sdscan.tuples import NamedTuple

T = TypeVar("T")
# While someone types, the disk is taken to be as it was. After this pause it is looked at again, in
# case the watcher has missed a change.
_PAUSE_SECONDS = 3


class OpenFile(NamedTuple):
    project: Location
    path: str
    text: str
    version: int | None


class Session:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1)
        self._projects: dict[Location, OpenProject] = {}
        self._watchers: dict[Location, asyncio.Task[None]] = {}
        self._homes: dict[str, Location | None] = {}
        self._told: dict[Location, tuple[str, ...]] = {}
        self._has_work = asyncio.Event()
        self._is_disk_changed = True
        self.shows_accepted = True

    def wake(self, *, is_disk_changed: bool = False) -> None:
        self._is_disk_changed |= is_disk_changed
        self._has_work.set()

    async def serve(self) -> None:
        """Changes that come during a scan are all taken by the next one."""
        patience: float | None = None
        while True:
            try:
                await asyncio.wait_for(self._has_work.wait(), patience)
            except TimeoutError:
                self._is_disk_changed = True
            self._has_work.clear()
            is_disk_unchanged, self._is_disk_changed = not self._is_disk_changed, False
            await self._refresh(is_disk_unchanged)
            patience = _PAUSE_SECONDS if is_disk_unchanged else None

    async def _refresh(self, is_disk_unchanged: bool) -> None:
        if not is_disk_unchanged:
            self._homes.clear()
        files = self.open_files()
        for location in dict.fromkeys(each.project for each in files.values()):
            own = {uri: each for uri, each in files.items() if each.project == location}
            texts = {each.path: each.text for each in own.values()}
            view = partial(self._project(location).view, texts, is_disk_unchanged=is_disk_unchanged)
            self._show(location, own, await self._in_thread(view))
        for location in self._projects.keys() - {each.project for each in files.values()}:
            self._watchers.pop(location).cancel()
            await self._in_thread(self._projects.pop(location).close)

    def open_files(self) -> dict[str, OpenFile]:
        workspace, files = self._server.workspace, {}
        roots = [each.uri for each in workspace.folders.values()] or [workspace.root_uri or ""]
        folders = [os.path.realpath(path) for path in map(to_fs_path, filter(None, roots)) if path]
        for document in list(workspace.text_documents.values()):
            uri, file = document.uri, document.uri.startswith("file:") and to_fs_path(document.uri)
            if not file or language_of(file) not in TEXTS:
                continue
            if uri not in self._homes:
                self._homes[uri] = project_of(file, folders)
            with suppress(ScanError):
                if home := self._homes[uri]:
                    files[uri] = OpenFile(
                        home, path_in_project(home.root, file), document.source, document.version
                    )
        return files

    def _project(self, location: Location) -> OpenProject:
        if location not in self._projects:
            self._projects[location] = OpenProject(location)
            changed = partial(self.wake, is_disk_changed=True)
            self._watchers[location] = asyncio.create_task(watch(location.root, changed))
        return self._projects[location]

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def run(self, file: OpenFile, work: Callable[[Workspace], T]) -> T | None:
        """`None` if the project cannot be scanned, which its diagnostics have said."""
        files = (each for each in self.open_files().values() if each.project == file.project)
        contents = {each.path: encoded(each.path, each.text) for each in (*files, file)}
        project = self._project(file.project)
        with suppress(ScanError):
            return await self._in_thread(
                partial(project.run, work, contents, not self._is_disk_changed)
            )
        return None

    def buffer(self, file: OpenFile) -> Buffer:
        encoding = self._server.workspace.position_encoding or "utf-16"
        return Buffer(file.text, getattr(encoding, "value", encoding))

    def _show(self, location: Location, files: dict[str, OpenFile], view: View) -> None:
        for error in view.errors if view.errors != self._told.get(location) else ():
            message = types.ShowMessageParams(types.MessageType.Error, f"sdscan: {error}")
            self._server.window_show_message(message)
        self._told[location] = view.errors
        now = self.open_files()
        for uri, file in ((uri, file) for uri, file in files.items() if now.get(uri) == file):
            buffer = self.buffer(file)
            shown = (
                e for e in view.findings[file.path] if self.shows_accepted or e.status != KNOWN
            )
            found = [buffer.diagnostic(each, view.rules.get(each.finding.rule)) for each in shown]
            self.publish(uri, found, file.version)

    def publish(self, uri: str, found: list[types.Diagnostic], version: int | None = None) -> None:
        self._server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, found, version)
        )

    def close(self) -> None:
        for watcher in self._watchers.values():
            watcher.cancel()
        for project in self._projects.values():
            self._thread.submit(project.close)
        self._thread.shutdown()
