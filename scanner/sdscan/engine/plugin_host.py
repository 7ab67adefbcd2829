"""Runs a project that has plugins in a process of its own.

Plugins are foreign code: they print, import, hang and exit. There they cannot harm the caller, and
a changed one is reloaded by starting afresh.
"""

from __future__ import annotations

import gc
import os
import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from queue import Empty, SimpleQueue

from sdscan.config.catalogue import Plugins
from sdscan.config.plugin_files import committed_plugin, digest_of, saved_plugin
from sdscan.engine.oversight import Oversight
from sdscan.engine.processes import Child, Letter, Parent, crash_or_hang
from sdscan.engine.session import Order, Session
from sdscan.errors import Lost, ScanError, describe
from sdscan.files.atomic import write_atomically
from sdscan.files.protocol import FileSystem
from sdscan.tuples import NamedTuple

_MOST_LOSSES = 3


class _Guarding(NamedTuple):
    activity: str  # empty when it is over
    seconds: int | None


class _Progress(NamedTuple):
    done: int
    total: int


class _Answer(NamedTuple):
    value: object = None
    error: str = ""


class _Outdated(NamedTuple):
    """A file that a plugin has read has changed since."""


class _Attempt(NamedTuple):
    order: Order
    losses: Mapping[str, str]  # the message for each activity that has cost a process


class PluginHost:
    def __init__(self, oversight: Oversight) -> None:
        self._oversight = oversight
        self._plugins = Plugins()
        self._child: Child | None = None
        self._inbox: SimpleQueue[Letter] = SimpleQueue()
        self._copies = ExitStack()

    def carry_out(self, order: Order) -> object:
        """What kills the process is left out of the next attempt, so that it stops nothing else."""
        self._find_plugins(order.files, order.config.plugins)
        losses: dict[str, str] = {}
        try:
            while not (answer := self._attempt(order, losses)):
                self._stop()
        except BaseException:
            self._stop()
            raise
        if answer.error:
            self._stop()  # a plugin may be half loaded
            raise ScanError(answer.error)
        return answer.value

    def _attempt(self, order: Order, losses: dict[str, str]) -> _Answer | None:
        if not self._child:
            self._inbox = SimpleQueue()
            work = partial(_host, self._plugins)
            self._child = Child(work, self._inbox, may_fork=self._oversight.may_fork)
        self._child.send(_Attempt(order, losses))
        guarding, hung_after = _Guarding("", None), None
        try:
            while packed := self._inbox.get(timeout=guarding.seconds).packed:
                match message := pickle.loads(packed):
                    case _Guarding():
                        guarding = message
                    case _Progress() if self._oversight.progress:
                        self._oversight.progress(message.done, message.total)
                    case _Answer():
                        return message
                    case _Outdated():
                        return None
        except Empty:
            hung_after = guarding.seconds
        fate = crash_or_hang(self._child, hung_after)
        loss = (guarding.activity or "the process of the plugins {}").replace("{}", fate, 1)
        if not guarding.activity or len(losses) >= _MOST_LOSSES:
            raise ScanError("\n".join([*losses.values(), loss]))
        losses[guarding.activity] = loss
        return None

    def _find_plugins(self, files: FileSystem, paths: Sequence[str]) -> None:
        """One that git holds is copied out, unless the work tree is what is judged."""
        held = {} if files.is_work_tree else {path: committed_plugin(files, path) for path in paths}
        digest = digest_of([held.get(path) or saved_plugin(files.root, path) for path in paths])
        if digest != self._plugins.digest:
            self.close()
            copy = self._copy_out(held.values()) if any(held.values()) else ""
            homes = (os.path.join(copy if held.get(path) else files.root, path) for path in paths)
            self._plugins = Plugins(tuple(map(os.path.normpath, homes)), digest, copy)

    def _copy_out(self, plugins: Iterable[Mapping[str, bytes]]) -> str:
        from tempfile import TemporaryDirectory

        copy = os.path.realpath(self._copies.enter_context(TemporaryDirectory(prefix="staged-")))
        for contents in plugins:
            for path, content in contents.items():
                write_atomically(os.path.join(copy, path), content, durable=False)
        return copy

    def _stop(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None

    def close(self) -> None:
        self._stop()
        self._copies.close()
        self._plugins = Plugins()


class _Reporting(Oversight):
    def __init__(self, parent: Parent, losses: Mapping[str, str]) -> None:
        super().__init__(lambda done, total: self._tell(_Progress(done, total)), may_fork=True)
        self._parent: Parent | None = parent
        self._losses = losses
        self._current = _Guarding("", None)

    def _tell(self, message: object) -> None:
        if self._parent:
            self._parent.send(pickle.dumps(message))

    def detach(self) -> None:
        self._parent = None

    @contextmanager
    def guard(self, activity: str, seconds: int) -> Iterator[None]:
        if activity in self._losses:
            raise Lost(self._losses[activity])
        outer, self._current = self._current, _Guarding(activity, seconds)
        self._tell(self._current)
        try:
            yield
        finally:
            self._current = outer
            self._tell(outer)


def _host(plugins: Plugins, parent: Parent) -> None:
    session = Session(plugins)
    gc.set_threshold(1_000_000)
    while isinstance(attempt := parent.receive(), _Attempt):
        parent.send(_answer(session, attempt, parent))
        gc.collect()


def _answer(session: Session, attempt: _Attempt, parent: Parent) -> bytes:
    if session.is_outdated:
        return pickle.dumps(_Outdated())
    try:
        value = session.carry_out(attempt.order, _Reporting(parent, attempt.losses))
        return pickle.dumps(_Answer(value))
    except ScanError as error:
        return pickle.dumps(_Answer(error=str(error)))
    except Exception as error:
        if os.environ.get("SDSCAN_DEBUG"):
            raise
        return pickle.dumps(_Answer(error=f"sdscan failed: {describe(error)}"))
    finally:
        attempt.order.files.close()
