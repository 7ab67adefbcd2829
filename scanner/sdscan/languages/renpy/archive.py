"""The index of an `.rpa` archive. It is a pickle, which is only read through and never loaded."""

import pickletools
import zlib
from io import BytesIO

from sdscan.errors import Unreadable
from sdscan.languages.lazy import cached_property
from sdscan.languages.source import Source
from sdscan.languages.structure import Unread
from sdscan.model.limits import TEXT_BYTES

_TEXT = ("BINUNICODE", "SHORT_BINUNICODE", "UNICODE")
_PYTHON_2_TEXT = ("BINSTRING", "SHORT_BINSTRING", "STRING")


class Archive(Source):
    """A Ren'Py `.rpa` file."""

    @cached_property
    def names(self) -> list[str]:
        """The paths of the files in it, from the game's folder."""
        names = []
        try:
            index = zlib.decompressobj().decompress(self.data, TEXT_BYTES)
            for opcode, argument, _ in pickletools.genops(BytesIO(index)):
                if opcode.name in _TEXT:
                    names.append(str(argument))
                elif opcode.name in _PYTHON_2_TEXT:
                    names.append(str(argument).encode("latin-1").decode(errors="replace"))
        except (zlib.error, ValueError) as error:
            raise Unreadable("the archive's index is damaged") from error
        return [name for name in names if "." in name]

    @cached_property
    def unread(self) -> list[Unread]:
        self.names  # noqa: B018
        return []
