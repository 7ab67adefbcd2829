"""Finds the commit that the work is compared with."""

from __future__ import annotations

import re
from contextlib import closing, suppress

from sdscan.config.location import FILE_NAME, PYPROJECT, Location, configures_us
from sdscan.config.settings import Config, load_config
from sdscan.errors import ScanError
from sdscan.files.git import Git, top_level
from sdscan.files.objects import Revision
from sdscan.model.review import Base

_USUAL_NAMES = ("main", "master", "origin/main", "origin/master")


def find_base(root: str, given: str | None, config: Config) -> Base:
    if not top_level(root):
        raise ScanError(
            f"{root} is not in a git repository, so there is nothing to compare with. "
            "Run `git init` and commit, or use `sdscan check`."
        )
    git = Git(root)
    if given is not None:
        return _fork_from(git, given)
    if config.settings.base:
        return _configured(git, config)
    if not (usual := _usual_name(git)):
        raise ScanError(
            "there is no commit on `main` or `master` to compare with. Commit or fetch one, "
            f"pass `--base BRANCH`, or set `base` in {FILE_NAME}."
        )
    return _fork_from(git, usual)


def config_at(files: Revision, present_name: str | None) -> Config:
    """It may have been in another file than it is now."""
    names = filter(files.has, filter(None, (present_name, FILE_NAME, PYPROJECT)))
    name = next((each for each in names if each != PYPROJECT or configures_us(files)), None)
    return load_config(Location(files.root, name), files)


def _usual_name(git: Git) -> str | None:
    return next(filter(git.commit_named, _USUAL_NAMES), None)


def _configured(git: Git, config: Config) -> Base:
    """The setting is part of the work that is judged, so it may not name that very work."""
    name = config.settings.base
    base = _fork_from(git, name)
    reference = git.line("rev-parse", "--symbolic-full-name", "--verify", "--end-of-options", name)
    if not reference or name in ("HEAD", "@"):
        raise ScanError(f"`base` in {config.file} must name a branch, not `{name}`")
    own = git.line("symbolic-ref", "--quiet", "--short", "HEAD")
    if re.sub(r"^refs/(?:heads|remotes/[^/]+)/", "", reference) != own:
        return base
    if not (usual_name := _usual_name(git)):
        return base
    with suppress(ScanError), closing(Revision(git.folder, usual_name)) as files:
        theirs = config_at(files, config.file)
        if theirs.file and theirs.settings.base != name:
            return _fork_from(git, theirs.settings.base or usual_name)
    return base


def _fork_from(git: Git, name: str) -> Base:
    if not (commit := git.commit_named(name)):
        raise ScanError(
            f"git knows no commit `{name}`. Fetch it, or name another branch to compare with."
        )
    if not git.commit_named("HEAD"):
        raise ScanError("this branch has no commit yet. Commit first, or use `sdscan check`.")
    # While a merge is under way, the work already holds what is being merged in.
    heads = filter(None, ("HEAD", git.commit_named("MERGE_HEAD")))
    if fork := git.line("merge-base", commit, *heads):
        return Base(name, fork)
    if git.line("rev-parse", "--is-shallow-repository") == "true":
        raise ScanError(
            f"this clone is too shallow to show where the branch left `{name}`. "
            "Run `git fetch --unshallow`; in GitHub Actions, set `fetch-depth: 0`."
        )
    raise ScanError(f"this branch shares no history with `{name}`. Name another with `--base`.")
