"""The rule `renpy/missing-image`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, cast

from sdscan import Example, Project, Source, Span, with_suggestion

from .._placeless import Claims, Fault
from .._provided import Providing
from ._images import (
    ATTRIBUTE_HOOKS,
    NAME_HOOKS,
    PICTURES,
    Definitions,
    Name,
    defined_by,
    image_folders,
    named_by_files,
    shown_by,
)
from ._made import Made
from ._story import Story

if TYPE_CHECKING:
    from sdscan import Archive, RenPy

_ENGINES_OWN = ("black", "text", "vtext")
_UNSEEN = "shows an image whose file git would ignore, or that is not here; list it in `provided`"
_GAME = {"game/images/Mira happy beach.png": ""}


class MissingImage(Providing, Story[Name]):
    """Every image that is shown exists.

    The player sees a grey placeholder, or the game crashes. This checks `show`, `scene`, the layers
    of a layered image and `{image=name}` against `image` statements, the files in `images/` and in
    archives, layered images and calls of `renpy.image`. Attributes may come in any order, and may
    be left out.

    Code may make images as it runs. After `renpy.image("bg " + place, file)`, no name that begins
    with `bg` is reported. If code computes the whole name, an image is reported only if its tag
    stands in no string and in no picture's path.
    """

    id = "renpy/missing-image"
    fix = "Correct the name, or add the image. If it comes from elsewhere, list it in `provided`."
    languages = frozenset({"renpy", "archive"})

    keeps_places = True
    passing = (Example(_GAME | {"game/a.rpy": "label a:\n    show mira beach happy\n"}),)
    failing = (
        Example(
            _GAME | {"game/a.rpy": "label a:\n    show mira hapy  # <-\n    scene yard  # <-\n"},
            messages=("Did you mean `happy`?", "no image `yard`"),
        ),
    )

    def claims_of(self, script: RenPy) -> Iterator[tuple[Name, Span]]:
        return (each for each in shown_by(script) if each[0])

    def share(self, source: Source) -> Definitions:
        if source.language == "archive":
            return Definitions(files=cast("Archive", source).names)
        return defined_by(cast("RenPy", source))

    def judge_of(self, project: Project, game: str) -> Callable[[str, Name], Fault | None]:
        return _Images(self, project, game).fault


class _Images:
    def __init__(self, rule: MissingImage, project: Project, game: str) -> None:
        self._rule = rule
        self._project = project
        self._game = game
        archives = [path for path in project.files_in("archive") if path.startswith(game)]
        self._shares: list[Definitions] = rule.shares(project, game)
        self._shares += [
            each for found in project.shared(rule, archives).values() for each in found
        ]
        self._folders = image_folders(game, self._shares)
        self._files = [path for path in project.files_in("asset") if path.startswith(game)]
        self._files += [game + path for each in self._shares for path in each.files]
        self._by_tag: dict[str, list[Name]] = {}
        named = [name for name, _ in named_by_files(self._files, self._folders)]
        for name in (*named, *(name for each in self._shares for name in each.named)):
            self._by_tag.setdefault(name[0], []).append(name)

    def _is_lacking(self, name: Name) -> bool:
        tag, provided = name[0], self._rule.provided
        if any(set(name) <= set(each) for each in self._by_tag.get(tag, ())):
            return False
        if self._is_layered(name) or self._may_be_made(name) or tag in _ENGINES_OWN:
            return False
        return not (tag.startswith("_") or tag in provided or " ".join(name) in provided)

    def fault(self, path: str, name: Name) -> Fault | None:
        tag, written = name[0], " ".join(name)
        if name not in self._lacking:
            return None
        if self._is_unseen(name):
            self._project.pass_over([path], _UNSEEN, in_part=True)
            return None
        known = {word for each in self._by_tag.get(tag, ()) for word in each}
        odd = next((word for word in name if word not in known), "")
        near = (known or self._by_tag) if odd else ()
        return Fault(with_suggestion(f"there is no image `{written}`", odd, near), written)

    def _is_layered(self, name: Name) -> bool:
        """A group may take its attributes from the images whose names begin with the tag."""
        tag, *attributes = name
        if not (words := [word for each in self._shares for word in each.layered.get(tag, ())]):
            return False
        parts = [
            " ".join(n) for t, names in self._by_tag.items() if t.startswith(tag) for n in names
        ]
        is_free = "attribute_function" in words or "format_function" in words
        return is_free or all(
            each in words or any(each in part.removeprefix(tag) for part in parts)
            for each in attributes
        )

    def _may_be_made(self, name: Name) -> bool:
        tag, hooks = name[0], {hook for each in self._shares for hook in each.hooks}
        if any(tag in each.open_tags for each in self._shares) or " ".join(name) in self._made:
            return True
        is_known = tag in self._by_tag or any(tag in each.layered for each in self._shares)
        if is_known and hooks & ATTRIBUTE_HOOKS:
            return True
        if self._project.renpy.module_may_make(self._game, " ".join(name)):
            return True
        is_blank = self._made.has_blank or hooks & NAME_HOOKS
        return bool(is_blank) and tag.lower() in self._mentioned

    @cached_property
    def _made(self) -> Made:
        """A tag alone shows an image that has more words."""
        patterns = [pattern for each in self._shares for pattern in each.made]
        return Made([*patterns, *(each.partition(" ")[0] for each in patterns if each[:1] != "*")])

    @cached_property
    def _mentioned(self) -> set[str]:
        text = " ".join([*self._files, *(word for each in self._shares for word in each.quoted)])
        return {*re.findall(r"[^\W_]+", text.lower()), *re.findall(r"[-\w]+", text.lower())}

    @cached_property
    def _lacking(self) -> set[Name]:
        collected, game_of = self._project.facts(self._rule, Claims), self._project.renpy.game_of
        shown = {n for path, names, _ in collected if game_of(path) == self._game for n in names}
        return set(filter(self._is_lacking, shown))

    def _likely_files(self, name: Name) -> list[str]:
        return [f"{self._game}images/{' '.join(name)}{each}" for each in (".jpg", ".png")]

    @cached_property
    def _unseen(self) -> set[str]:
        """Git is asked once for all of them."""
        return self._project.unseen(p for name in self._lacking for p in self._likely_files(name))

    def _is_unseen(self, name: Name) -> bool:
        return not self._unseen.isdisjoint(self._likely_files(name)) or any(
            each[0] == name[0] and set(name) <= set(each) for each in self._ignored
        )

    @cached_property
    def _ignored(self) -> list[Name]:
        on_disk = self._project.with_ignored(f"{self._game}images/", PICTURES)
        return [name for name, _ in named_by_files(on_disk, self._folders)]
