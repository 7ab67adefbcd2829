"""The rule `godot/duplicate-class`."""

from collections.abc import Iterator

from sdscan import Example, Fact, Project, Report, Rule, Script, own_name

from ._twins import twins

_GAME = {"project.godot": "", "bag.gd": "class_name Bag\n"}


class DuplicateClass(Rule):
    """No two scripts of a game have one `class_name`.

    Godot refuses one of them, and which one can change from one import to the next.
    """

    id = "godot/duplicate-class"
    fix = "Rename or delete one of them."
    languages = frozenset({"gdscript"})
    uses_types = False
    passing = (Example(_GAME | {"old/.gdignore": "", "old/bag.gd": "class_name Bag\n"}),)
    failing = (Example(_GAME | {"old_bag.gd": "class_name Bag  # <-\n"}, reported=("bag.gd:1",)),)

    def collect(self, source: Script) -> Iterator[Fact]:
        for node in source.root.statements["class_name"] if source.document else ():
            if name := node.child_by_field_name("name"):
                yield Fact(source.place(name), source.text(name))

    def check_project(self, project: Project) -> Iterator[Report]:
        named = project.godot.class_names(project.files_in("gdscript"))
        for path, name, other in twins(project, named):
            for fact in project.facts(self, Fact, [path]):
                yield Report(fact.at, f"{other} also has the class name `{name}`", own_name(name))
