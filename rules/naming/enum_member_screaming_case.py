"""The rule `naming/enum-member-screaming-case`."""

from collections.abc import Iterator

from sdscan import Script, Spanned

from ._cases import SCREAMING, CaseRule


class EnumMemberScreamingCase(CaseRule):
    """The members of enums are named in SCREAMING_SNAKE_CASE.

    They are constants.
    """

    id = "naming/enum-member-screaming-case"
    noun, case = "enum member", SCREAMING
    passing = ("enum { FIRE, ICE_2 = 4 }\n",)
    failing = ("enum Element {\n\tFIRE,\n\tBlackIce = 4,  # <-\n}\n",)

    def names(self, source: Script) -> Iterator[Spanned | None]:
        for node in (node for owner in source.classes for node in owner.statements["enum"]):
            for row in node.named_children[-1].named_children:
                yield from row.named_children[:1]
