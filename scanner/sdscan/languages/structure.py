"""The one walk: statements, blocks and scopes, for every language and every rule.

It stops at expressions. Rules find those by their words (see `Script.words`), which touches a
small part of the tree.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from sdscan.languages.model import Block, Scope, Span

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.script import Script

_COMPOUND = frozenset({"if", "for", "while", "match", "arm", "try", "with"})
_CLAUSES = frozenset({"elif", "else", "except", "finally"})
_NOT_STATEMENTS = frozenset({"ignored", "error"})
_SPECIAL = _COMPOUND | _NOT_STATEMENTS | {"function", "class", "decorated", "property"}


def walk(script: Script, first: Block) -> None:
    """Fill `first` and every block below it."""
    kind_of = script.grammar.kinds
    pending = [first]
    for block in pending:
        scope, statements, kinds = block.scope, block.statements, block.kinds
        by_kind = scope.statements
        nodes = block.node.named_children
        for node in nodes:
            kind = kind_of[node.kind_id]
            if kind in _SPECIAL:
                if kind in _COMPOUND:
                    pending += _open_clauses(block, node, kind, kind_of)
                elif kind in _NOT_STATEMENTS:
                    if kind == "error":  # what the parser salvaged inside it still counts
                        pending.append(Block(scope, "unread", node, node, block.depth))
                    continue
                else:
                    node, kind, bodies = script.open_scopes(node, kind, scope)
                    pending += bodies
            statements.append(node)
            kinds.append(kind)
            by_kind[kind].append(node)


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
