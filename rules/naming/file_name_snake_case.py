"""The rule `naming/file-name-snake-case`."""

import re
from collections.abc import Iterator

from sdscan import Example, Report, Script, name_of

from ._cases import SNAKE, GodotStyle


class FileNameSnakeCase(GodotStyle):
    """Script files are named in snake_case.

    Letter case is ignored on Windows and macOS, but not in an exported game.
    """

    id = "naming/file-name-snake-case"
    fix = "Rename the file in Godot's editor, which also changes the paths to it."
    passing = (Example({"main_menu.gd": "", "主菜单.gd": ""}),)
    failing = (Example({"MainMenu.gd": ""}, reported=("MainMenu.gd",)),)

    def check(self, source: Script) -> Iterator[Report]:
        stem = name_of(source.path).removesuffix(".gd")
        if source.document and not (SNAKE.fits(stem) and re.fullmatch(r"\w+", stem)):
            yield Report(
                None, f"this file is not in snake_case, as `{SNAKE.applied_to(stem)}.gd` is"
            )
