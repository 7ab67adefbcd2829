"""Asks git what a set of `.gitignore` files ignores, although they are not the ones on disk."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from tempfile import TemporaryDirectory

from sdscan.files.atomic import write_atomically
from sdscan.files.git import Git, prefix_in_repository, split_paths
from sdscan.model.paths import folders_of


def ignored_by(
    root: str, folders: Iterable[str], paths: Sequence[str], read: Callable[[str], bytes]
) -> set[str]:
    """Lays the files of `folders`, and those above `root`, out in an empty repository."""
    prefix = prefix_in_repository(root)
    above = ["../" * levels for levels, _ in enumerate(folders_of(prefix), 1)]
    with TemporaryDirectory() as scratch:
        for folder in (*above, *folders):
            if patterns := read(f"{folder}.gitignore"):
                target = os.path.normpath(os.path.join(scratch, prefix, folder, ".gitignore"))
                if target.startswith(scratch + os.sep):
                    write_atomically(target, patterns, durable=False)
        git = Git(scratch, nested=True)
        git.run("init", "--quiet", "--template=")
        asked = {f"./{prefix}{path}": path for path in paths}
        given = os.fsencode("\0".join(asked) + "\0")
        check = ("-c", f"core.excludesFile={scratch}/none", "check-ignore", "-z", "--stdin")
        answer = git.run(*check, given=given, allow=1)
    return {asked[name] for name in split_paths(answer) if name in asked}
