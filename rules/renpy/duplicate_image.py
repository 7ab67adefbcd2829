"""The rule `renpy/duplicate-image`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Example, Project, Span

from .._placeless import Claims, Fault
from ._duplicate import is_sure
from ._images import Name, named_by_files, shown_by
from ._story import Story

if TYPE_CHECKING:
    from sdscan import RenPy


class Naming(NamedTuple):
    name: Name
    picture: str  # empty where the image is only shown


class DuplicateImage(Story[Naming]):
    """One image name stands for one picture.

    Of two `image` statements the later silently wins. Of two files with one name anywhere
    below `images/`, the first does; these are reported where the name is shown. A statement
    that replaces a file, one that has an `init` priority, and two that are alike are fine.
    """

    id = "renpy/duplicate-image"
    fix = "Rename or remove one of them."
    judges_alone = frozenset()

    passing = ('image boy = "a.png"\nimage boy = "a.png"\nimage boy sad = "b.png"\n',)
    failing = (
        'image boy = "a.png"  # <-\nimage boy = "b.png"  # <-\n',
        Example(
            {
                "game/a.rpy": "label a:\n    show boy  # <-\n",
                "game/images/old/boy.png": "",
                "game/images/boy.jpg": "",
            }
        ),
    )

    def claims_of(self, script: RenPy) -> Iterator[tuple[Naming, Span]]:
        for line in script.statements_of("image") if not script.path.endswith(".rpym") else ():
            if line.context == "script" and line.name:
                has_priority = any(
                    re.match(rb"init\s*[-+]?\d", script.code[each.start_byte : each.end_byte])
                    for each in filter(None, (line, line.parent))
                )
                picture = script.compact(Span(line.at.end_byte, line.block_end)).replace("'", '"')
                is_plain = is_sure(script, line) and not has_priority
                yield Naming(tuple(line.name.split()), picture if is_plain else "?"), line.at
        yield from ((Naming(name, ""), at) for name, at in shown_by(script))

    def judge_of(self, project: Project, game: str) -> Callable[[str, Naming], Fault | None]:
        stated: dict[Name, dict[str, str]] = {}
        for path, claims, _ in project.facts(self, Claims, project.renpy.scripts[game]):
            for name, picture in (each for each in claims if each.picture):
                stated.setdefault(name, {}).setdefault(picture, path)
        files: dict[Name, list[str]] = {}
        pictures = (path for path in sorted(project.files_in("asset")) if "@" not in path)
        for name, path in named_by_files(pictures, (f"{game.lower()}images/",)):
            files.setdefault(name, []).append(path)

        def fault(_path: str, naming: Naming) -> Fault | None:
            name, written = naming.name, " ".join(naming.name)
            others = [
                p for each, p in stated.get(name, {}).items() if each not in (naming.picture, "?")
            ]
            if naming.picture not in ("", "?") and others:
                return Fault(f"{others[0]} gives `image {written}` another picture", written)
            if name not in stated and len(twins := files.get(name, [])) > 1:
                return Fault(f"`{written}` is both {twins[0]} and {twins[1]}", written)
            return None

        return fault
