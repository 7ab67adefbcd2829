"""Lists the files on disk, through git where there is a repository."""

from __future__ import annotations

import os
import re
from subprocess import Popen

from sdscan.errors import ScanError
from sdscan.files.git import LINK_MODE, SUBMODULE_MODE, Git, is_installed, is_top_level, top_level
from sdscan.files.listing import ABSENT_SUBMODULE, LINKED, SPARSE

_TOOL_FOLDERS = (".git", ".godot", ".sdscan_cache", ".import", "__pycache__", "node_modules")
_PLAIN_ROW = "H 100"


class WorkTreeLister:
    """Starts git at once and reads its answers late, so that it works while Python loads."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._use_git = is_installed()
        self._asked: list[tuple[str, Git, Popen[bytes]]] = []
        self.files: dict[str, None] = {}
        self.untracked: set[str] = set()
        self.gaps: dict[str, str] = {}
        self._is_repository = self._use_git and top_level(root) is not None
        if self._is_repository:
            self._ask_git("")

    def complete(self) -> None:
        if not self._is_repository:
            self._walk()
        for prefix, git, process in self._asked:
            self._take(prefix, "\0" + os.fsdecode(git.finish(process)))

    def abandon(self) -> None:
        for _, _, process in self._asked:
            if process.returncode is None:
                process.kill()
                process.communicate()

    def _ask_git(self, prefix: str) -> None:
        git = Git(os.path.join(self._root, prefix), nested=bool(prefix))
        wanted = ("--stage", "--deleted", "--others", "--exclude-standard")
        self._asked.append((prefix, git, git.start("ls-files", "-zt", *wanted)))

    def _walk(self) -> None:
        folders = [""]
        for prefix in folders:
            folder = os.path.join(self._root, prefix)
            try:
                entries = list(os.scandir(folder))
            except OSError as error:
                raise ScanError(f"cannot list {folder}: {error.strerror}") from error
            if self._use_git and any(e.name == ".git" for e in entries) and is_top_level(folder):
                self._ask_git(prefix)
                continue
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    self._add_untracked(prefix + entry.name)
                elif entry.name not in _TOOL_FOLDERS:
                    folders.append(f"{prefix}{entry.name}/")

    def _take(self, prefix: str, rows: str) -> None:
        # Nearly all rows are plain tracked files, which are taken at once.
        paths = re.findall(rf"\0{_PLAIN_ROW}[^\t]*+\t([^\0]*+)", rows)
        self.files.update(dict.fromkeys(map(prefix.__add__, paths) if prefix else paths))
        for tag, row in re.findall(rf"\0(?!{_PLAIN_ROW})(.) ([^\0]++)", rows):
            if tag != "?":
                mode, path = row.partition(" ")[0], row.partition("\t")[2]
                self._add_tracked(tag, mode, prefix + path)
            elif not row.endswith("/"):
                self._add_untracked(prefix + row)
            elif not is_other_worktree(os.path.join(self._root, prefix, row), self._root):
                self._add_repository(prefix + row)

    def _add_tracked(self, tag: str, mode: str, path: str) -> None:
        if tag == "R":
            if is_deleted(os.path.join(self._root, path)):
                self.files.pop(path, None)
        elif mode == SUBMODULE_MODE:
            self._add_repository(f"{path}/")
        elif tag == "S" and not os.path.lexists(os.path.join(self._root, path)):
            self.gaps[path] = SPARSE
        else:
            self.files[path] = None
            if mode == LINK_MODE:
                self._note_link(path)

    def _add_untracked(self, path: str) -> None:
        self.files[path] = None
        self.untracked.add(path)
        self._note_link(path)

    def _note_link(self, path: str) -> None:
        if leads_to_outside_folder(self._root, path):
            self.gaps[f"{path}/"] = LINKED

    def _add_repository(self, prefix: str) -> None:
        if is_top_level(os.path.join(self._root, prefix)):
            self._ask_git(prefix)
        else:
            self.gaps[prefix] = ABSENT_SUBMODULE


def is_deleted(location: str) -> bool:
    """Git also calls a file deleted when its folder cannot be entered."""
    try:
        os.lstat(location)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def leads_to_outside_folder(root: str, path: str) -> bool:
    """A link to a folder of the project hides nothing: its files are listed where they are."""
    location = os.path.join(root, path)
    if not os.path.isdir(location):
        return False
    target, own = (os.path.join(os.path.realpath(each), "") for each in (location, root))
    return not target.startswith(own)


def is_other_worktree(folder: str, root: str) -> bool:
    """Whether `folder` is one more checkout of the repository that `root` is in."""
    if not os.path.isfile(os.path.join(folder, ".git")):
        return False
    homes = (Git(folder, nested=True).common_folder(), Git(root).common_folder())
    return os.path.samefile(*homes)
