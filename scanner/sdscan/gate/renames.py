"""Which files are the same files as at the base, under whatever name."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from contextlib import suppress

from sdscan.files.git import Git, split_paths
from sdscan.files.protocol import FileSystem
from sdscan.patterns import normalize_path
from sdscan.tuples import NamedTuple

# A small script whose class is renamed with it falls below git's usual half.
_LIKENESS = "--find-renames=30%"


class Renames(NamedTuple):
    before: Collection[str]
    now: Collection[str]
    new_names: Mapping[str, str]  # by the old one
    old_names: Mapping[str, str]

    def origin(self, path: str) -> str:
        return self.old_names.get(path, path)

    def successor(self, path: str) -> str:
        return self.new_names.get(path, path)


def renames_between(base: FileSystem, commit: str, files: FileSystem) -> Renames:
    before, now = base.listing.paths, files.listing.paths
    gone, arrived = set(before).difference(now), set(now).difference(before)
    pairs = _ask_git(files, commit, arrived) if gone and arrived else {}
    new_names = {old: new for old, new in pairs.items() if old in gone and new in arrived}
    return Renames(before, now, new_names, {new: old for old, new in new_names.items()})


def _ask_git(files: FileSystem, commit: str, arrived: set[str]) -> dict[str, str]:
    """Git pairs only files that it has heard of, so it is told of the rest in a spare index."""
    from shutil import copy2
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        index = os.path.join(folder, "index")
        with suppress(FileNotFoundError):
            copy2(Git(files.root).own_path("index"), index)
        git = Git(files.root, index=index)
        if files.is_work_tree:
            others = split_paths(git.run("ls-files", "-z", "--others", "--exclude-standard"))
            if new := [f":(literal){path}" for path in others if normalize_path(path) in arrived]:
                add = ("add", "-N", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul")
                git.run(*add, given=os.fsencode("\0".join(new)))
        listed = ("-z", "--relative", "--name-status", "--diff-filter=R", _LIKENESS, "-l0")
        staged = () if files.is_work_tree else ("--cached",)
        fields = list(
            map(normalize_path, split_paths(git.run("diff", *listed, *staged, commit, "--")))
        )
    return dict(zip(fields[1::3], fields[2::3], strict=True))
