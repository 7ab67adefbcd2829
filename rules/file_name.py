"""The rule `file-name`."""

from collections.abc import Iterator

from sdscan import Example, Pattern, Place, Project, Report, Rule, option

_OPTIONS = {"pattern": r"[a-z0-9_]+\.gd"}


class FileName(Rule):
    """Files are named by the project's convention.

    Tools that find files by name, such as a test runner, pass over one that is named otherwise.
    The pattern must match the whole name, without its folder. Godot's `.uid` and `.import` files,
    and names that start with a dot, are left out.
    """

    id = "file-name"
    fix = "Rename the file."
    languages = frozenset()
    opt_in = True
    pattern = option(Pattern(), "A regular expression for the whole file name.", required=True)

    passing = (Example({"board_test.gd": "", "board_test.gd.uid": "uid://b"}, _OPTIONS),)
    failing = (Example({"BoardTest.gd": ""}, _OPTIONS, reported=("BoardTest.gd",)),)

    def check_project(self, project: Project) -> Iterator[Report]:
        for path in project.checked_by(self):
            name = path.rpartition("/")[2]
            is_made_by_a_tool = name.startswith(".") or name.endswith((".uid", ".import"))
            if not is_made_by_a_tool and not self.pattern.fullmatch(name):
                yield Report(Place(path), f"`{name}` does not match `{self.pattern.text}`", name)
