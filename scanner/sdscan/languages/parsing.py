"""Runs tree-sitter within limits, and works around the gaps of its grammars."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING

from tree_sitter import Language, Node, Parser, Range

from sdscan.errors import Unknowable, Unreadable
from sdscan.languages.lazy import cached_property
from sdscan.languages.syntax import Syntax
from sdscan.model import limits
from sdscan.model.places import Span
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from sdscan.languages.grafts import GraftFinder

_TIMED_FROM_BYTES = 32_000  # watching the clock slows a parse, and small inputs cannot take long
_READ_BYTES = 16_384


class Repair(NamedTuple):
    """A rewrite, of the same length, of valid code that a grammar rejects."""

    gap: str
    pattern: bytes
    rewrite: bytes | Callable[[re.Match[bytes]], bytes]

    def apply(self, code: bytes) -> bytes:
        return re.sub(self.pattern, self.rewrite, code)


class Grammar:
    """A tree-sitter grammar and the meaning that its node types have in the shared model."""

    def __init__(
        self,
        name: str,
        kinds: dict[str, str],
        syntax: Syntax,
        repairs: Sequence[Repair],
        find_grafts: GraftFinder = lambda code, within: iter(()),
    ) -> None:
        self._name = name
        self._kinds = kinds
        self.syntax = syntax
        self._repairs = repairs
        self.find_grafts = find_grafts

    @cached_property
    def language(self) -> Language:
        if package := find_spec(f"tree_sitter_{self._name}"):
            return Language((_compiled_part(package) or import_module(package.name)).language())
        # For a system that the grammar's authors publish no wheel for.
        language: Language = import_module("tree_sitter_language_pack").get_language(self._name)
        return language

    @cached_property
    def kinds(self) -> dict[int, str]:
        """The model's name for each node kind id."""
        name_of = self.language.node_kind_for_id
        ids = range(self.language.node_kind_count)
        table = {number: self._kinds.get(name_of(number) or "", "other") for number in ids}
        return table | {0xFFFF: "error"}

    def repaired(self, code: bytes) -> bytes:
        for repair in self._repairs:
            code = repair.apply(code)
        return code

    def parse(self, code: bytes, part: Range | None = None) -> Node:
        # A new parser each time: ranges and cancelled parses both leave state behind.
        parser = Parser(self.language, included_ranges=[part] if part else None)
        size = part.end_byte - part.start_byte if part else len(code)
        if size < _TIMED_FROM_BYTES:
            root = parser.parse(code).root_node
        else:
            root = _parse_against_the_clock(parser, code, size)
        if root.descendant_count > limits.TREE_DEPTH:
            _check_depth(root)
        return root


def _compiled_part(package: ModuleSpec) -> ModuleType | None:
    """A grammar's package loads 25 modules for queries that we never use. This is the rest."""
    spec = PathFinder.find_spec(f"{package.name}._binding", package.submodule_search_locations)
    if not (spec and spec.loader):
        return None
    spec.loader.exec_module(module := module_from_spec(spec))
    return module if hasattr(module, "language") else None


def _parse_against_the_clock(parser: Parser, code: bytes, size: int) -> Node:
    if size > limits.CODE_BYTES:
        raise Unreadable(f"its code is over the limit of {limits.CODE_BYTES // limits.MEGABYTE} MB")
    deadline = time.monotonic() + limits.PARSE_SECONDS

    def read(offset: int, _: object) -> bytes:
        # Ending the input also stops a lexer that is slow between two progress calls.
        return code[offset : offset + _READ_BYTES] if time.monotonic() < deadline else b""

    try:
        tree = parser.parse(read, progress_callback=lambda *_: time.monotonic() > deadline)
    except ValueError:
        tree = None
    if tree is None or time.monotonic() > deadline:
        raise Unknowable(f"parsing took longer than the limit of {limits.PARSE_SECONDS} seconds")
    return tree.root_node


def _check_depth(root: Node) -> None:
    pending = [(root, limits.TREE_DEPTH)]
    while pending:
        node, room = pending.pop()
        if node.is_error and node.child_count > limits.TREE_DEPTH:  # every look-up in it is slow
            raise Unreadable(f"over {limits.TREE_DEPTH:,} tokens in a row make no sense")
        if not room:
            raise Unreadable(f"it nests deeper than the limit of {limits.TREE_DEPTH:,} levels")
        pending += [(kid, room - 1) for kid in node.named_children if kid.descendant_count >= room]


def check_indentation(data: bytes) -> None:
    """Refuse what would overflow the grammars' indentation stack and crash the process."""
    if b"\t" * 16 not in data and b" " * 64 not in data:
        return
    levels = [0]
    for indent in re.findall(rb"(?m)^[ \t]*+(?=[^\n#])", data):
        width = len(indent.expandtabs())
        while width < levels[-1]:
            levels.pop()
        if width > levels[-1]:
            levels.append(width)
        if len(levels) > limits.INDENT_LEVELS + 1:
            raise Unreadable(f"it is indented past the limit of {limits.INDENT_LEVELS} levels")


def first_error(root: Node) -> Span:
    """The innermost start of the first error. A tree can have one without an error node."""
    node = root
    while not (node.is_error and node != root):
        broken = next((child for child in node.children if child.has_error), None)
        if broken is None:
            break
        node = broken
    return Span(node.start_byte, node.end_byte)
