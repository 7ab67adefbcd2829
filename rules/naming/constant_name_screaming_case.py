"""The rule `naming/constant-name-screaming-case`."""

from collections.abc import Iterator

from sdscan import Script, Spanned

from ._cases import PASCAL, SCREAMING, CaseRule

_DATA = ("literal", "array", "dictionary", "unary", "binary")


class ConstantNameScreamingCase(CaseRule):
    """Constants are named in SCREAMING_SNAKE_CASE.

    One that may stand for a class, an enum or a resource may be in PascalCase. A number, a string
    or a list may not.
    """

    id = "naming/constant-name-screaming-case"
    noun, case = "constant", SCREAMING
    passing = ('const MAX_HP = 9\nconst Enemy = preload("enemy.gd")\n',)
    failing = ("const max_hp = 9  # <-\nconst MaxMp = 9  # <-\n",)

    def names(self, source: Script) -> Iterator[Spanned | None]:
        for node in (node for owner in source.classes for node in owner.statements["constant"]):
            name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
            is_data = value and source.expression(value).kind in _DATA
            if name and (is_data or not PASCAL.fits(source.text(name))):
                yield name
