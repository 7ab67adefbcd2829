"""Keeps a ban from going blind when the class or the member that it names is renamed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sdscan import ClassId, NodeId, Project, ScanError, engine_classes, is_engine_class, suggest

_ADVICE = " Correct the name, or list it in `may-be-absent`."
_CLASS_NAME = r"[A-Z]\w*[a-z]\w*|[A-Z]{1,4}"  # longer capitals are the engine's constants
_CONSTANTS = ("PI", "TAU", "INF", "NAN", "OK", "True", "False", "None")


def verify_names(project: Project, names: Iterable[str], games: set[str | None]) -> None:
    for name in names:
        word, _, rest = name.partition(".")
        if is_engine_class(word) or word in _CONSTANTS or "*" in word or word[:1].islower():
            continue
        if classes := list(_classes_named(project, word, games)):
            _verify_member(project, classes, word, re.split(r"[.(\[]", rest)[0])
        elif re.fullmatch(_CLASS_NAME, word) and word not in (known := _all_words(project, games)):
            raise ScanError(f"there is no class `{word}`.{suggest(word, known)}{_ADVICE}")


def _classes_named(project: Project, word: str, games: set[str | None]) -> Iterator[ClassId | None]:
    """`None` stands for an autoload whose script is not known."""
    godot = project.godot
    for game in games:
        if path := godot.global_class(game, word):
            yield ClassId(path)
        elif link := godot.autoloads(game).get(word):
            path = godot.locate(f"{game}project.godot", link) or ""
            root = project.scenes.node(NodeId(path, ".")) if path.endswith(".tscn") else None
            yield ClassId(path) if path.endswith(".gd") else root.script if root else None


def _verify_member(project: Project, classes: list[ClassId | None], word: str, member: str) -> None:
    if member in ("", "new") or "*" in member or None in classes:
        return
    types = [project.class_type(each) for each in classes if each]
    if all(project.has_member(each, member) is False for each in types):
        owners = project.lineage(types[0]).own
        declared = project.classes_in(owner.file for owner in owners)
        members = [name for owner in owners for name in declared.get(owner, ())]
        raise ScanError(f"`{word}` has no member `{member}`.{suggest(member, members)}{_ADVICE}")


def _all_words(project: Project, games: set[str | None]) -> set[str]:
    """Every name that any script declares or uses, as that of an extension's class."""
    scripts = project.files_in("gdscript", "python", "renpy")
    words = {word for link in project.graph.links(scripts) for word in link.name.split(".")}
    words |= {name for members in project.classes_in(scripts).values() for name in members}
    for game in games:
        words |= {*project.godot.global_classes(game), *project.godot.autoloads(game)}
    return words | set(engine_classes())
