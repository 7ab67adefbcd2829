"""Keeps users' text from acting on a terminal or breaking a document."""

import re

# Controls, which a terminal would obey; marks that reorder text; and what XML cannot hold.
_INVISIBLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that acts."""
    if text.isprintable():
        return text
    return re.sub(_INVISIBLE, lambda found: ascii(found[0])[1:-1], text)
