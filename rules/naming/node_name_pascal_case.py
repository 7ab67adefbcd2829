"""The rule `naming/node-name-pascal-case`."""

import re
from collections.abc import Iterator

from sdscan import Script, Span, Spanned

from ._cases import PASCAL, CaseRule

_PART = re.compile(rb"""[^$%/"'\s](?:[^/"':\n]*[^/"':\s])?""")
_NO_NAMES = (b".", b"..", b"root")


class NodeNamePascalCase(CaseRule):
    """The nodes in `$` and `%` paths are named in PascalCase.

    Every part of the path counts, quoted or not.
    """

    id = "naming/node-name-pascal-case"
    noun, case = "node", PASCAL
    passing = ('var a = $Menu/HUD\nvar b = $"../Sprite2D"\n',)
    failing = ("var a = $Menu/start_button  # <-\nvar b = %title  # <-\n",)
    fix = "Rename the node in its scene, and in each path."

    def names(self, source: Script) -> Iterator[Spanned | None]:
        for path in (*source.symbols(b"$", "node_path"), *source.symbols(b"%", "node_path")):
            parts = _PART.finditer(source.code, path.start_byte, path.end_byte)
            yield from (Span(*part.span()) for part in parts if part[0] not in _NO_NAMES)
