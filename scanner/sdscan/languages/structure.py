"""The few notions that all languages share."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from sdscan.model.bulk import maker
from sdscan.model.places import Span, Spanned
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.expr import Expr


class Scope:
    """A file, class, function, accessor or lambda, or a Ren'Py label or screen."""

    __slots__ = (
        "at", "blocks", "children", "end_byte", "holder", "kind", "name", "node", "parent",
        "qualified", "start_byte", "statements",
    )  # fmt: skip

    def __init__(
        self, kind: str, name: str, node: Any, at: Spanned, parent: Scope | None = None
    ) -> None:
        self.kind = kind
        self.name = name  # empty for a file or a lambda
        self.node = node  # its syntax node
        self.at = at  # its name, where findings about it point
        self.start_byte: int = node.start_byte
        self.end_byte: int = node.end_byte
        self.parent = parent
        # Itself or the nearest scope around it that is a class, or else the file.
        self.holder: Scope = parent.holder if parent and kind != "class" else self
        self.children: list[Scope] = []
        self.blocks: list[Block] = []  # the body first; none of a nested scope's
        self.statements: dict[str, list[Node]] = defaultdict(list)  # its own, by kind
        owner = parent.qualified if parent else ""
        # A scope with no name, such as a lambda, is charged to its owner.
        self.qualified: str = f"{owner}.{name}" if owner and name else owner or name
        if parent:
            parent.children.append(self)

    def outwards(self) -> list[Scope]:
        """This scope and those around it, the file last."""
        chain = [self]
        while parent := chain[-1].parent:
            chain.append(parent)
        return chain


class Block:
    """A run of statements. `kinds` is parallel to `statements`."""

    __slots__ = ("clause", "depth", "header", "inner", "kinds", "node", "scope", "statements")

    def __init__(self, scope: Scope, clause: str, header: Any, node: Any, depth: int) -> None:
        self.scope = scope  # the function or class that it is in
        self.clause = clause  # body, if, elif, else, for, while, match, arm, try, with, ...
        self.header = header  # the statement or clause that opens it
        self.node = node  # the syntax node that holds the statements
        self.depth = depth  # 0 for a function's body
        self.statements: list[Any] = []  # their syntax nodes, in order
        self.kinds: list[str] = []  # the kind of each, such as `if` or `return`
        self.inner: dict[int, list[Block]] = {}  # a statement's index -> the blocks it opens
        scope.blocks.append(self)

    @property
    def is_broken(self) -> bool:
        """Whether it holds unreadable code, so that its statements may not belong together."""
        return bool(getattr(self.node, "has_error", False))


class Declaration(NamedTuple):
    """A name that a script introduces."""

    name: str
    kind: str  # parameter, receiver, variable, constant, loop, function, class, import, ...
    at: Spanned  # its name
    annotation: str = ""  # "explicit", "inferred" or none
    visible: Span | None = None  # where it can be used, if not in its whole scope
    type_node: Node | None = None  # its written type, or a function's return type
    value_node: Node | None = None  # what it is first given, or what its loop goes over
    module: str = ""  # the dotted name that an import stands for
    node: Node | None = None  # in GDScript, the whole statement


as_declaration = maker(Declaration)


class Binding(NamedTuple):
    """A declaration, and the scope that makes it."""

    scope: Scope
    declaration: Declaration


class Call(NamedTuple):
    """A call of a function or method."""

    name: str  # the last word before the bracket
    at: Span  # the name
    receiver: str  # dotted; empty for a bare call and `?` for a computed one
    arguments: list[Node]  # their syntax nodes, in order
    expression: Expr  # the whole call


class Unread(NamedTuple):
    """A region that could not be read."""

    at: Spanned  # the first fault in it
    region: Spanned
    cause: str
