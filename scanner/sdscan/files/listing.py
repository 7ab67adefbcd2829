"""Which files a project has."""

from __future__ import annotations

import os
import re
from subprocess import Popen

from sdscan.errors import ScanError
from sdscan.files.git import Git, is_top_level, top_level

_TOOL_FOLDERS = (".git", ".godot", ".sdscan_cache", ".import", "__pycache__", "node_modules")
# Each starts with plain text, which is searched for many times faster than a choice is.
_GENERATED = (
    r"/(\.(?:godot|sdscan_cache)/)",
    r"/(game/(?:cache|saves)/)",
    r"/pyvenv\.cfg()(?=\0)",
)
_PLAIN_ROW = "H 1[02]0"
_SYMLINK, _SUBMODULE = "120000", "160000"


class Listing:
    """Starts git at once and reads its answers late, so that it works while Python loads."""

    def __init__(
        self, root: str, *, untracked: bool, staged: bool = False, use_git: bool = True
    ) -> None:
        self._root = root
        self._untracked = untracked
        self._staged = staged
        self._use_git = use_git
        self._asked: list[tuple[str, Git, Popen[bytes]]] = []
        self.files: dict[str, str] = {}  # for the index: mode, blob, stage and repository
        self.elsewhere: list[str] = []  # paths that exist, but whose content is not here
        if use_git and top_level(root):
            self._ask_git("")
        else:
            self._walk("")

    def _ask_git(self, prefix: str) -> None:
        git = Git(os.path.join(self._root, prefix), nested=bool(prefix))
        wanted = [] if self._staged else ["--deleted"]
        wanted += ["--others", "--exclude-standard"] if self._untracked else []
        self._asked.append((prefix, git, git.start("ls-files", "-zt", "--stage", *wanted)))

    def _walk(self, top: str) -> None:
        folders = [top]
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
                    self.files[prefix + entry.name] = ""
                elif entry.name not in _TOOL_FOLDERS:
                    folders.append(f"{prefix}{entry.name}/")

    def complete(self) -> None:
        for prefix, git, process in self._asked:
            self._take(prefix, os.fsdecode(git.finish(process)))
        self._asked = []
        self._drop_generated()

    def abandon(self) -> None:
        for _, _, process in self._asked:
            if process.returncode is None:
                process.kill()
                process.communicate()

    def _take(self, prefix: str, output: str) -> None:
        files, rows = self.files, "\0" + output
        if not self._staged:
            # Nearly all rows are plain tracked files, which are taken at once.
            paths = re.findall(rf"\0{_PLAIN_ROW}[^\t]*+\t([^\0]*+)", rows)
            files.update(dict.fromkeys(map(prefix.__add__, paths) if prefix else paths, ""))
        for row in re.findall(
            r"\0([^\0]++)" if self._staged else rf"\0(?!{_PLAIN_ROW})([^\0]++)", rows
        ):
            tag = row[0]
            if tag == "R":
                files.pop(prefix + row.partition("\t")[2], None)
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
        names = "\0/" + "\0/".join(self.files) + "\0"
        dropped = set()
        for found in (found for pattern in _GENERATED for found in re.finditer(pattern, names)):
            above = names[names.rfind("\0", 0, found.start()) + 2 : found.start() + 1]
            folder = above + found[1]
            # `game/cache/` is Ren'Py's only in a Ren'Py game.
            if folder not in dropped and (
                not found[1].startswith("game/")
                or re.search(rf"\0/{re.escape(above)}game/[^\0]*\.rpy\0", names)
            ):
                dropped.add(folder)
        if prefixes := tuple(filter(None, dropped)):
            self.files = {p: row for p, row in self.files.items() if not p.startswith(prefixes)}


def is_symlink(row: str) -> bool:
    return row.startswith(_SYMLINK)
