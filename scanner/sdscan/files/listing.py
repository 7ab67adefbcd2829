"""Which files a project has."""

from __future__ import annotations

import os
import re
from subprocess import Popen

from sdscan.errors import ScanError
from sdscan.files.git import Git, is_top_level, split_paths, top_level

_NEVER_SCANNED = (".git", ".godot", ".sdscan_cache")
_TOOL_FOLDERS = (*_NEVER_SCANNED, ".import", "__pycache__", "node_modules")
_GENERATED = re.compile(r"(?:^|/)(?:\.godot|\.sdscan_cache)/|^((?:.*/)?game/)(?:cache|saves)/")
_SYMLINK, _SUBMODULE = "120000", "160000"


class Listing:
    """Starts git at once and reads its answers late, so that it works while Python loads."""

    def __init__(
        self, root: str, *, untracked: bool, staged: bool = False, use_git: bool = True
    ) -> None:
        self._root = root
        self._untracked = untracked
        self._staged = staged
        self._asked: list[tuple[str, Git, list[Popen[bytes]]]] = []
        self.files: dict[str, str] = {}  # each path's row in the index, if it has one
        self.elsewhere: list[str] = []  # paths that exist, but whose content is not here
        if use_git and top_level(root):
            self._ask_git("")
        else:
            self._walk("")

    def _ask_git(self, prefix: str) -> None:
        git = Git(os.path.join(self._root, prefix), nested=bool(prefix))
        questions = [["--stage"]]
        if not self._staged:
            questions.append(["--deleted", *["--others", "--exclude-standard"] * self._untracked])
        self._asked.append((prefix, git, [git.start("ls-files", "-zt", *q) for q in questions]))

    def _walk(self, top: str) -> None:
        folders = [top]
        for prefix in folders:
            folder = os.path.join(self._root, prefix)
            try:
                entries = list(os.scandir(folder))
            except OSError as error:
                raise ScanError(f"cannot list {folder}: {error.strerror}") from error
            if prefix and any(entry.name == ".git" for entry in entries) and is_top_level(folder):
                self._ask_git(prefix)
                continue
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    self.files[prefix + entry.name] = ""
                elif entry.name not in _TOOL_FOLDERS:
                    folders.append(f"{prefix}{entry.name}/")

    def complete(self) -> None:
        for prefix, git, processes in self._asked:
            for process in processes:
                self._take(prefix, split_paths(git.finish(process)))
        self._asked = []
        self._drop_generated()

    def abandon(self) -> None:
        for _, _, processes in self._asked:
            for process in processes:
                if process.returncode is None:
                    process.kill()
                    process.communicate()

    def _take(self, prefix: str, rows: list[str]) -> None:
        files = self.files
        for row in rows:
            tag = row[0]
            if tag == "R":
                files.pop(prefix + row[2:], None)
            elif tag == "?" and row[-1] == "/":
                self._add_repository(prefix + row[2:])
            elif tag == "?":
                files[prefix + row[2:]] = ""
            else:
                details, _, path = row.partition("\t")
                if details.startswith(_SUBMODULE, 2):
                    self._add_repository(f"{prefix}{path}/")
                elif tag == "S" and not (self._staged or self._on_disk(prefix + path)):
                    self.elsewhere.append(prefix + path)  # outside a sparse checkout
                else:
                    files[prefix + path] = f"{details[2:]} {prefix}"

    def _on_disk(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self._root, path))

    def _add_repository(self, prefix: str) -> None:
        if is_top_level(os.path.join(self._root, prefix)):
            self._ask_git(prefix)
        else:
            self.elsewhere.append(prefix)  # a submodule that is not checked out

    def _drop_generated(self) -> None:
        names = "\n".join(self.files)
        if not any(word in names for word in (*_NEVER_SCANNED[1:], "/cache/", "/saves/", "pyvenv")):
            return
        dropped = {
            path[: -len("pyvenv.cfg")] for path in self.files if path.endswith("/pyvenv.cfg")
        }
        for found in filter(None, map(_GENERATED.search, self.files)):
            # `game/cache/` is Ren'Py's only in a Ren'Py game.
            folder = found.string[: found.end()]
            if folder not in dropped and (
                not found[1] or re.search(rf"(?m)^{re.escape(found[1])}.*\.rpy$", names)
            ):
                dropped.add(folder)
        prefixes = tuple(dropped)
        self.files = {
            path: row for path, row in self.files.items() if not path.startswith(prefixes)
        }


def is_symlink(row: str) -> bool:
    return row.startswith(_SYMLINK)
