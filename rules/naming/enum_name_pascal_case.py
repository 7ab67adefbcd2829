"""The rule `naming/enum-name-pascal-case`."""

from collections.abc import Iterator

from sdscan import Script, Spanned

from ._cases import PASCAL, CaseRule, member_names


class EnumNamePascalCase(CaseRule):
    """Enums are named in PascalCase.

    An enum is a type, so one in capitals reads as a constant. A short acronym is fine.
    """

    id = "naming/enum-name-pascal-case"
    noun, case = "enum", PASCAL
    passing = ("enum Element { FIRE }\nenum AI { OFF }\n",)
    failing = ("enum element { FIRE }  # <-\nenum STATES { OFF }  # <-\n",)

    def names(self, source: Script) -> Iterator[Spanned | None]:
        return member_names(source, "enum")
