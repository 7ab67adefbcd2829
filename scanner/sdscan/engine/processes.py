"""Child processes that exchange messages with us, and that can be stopped at any time."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader, FileIO
from queue import SimpleQueue
from threading import Thread
from typing import IO, TYPE_CHECKING, NoReturn

from sdscan.errors import ScanError
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

START_SECONDS = 60
_GATHER_SECONDS, _PIPE_BYTES = 0.002, 1 << 16
_SIZE_BYTES = 8
_STDIN, _STDOUT, _STDERR = 0, 1, 2
# Unlike multiprocessing's, it never runs the caller's own script again.
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import boot; boot()"


class Letter(NamedTuple):
    sender: Child
    packed: bytes  # empty once the sender has ended


class _Unhurried(FileIO):
    """Lets messages gather. Waking for each of thousands costs a twentieth of a cold scan."""

    def readinto(self, buffer: WriteableBuffer) -> int:
        time.sleep(_GATHER_SECONDS)
        return super().readinto(buffer) or 0


class Parent:
    """A child's view of the process that started it. The child ends when that does."""

    def __init__(self, reading: int, writing: int) -> None:
        self._writing = os.fdopen(writing, "wb")
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, args=(os.fdopen(reading, "rb"),), daemon=True).start()

    def _listen(self, stream: IO[bytes]) -> None:
        while packed := _read(stream):
            self._inbox.put(packed)
        os._exit(0)

    def receive(self) -> object:
        return pickle.loads(self._inbox.get())

    def send(self, packed: bytes) -> None:
        _write(self._writing, packed)


class Child:
    """Runs `work(parent)` in another process. What it sends arrives in `inbox`."""

    def __init__(
        self,
        work: Callable[[Parent], None],
        inbox: SimpleQueue[Letter],
        *,
        may_fork: bool,
        is_chatty: bool = False,
    ) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._exit_code: int | None = None
        self._pid = 0
        try:
            reading = (
                self._fork(work, is_chatty)
                if may_fork and sys.platform == "linux"
                else self._spawn()
            )
        except OSError as error:
            raise ScanError(f"cannot start a worker process: {error.strerror}") from error
        self._listener = Thread(target=self._listen, args=(reading, inbox), daemon=True)
        self._listener.start()
        if self._process:
            self.send(work)

    def _fork(self, work: Callable[[Parent], None], is_chatty: bool) -> IO[bytes]:
        (its_reading, writing), (reading, its_writing) = os.pipe(), os.pipe()
        self._pid = os.fork()
        if not self._pid:
            os.close(writing)
            os.close(reading)
            _serve(work, its_reading, its_writing)
        os.close(its_reading)
        os.close(its_writing)
        self._writing: IO[bytes] = os.fdopen(writing, "wb")
        return BufferedReader(_Unhurried(reading) if is_chatty else FileIO(reading), _PIPE_BYTES)

    def _spawn(self) -> IO[bytes]:
        command = [sys.executable, "-c", _BOOT, *map(os.path.abspath, sys.path)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self._writing = self._process.stdin
        return self._process.stdout

    def _listen(self, stream: IO[bytes], inbox: SimpleQueue[Letter]) -> None:
        with stream:
            while packed := _read(stream):
                inbox.put(Letter(self, packed))
        inbox.put(Letter(self, b""))

    def send(self, message: object) -> None:
        """If it has ended, the inbox says so."""
        with suppress(OSError):
            _write(self._writing, pickle.dumps(message))

    def kill(self) -> None:
        """Without waiting for it to end."""
        if self._process:
            self._process.kill()
        elif self._exit_code is None and sys.platform == "linux":
            os.kill(self._pid, signal.SIGKILL)

    def stop(self) -> int:
        """End it if it still runs. Returns its exit code."""
        if self._exit_code is None:
            self.kill()
            if self._process:
                self._exit_code = self._process.wait()
            else:
                self._exit_code = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            with suppress(OSError):
                self._writing.close()
            self._listener.join(1)  # a process that a plugin started may hold the pipe open
        return self._exit_code or 0


def boot() -> None:
    """The entry point of a child that is not forked."""
    _serve(_do_as_told, os.dup(_STDIN), os.dup(_STDOUT))


def _do_as_told(parent: Parent) -> None:
    work = parent.receive()
    assert callable(work)
    work(parent)


def _serve(work: Callable[[Parent], None], reading: int, writing: int) -> NoReturn:
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
        os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
        os.dup2(_STDERR, _STDOUT)  # what a plugin prints must not end up in a report
        sys.stdout = sys.stderr
        gc.freeze()
        work(Parent(reading, writing))
    except BaseException:
        if os.environ.get("SDSCAN_DEBUG"):
            sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)


def _write(stream: IO[bytes], packed: bytes) -> None:
    stream.write(len(packed).to_bytes(_SIZE_BYTES) + packed)
    stream.flush()


def _read(stream: IO[bytes]) -> bytes:
    size = int.from_bytes(stream.read(_SIZE_BYTES))
    packed = stream.read(size)
    return packed if len(packed) == size else b""


def crash_or_hang(child: Child, seconds: int | None) -> str:
    """Stop a child that has ended, or that has been silent for `seconds`, and say which."""
    code = child.stop()
    if seconds is None:
        return f"crashed with exit code {code}"
    return f"hung for over {seconds} seconds (see `timeout`)"
