"""The one walk: statements, blocks and scopes, for every language and every rule.

It stops at expressions. Rules find those by their words (see `Parsed.words`), which touches a
small part of the tree.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from sdscan.languages.lexical import word_offsets
from sdscan.languages.parsed import Parsed
from sdscan.languages.structure import Block, Scope
from sdscan.model.places import Span
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node


_COMPOUND = frozenset({"if", "for", "while", "match", "arm", "try", "with"})
_CLAUSES = frozenset({"elif", "else", "except", "finally"})
_NOT_STATEMENTS = frozenset({"ignored", "error"})
_OPEN_SCOPES = frozenset({"function", "class", "decorated", "property"})


class Opened(NamedTuple):
    """What a definition turns out to be."""

    kind: str
    bodies: list[Block]


class Walked(Parsed):
    """What the walk asks of a language."""

    lambda_word: ClassVar[str]  # the keyword that opens a lambda

    def open_scopes(self, node: Node, kind: str, parent: Scope) -> Opened:
        """For the engine: add the scopes that a definition opens."""
        raise NotImplementedError


def walk(script: Walked, first: Block) -> None:
    """Fill `first` and every block below it."""
    kind_of = script.grammar.kinds
    pending = [first]
    for block in pending:
        scope, statements, kinds = block.scope, block.statements, block.kinds
        by_kind = scope.statements
        for node in script.statements_in(block.node):
            kind = kind_of[node.kind_id]
            if kind in _COMPOUND:
                pending += _open_clauses(block, node, kind, kind_of)
            elif kind in _OPEN_SCOPES:
                kind, bodies = script.open_scopes(node, kind, scope)
                pending += bodies
            elif kind in _NOT_STATEMENTS:
                if kind == "error":  # what the parser salvaged inside it still counts
                    pending.append(Block(scope, "unread", node, node, block.depth))
                continue
            statements.append(node)
            kinds.append(kind)
            by_kind[kind].append(node)


def add_lambdas(script: Walked, root: Scope) -> None:
    """Lambdas are expressions, so they are found by their keyword, the outer ones first."""
    word = script.lambda_word.encode()
    functions = {child.start_byte for child in root.children if child.kind == "function"}
    blocks: dict[int, Block] = {}
    for start in word_offsets(script.code, word):
        node = None if start in functions else script.node_at(start, start + len(word))
        if node and (node.type == "lambda" or script.is_graft(node)):
            blocks = blocks or _blocks_by_node(root)
            around = _block_around(node.parent, blocks)
            owner = _scope_around(around.scope if around else root, start)
            scope = Scope("lambda", "", node, Span(start, start + len(word)), owner)
            body = node.child_by_field_name("body") or node
            inner = Block(scope, "body", node, body, around.depth + 1 if around else 1)
            if script.kind_of(body) == "block":
                walk(script, inner)
            blocks |= _blocks_by_node(scope)


def _blocks_by_node(top: Scope) -> dict[int, Block]:
    scopes = [top]
    for scope in scopes:
        scopes += scope.children
    return {b.node.id: b for scope in scopes for b in scope.blocks if b.clause != "script"}


def _block_around(node: Node | None, blocks: dict[int, Block]) -> Block | None:
    while node and node.id not in blocks:
        node = node.parent
    return blocks[node.id] if node else None


def _scope_around(scope: Scope, offset: int) -> Scope:
    """A parameter's default and a Ren'Py expression are in no block of their own scope."""
    inner = next((c for c in scope.children if c.start_byte <= offset < c.end_byte), None)
    return _scope_around(inner, offset) if inner else scope


def _open_clauses(block: Block, node: Node, kind: str, kind_of: dict[int, str]) -> list[Block]:
    scope, depth = block.scope, block.depth + 1
    opened = block.inner[len(block.statements)] = []
    for child in node.named_children:
        part = kind_of[child.kind_id]
        if part == "block":
            opened.append(Block(scope, kind, node, child, depth))
        elif part in _CLAUSES:
            body = next(reversed(child.named_children), None)
            if body and kind_of[body.kind_id] == "block":
                opened.append(Block(scope, part, child, body, depth))
                scope.statements[part].append(child)
    return opened


def open_scope(kind: str, name: str, node: Node, at: Node | None, parent: Scope) -> list[Block]:
    """Add a scope, and return its body for the walk to fill."""
    scope = Scope(kind, name, node, at or Span(node.start_byte, node.start_byte), parent)
    body = node.child_by_field_name("body")
    return [Block(scope, "body", node, body, 0)] if body else []
