"""The rule `quality/duplicate-dict-key`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Report, Rule, Script

if TYPE_CHECKING:
    from tree_sitter import Node

_FORM = b"\"'&rRuUfF_\\ \t\n"  # what two spellings of one key can differ in
_VALUE_TYPES = r"(?:Vector[234]i?|Rect2i?|Color|Plane|Quaternion|StringName|NodePath)\("
_OTHER_CALL = rf"(?<![\w.])(?!{_VALUE_TYPES})[\w.]+\(|[)\]]\(|\bawait\b"


class DuplicateDictKey(Rule):
    """A dictionary literal holds each key once.

    The later value silently replaces the earlier, or Godot refuses the script. Keys match when
    they are the same string, number, name or value such as `Vector2i(0, 0)`; never when they hold
    any other call.
    """

    id = "quality/duplicate-dict-key"
    fix = "Correct the key, or delete one of the entries."

    passing = ('var a = {1: "x", "1": "y", kind: 1, "kind": 2, next(): 1, next(): 2}\n',)
    failing = (
        """
        var prices = {
            "sword": 10,
            'sword': 12,  # <-
        }
        """,
        "var stats = {might = 1, might = 2}  # <-\n",
        """
        import grid
        cells = {(0, 1): 1, (0,1): 2}  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        for literal in source.symbols(b"{", "dictionary"):
            keys = [pair.named_child(0) for pair in literal.named_children if pair.type == "pair"]
            roughly = {
                source.code[k.start_byte : k.end_byte].translate(None, _FORM) for k in keys if k
            }
            seen = set()
            for key in keys if len(roughly) < len(keys) else ():
                if key and (value := _value(source, key)):
                    if value in seen:
                        subject = value if value.endswith('"') else source.subject(key)
                        yield Report(key, f"the key {value} is repeated", subject)
                    seen.add(value)


def _value(source: Script, key: Node) -> str | None:
    text = source.text(key)
    if (string := source.literal(key)) is not None:
        prefix, string = text[0].lower(), re.sub(r"\\(['\"])", r"\1", string)
        changes_value = prefix in "b^" or (prefix == "r" and "\\" in string)
        return f'{prefix}"{string}"' if changes_value else f'"{string}"'
    if (separator := key.next_sibling) and source.text(separator) == "=":
        return f'"{text}"'
    if text[0].isdigit():
        return text.replace("_", "").replace(" ", "")
    if "(" in text and re.search(_OTHER_CALL, text):
        return None
    return text if "'" in text or '"' in text else "".join(text.split())
