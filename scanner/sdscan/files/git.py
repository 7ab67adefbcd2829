"""Asks git."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from sdscan.errors import ScanError, Unknowable

LINK_MODE, SUBMODULE_MODE = "120000", "160000"

# A hook inherits these. They would aim git at the wrong place, or change what a path means.
_HOOK_VARIABLES = (
    "GIT_DIR", "GIT_WORK_TREE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
)  # fmt: skip

_PIPE_BYTES = 1 << 20  # so that git can finish a listing before anyone reads it
_CHUNK_BYTES = 1 << 20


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
    return f"{inside}/" if inside else ""


def same_folder_in_other_worktrees(folder: str) -> list[str]:
    if not ((top := top_level(folder)) and is_installed()):
        return []
    if os.path.isdir(f"{top}/.git") and not os.path.isdir(f"{top}/.git/worktrees"):
        return []  # starting git would take longer
    try:
        listed = os.fsdecode(Git(folder).run("worktree", "list", "--porcelain"))
    except ScanError:
        return []
    prefix, tops = prefix_in_repository(folder), re.findall(r"(?m)^worktree (.*)", listed)
    folders = (os.path.realpath(os.path.join(each, prefix)) for each in tops)
    return [same for same in folders if same != folder]


class Git:
    """Runs git in one folder of a repository. Paths in and out are relative to that folder."""

    def __init__(self, folder: str, *, nested: bool = False, index: str = "") -> None:
        self.folder = folder
        dropped = (*_HOOK_VARIABLES, "GIT_INDEX_FILE") if nested else _HOOK_VARIABLES
        self._environment = {k: v for k, v in os.environ.items() if k not in dropped}
        self._environment["LC_ALL"] = "C"
        if index:
            self._environment["GIT_INDEX_FILE"] = index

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
        """A file as it is in a revision, in the index (empty), or in a stage such as `:1`."""
        answer = self.run("cat-file", "--batch", given=os.fsencode(f"{revision}:./{path}\n"))
        header, _, content = answer.partition(b"\n")
        return content.removesuffix(b"\n") if re.fullmatch(rb"\w+ blob \d+", header) else None

    def line(self, *arguments: str) -> str:
        """A one-line answer. It is empty if git says no."""
        return os.fsdecode(self.run(*arguments, allow=1)).rstrip("\r\n")

    def commit_named(self, revision: str) -> str:
        """The commit's full name, or nothing if git does not have it."""
        quietly = ("--verify", "--quiet", "--end-of-options")
        return self.line("rev-parse", *quietly, f"{revision}^{{commit}}")

    def own_path(self, name: str) -> str:
        """Where this worktree keeps a file of git's, such as `index`."""
        return os.path.normpath(
            os.path.join(self.folder, self.line("rev-parse", "--git-path", name))
        )

    def common_folder(self) -> str:
        """The git folder that all worktrees of this repository share."""
        return os.path.join(self.folder, self.line("rev-parse", "--git-common-dir"))


class BlobReader:
    """Keeps one `git cat-file` for each process of ours and each repository."""

    def __init__(self) -> None:
        self._running: dict[tuple[int, str], subprocess.Popen[bytes]] = {}

    def __reduce__(self) -> tuple[type[BlobReader], tuple[()]]:
        return BlobReader, ()

    def read(self, root: str, submodule: str, blob: str, wanted: slice) -> bytes:
        key = (os.getpid(), submodule)
        if key not in self._running:
            git = Git(os.path.join(root, submodule), nested=bool(submodule))
            self._running[key] = git.start("cat-file", "--batch")
        questions, answers = self._running[key].stdin, self._running[key].stdout
        assert questions and answers
        questions.write(f"{blob}\n".encode())
        questions.flush()
        if not (header := re.fullmatch(rb"\w+ blob (\d+)\n", answers.readline())):
            raise Unknowable("git does not have its content")
        size = int(header[1])
        start, stop, _ = wanted.indices(size)
        _skip(answers, start)
        content = answers.read(stop - start)
        _skip(answers, size - stop + len(b"\n"))
        return content

    def close(self) -> None:
        for (owner, _), process in self._running.items():
            if owner == os.getpid():
                process.kill()  # a forked worker may hold its input open
                process.communicate()
        self._running.clear()


def _skip(stream: IO[bytes], count: int) -> None:
    while count and (skipped := stream.read(min(count, _CHUNK_BYTES))):
        count -= len(skipped)


def split_paths(output: bytes) -> list[str]:
    return [path for path in os.fsdecode(output).split("\0") if path]
