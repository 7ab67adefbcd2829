"""Keeps a rule that sees nothing from passing."""

from __future__ import annotations

from collections.abc import Collection

from sdscan.config.selection import Recipe
from sdscan.config.traits import Traits
from sdscan.errors import ScanError, suggest
from sdscan.patterns import Paths


def nothing_to_scan(root: str) -> ScanError:
    return ScanError(
        f"there is no file to scan in {root}, or no script or scene. Check the working directory, "
        "`exclude`, what git ignores and, for --tracked or --staged, what is added."
    )


def check_coverage(rule: Traits, recipe: Recipe, *, covers_a_file: bool) -> None:
    if recipe.named and not covers_a_file:
        kinds = ", ".join(sorted(rule.languages))
        raise ScanError(f"{recipe.where} covers no file (it reads these kinds: {kinds})")


def check_patterns(rule: Traits, recipe: Recipe, listed: Collection[str], exclude: Paths) -> None:
    for name, patterns in rule.must_match:
        # Code may depend on an excluded folder, but no rule can check one.
        among = exclude.without(list(listed)) if name == "paths" else listed
        for pattern in Paths(patterns).unmatched(among):
            raise ScanError(
                f"`{pattern}` in `{name}` of {recipe.where} matches no file that is "
                f"scanned.{_nearest_path(pattern, among)}"
            )


def _nearest_path(pattern: str, files: Collection[str]) -> str:
    name = _last_name(pattern)
    folders = sorted({path.rpartition("/")[0] + "/" for path in files})
    same_name = next((path for path in (*folders, *files) if _last_name(path) == name), None)
    return f" Did you mean `{same_name}`?" if same_name else suggest(pattern, folders)


def _last_name(path: str) -> str:
    return path.strip("/").rpartition("/")[2].casefold()
