"""Asks git."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress

from sdscan.errors import ScanError

# A hook inherits these, and they would aim git at the wrong place from any other folder.
_LOCATION_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_PREFIX", "GIT_COMMON_DIR")

_PIPE_BYTES = 1 << 20  # so that git can finish a listing before anyone reads it


def upwards(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def is_top_level(folder: str) -> bool:
    marker = os.path.join(folder, ".git")
    return os.path.isfile(marker) or os.path.isfile(os.path.join(marker, "HEAD"))


def is_installed() -> bool:
    name = "git.exe" if os.name == "nt" else "git"
    return any(os.path.isfile(os.path.join(folder, name)) for folder in os.get_exec_path())


def top_level(folder: str) -> str | None:
    return next(filter(is_top_level, upwards(folder)), None)


def prefix_in_repository(folder: str) -> str:
    """What git would put before a path relative to `folder`."""
    inside = folder[len(top_level(folder) or folder) :].replace(os.sep, "/").strip("/")
    return inside and f"{inside}/"


class Git:
    """Runs git in one folder of a repository. Paths in and out are relative to that folder."""

    def __init__(self, folder: str, *, nested: bool = False) -> None:
        self.folder = folder
        dropped = (*_LOCATION_VARIABLES, "GIT_INDEX_FILE") if nested else _LOCATION_VARIABLES
        self._environment = {k: v for k, v in os.environ.items() if k not in dropped}
        self._environment["LC_ALL"] = "C"

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                ["git", *arguments],
                cwd=self.folder,
                env=self._environment,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
            )
        except OSError as error:
            raise ScanError(f"cannot run git in {self.folder}: {error.strerror}") from error
        if sys.platform == "linux" and process.stdout:
            import fcntl

            with suppress(OSError):  # a user may have only so much pipe
                fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return process

    def run(self, *arguments: str, given: bytes = b"", allow: int = 0) -> bytes:
        return self.finish(self.start(*arguments), given, allow)

    def finish(self, process: subprocess.Popen[bytes], given: bytes = b"", allow: int = 0) -> bytes:
        output, errors = process.communicate(given)
        # Git only warns of a folder that it may not list, and leaves its files out.
        if process.returncode not in (0, allow) or b"could not open directory" in errors:
            raise ScanError(
                f"git failed in {self.folder}: {errors.decode(errors='replace').strip()}"
            )
        return output

    def show(self, revision: str, path: str) -> bytes | None:
        """A file as it is in a revision, or in a stage of the index such as `:1`."""
        answer = self.run("cat-file", "--batch", given=os.fsencode(f"{revision}:./{path}\n"))
        header, _, content = answer.partition(b"\n")
        return content[:-1] if header.split()[-2:-1] == [b"blob"] else None


def split_paths(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
