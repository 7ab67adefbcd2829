"""The rule `naming/variable-name-snake-case`."""

import re
from collections.abc import Iterator

from sdscan import Declaration, Script, Spanned, option

from ._cases import PASCAL, SCREAMING, SNAKE, CaseRule

_VARIABLES = ("variable", "parameter", "loop")
_LOADS_A_CLASS = r"""(?:pre)?load\(\s*["'].*\.(?:gd|cs|tscn|scn)["']\s*\)"""


class VariableNameSnakeCase(CaseRule):
    """Variables are named in snake_case.

    A static variable may be in capitals. One that holds a loaded script or scene is a class, and
    may be in PascalCase.
    """

    id = "naming/variable-name-snake-case"
    noun, case = "variable", SNAKE
    passing = ('static var CACHE = {}\nvar Enemy = load("res://enemy.gd")\n',)
    failing = ("var maxSpeed = 3  # <-\n",)
    locals = option(False, "Also check parameters and local variables.", more="stricter")

    def names(self, source: Script) -> Iterator[Spanned | None]:
        for scope in source.scopes if self.locals else source.classes:
            for each in source.declare(scope):
                if each.kind in _VARIABLES and not _has_its_own_case(source, each):
                    yield each.at


def _has_its_own_case(source: Script, variable: Declaration) -> bool:
    line = source.line_span(source.line_at(variable.at.start_byte))
    before = source.code[line.start_byte : variable.at.start_byte]
    if SCREAMING.fits(variable.name) and re.search(rb"\bstatic\s+var\s+$", before):
        return True
    value = source.text(variable.value_node) if variable.value_node else ""
    return PASCAL.fits(variable.name) and bool(re.fullmatch(_LOADS_A_CLASS, value))
