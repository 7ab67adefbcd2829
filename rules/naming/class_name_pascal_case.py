"""The rule `naming/class-name-pascal-case`."""

from collections.abc import Iterator

from sdscan import Script, Spanned

from ._cases import PASCAL, CaseRule, member_names


class ClassNamePascalCase(CaseRule):
    """Classes are named in PascalCase.

    This holds for inner classes too. An acronym such as `HUD` is PascalCase.
    """

    id = "naming/class-name-pascal-case"
    noun, case = "class", PASCAL
    passing = ("class_name HUD\nclass _Row:\n\tpass\n",)
    failing = ("class_name main_menu  # <-\nclass row:  # <-\n\tpass\n",)

    def names(self, source: Script) -> Iterator[Spanned | None]:
        yield from member_names(source, "class_name")
        yield from (owner.at for owner in source.classes if owner.parent)
