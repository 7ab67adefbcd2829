"""Reads dotted names such as `a.b().c`.

A chain is followed through the text, and the tree only confirms its parts, because the GDScript
grammar gives `x + a.b.c()` the shape of `(x + a.b).c()`.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from sdscan.languages.lexical import NAME, WORD_BYTES, word_offsets
from sdscan.languages.structure import Reference
from sdscan.model.places import Span

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.script import Script

_FORWARD = re.compile(NAME + rb"(?:[\s\\]*+\.[\s\\]*+" + NAME + rb")*+")
_ANY_NAME = re.compile(rb"(?<![\w\x80-\xff])" + NAME)
_SPACE = frozenset(b" \t\n\\")
_LONGEST_RECEIVER = 8  # keeps one endless chain of calls from going quadratic
_ORIGINS = {"import": "import", "alias": "alias", "function": "defined", "class": "defined"}


class Receiver(NamedTuple):
    name: str  # empty when there is none
    head: Node | None = None  # its first word
    literal_type: str = ""


def receiver_of(script: Script, start: int) -> Receiver:
    """What stands before the dot in front of the name at `start`."""
    code, name, head = script.code, "", None
    for _ in range(_LONGEST_RECEIVER):
        dot = _skip_back(code, start)
        if code[dot - 1 : dot] != b"." or code[dot - 2 : dot] == b"..":
            return Receiver(name[:-1], head)
        end, marks = _skip_back(code, dot - 1), ""
        node = script.node_at(max(end - 1, 0), end)
        while node and (opening := _opening_bracket(script, node, end)) is not None:
            marks = ("()" if code[end - 1 : end] == b")" else "[]") + marks
            end = _skip_back(code, opening)
            node = script.node_at(end - 1, end)
        if not node or node.type != "identifier" or code[end - 1] not in WORD_BYTES:
            return Receiver(
                f"?.{name}"[:-1], None, _shown_type(script, node) if node and not marks else ""
            )
        name, head, start = f"{script.text(node)}{marks}.{name}", node, node.start_byte
    return Receiver(f"?.{name}"[:-1])


def _shown_type(script: Script, node: Node) -> str:
    cast = re.search(
        rb"\sas\s+([\w.]+)\s*\)$",
        script.code[max(node.end_byte - 80, node.start_byte) : node.end_byte],
    )
    return "Array" if node.type == "array" else cast[1].decode() if cast else ""


def _skip_back(code: bytes, end: int) -> int:
    while end and code[end - 1] in _SPACE:
        end -= 1
    return end


def _opening_bracket(script: Script, node: Node, end: int) -> int | None:
    """Where the arguments or the index that close at `end` begin."""
    if script.code[end - 1] not in b")]":
        return None
    if node.type == "subscript":
        return node.children[1].start_byte
    return node.start_byte if script.kind_of(node) in ("arguments", "index") else None


def find_references(
    script: Script, words: Iterable[str] | None, where: Callable[[str, int], object] | None
) -> list[Reference]:
    found, done_until = [], 0
    for start in _offsets(script, words):
        if start < done_until or not (chain := _FORWARD.match(script.code, start)):
            continue
        if where and not where(chain[0].decode(errors="replace"), start):
            done_until = chain.end()
            continue
        node = script.node_at(start, start + 1)
        if node and node.type == "identifier" and node.start_byte == start:
            done_until = chain.end()
            if reference := _reference(script, node, chain):
                found.append(reference)
    return found


def _offsets(script: Script, words: Iterable[str] | None) -> list[int]:
    aliases = script.aliases()
    if words is None or aliases is None:
        parts = script.code_spans()
        return sorted(
            {name.start() for at in parts for name in _ANY_NAME.finditer(script.code, *at)}
        )
    wanted = set(words)
    wanted |= {alias for alias, name in aliases.items() if _may_lead_to(script, name, wanted)}
    return sorted(start for word in wanted for start in word_offsets(script.code, word.encode()))


def _may_lead_to(script: Script, name: str, words: set[str]) -> bool:
    """A module of the project can pass on any name; the standard library's mean what they say."""
    parts = name.split(".")
    is_open = script.language != "gdscript" and parts[0] not in sys.stdlib_module_names
    return is_open or not words.isdisjoint(parts)


def _reference(script: Script, node: Node, chain: re.Match[bytes]) -> Reference | None:
    receiver = receiver_of(script, chain.start())
    head = receiver.head or node
    role = script.role_of(head, chain.end())
    if role is None:
        return None
    arguments = script.arguments_after(chain.end())
    if arguments is not None and role != "type":
        role = "call"
    name = chain[0].translate(None, b" \t\n\\").decode()
    name = f"{receiver.name}.{name}" if receiver.name else name
    origin, target = "global", ""
    if name.startswith("?"):
        origin, target = "variable", receiver.literal_type
    elif declared := script.lookup(word := script.text(head), head.start_byte):
        origin, target = _ORIGINS.get(declared[1].kind, "variable"), declared[1].target
        if origin == "import":
            name, target = target + name[len(word) :], ""
        elif target:
            target = _expanded(script, target, head.start_byte)
    # A finding points at the part of a chain after its last call, which may be lines below.
    start = head.start_byte if re.fullmatch(r"[\w.]*", receiver.name) else chain.start()
    at = script.place(Span(start, chain.end()))
    count = len(arguments or ())
    return Reference(at, name, role, origin, target, count, script.namespace_at(start))


def _expanded(script: Script, target: str, offset: int) -> str:
    """A type with its import spelled out, or the type of the items of a variable (`name[]`)."""
    word = re.split(r"[.\[]", target)[0]
    declared = script.lookup(word, offset)
    if target.endswith("[]"):
        items = declared and re.fullmatch(r"Array\[(.+)\]", declared[1].target)
        return items[1] if items else ""
    is_imported = declared and declared[1].kind == "import"
    return declared[1].target + target[len(word) :] if declared and is_imported else target
