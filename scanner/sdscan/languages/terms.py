"""Says, as a term, what one file shows of an expression's value."""

from __future__ import annotations

import re
from collections.abc import Callable

from sdscan.languages.expr import Expr
from sdscan.languages.structure import Binding, Declaration
from sdscan.languages.structured import Structured
from sdscan.model.terms import UNKNOWN, Step, Term, step
from sdscan.tuples import NamedTuple

MOST_STEPS = 48
_MOST_EXPRESSIONS = 64  # for one term, through any number of local variables
_TAKE_A_PATH = ("load", "preload", "get_node", "get_node_or_null")
_WRAPPERS = ("Optional", "Final", "ClassVar", "Annotated")
_PATH_MARKUP = re.compile(r"""^\$|[\s\\]+|(["'])((?:\\.|[^\\])*?)\1""")
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")


class Dialect(NamedTuple):
    """What terms need to know of one script's language."""

    # The term for a name that no local variable stands behind; else the local's declaration.
    name: Callable[[str, int], Term | Binding]
    is_reassigned: Callable[[Binding], bool]
    type_of_kind: dict[str, str]  # the type of an `array`, a `dictionary` and the like


class TermReader:
    """Local variables are replaced by what they hold. One reader serves for one term."""

    def __init__(self, script: Structured, dialect: Dialect) -> None:
        self._script = script
        self._dialect = dialect
        self._budget = _MOST_EXPRESSIONS

    def value(self, expression: Expr) -> Term:
        steps: list[Step] = []
        while (receiver := expression.receiver) and len(steps) < MOST_STEPS:
            steps.append(self.step_of(expression))
            expression = receiver
        self._budget -= 1
        if self._budget < 0 or (start := self._start(expression)) == UNKNOWN:
            return UNKNOWN
        return (*start, *reversed(steps)) if len(start) + len(steps) < MOST_STEPS else UNKNOWN

    def step_of(self, expression: Expr) -> Step:
        if expression.kind == "member":
            return step("member", expression.name)
        if expression.kind == "index":
            return step("index")
        takes_a_path = expression.receiver and expression.receiver.name in _TAKE_A_PATH
        if takes_a_path and (first := next(iter(expression.arguments), None)):
            return step("call", self._script.string_value(first) or "")
        return step("call")

    def _start(self, expression: Expr) -> Term:
        kind, name = expression.kind, expression.name
        if kind == "name":
            return self.name(name, expression.start_byte)
        if kind == "literal" or kind in self._dialect.type_of_kind:
            return (step("literal", self._dialect.type_of_kind.get(kind, name)),)
        if kind == "node_path":
            return (step("node", node_path(self._script.text(expression))),)
        return self._operation(expression) if kind in ("unary", "binary", "ternary") else UNKNOWN

    def _operation(self, operation: Expr) -> Term:
        operands = operation.operands
        if operation.name == "as":
            return self.annotation(operands[-1])
        if operation.kind == "ternary":
            first, _, second = operands
            return (Step("either", "", (self.value(first), self.value(second))),)
        return (Step("operation", operation.name, tuple(map(self.value, operands))),)

    def name(self, word: str, offset: int) -> Term:
        found = self._dialect.name(word, offset)
        return self.declared(found) if isinstance(found, Binding) else found

    def declared(self, binding: Binding) -> Term:
        """What a variable holds, or what a function returns."""
        declaration = binding.declaration
        if declaration.type_node:
            if (written := self._script.text(declaration.type_node)).isidentifier():
                return self._named_type(written, declaration.type_node.start_byte)
            return self.annotation(self._script.expression(declaration.type_node))
        if not declaration.value_node or (held := self._held(declaration)) == UNKNOWN:
            return UNKNOWN
        may_change = not declaration.annotation and self._dialect.is_reassigned(binding)
        return (*held, step("unsure")) if may_change else held

    def _held(self, declaration: Declaration) -> Term:
        assert declaration.value_node
        if literal := self._script.grammar.syntax.literals.get(declaration.value_node.type):
            held: Term = (step("literal", literal),)
        else:
            held = self.value(self._script.expression(declaration.value_node))
        return (*held, step("item")) if declaration.kind == "loop" and held != UNKNOWN else held

    def annotation(self, written: Expr) -> Term:
        """A value of the type that is written. `Optional[T]` and `T | None` count as `T`."""
        self._budget -= 1
        if self._budget < 0:
            return UNKNOWN
        if written.kind == "literal":
            quoted = self._script.string_value(written) or ""
            is_name = _DOTTED.fullmatch(quoted)
            return self._named_type(quoted, written.start_byte) if is_name else UNKNOWN
        if written.kind == "binary" and written.name == "|":
            options = [each for each in written.operands if each.name != "null"]
            return (Step("either", "", tuple(map(self.annotation, options))),)
        if written.kind != "index" or not written.receiver:
            return (*self.value(written), step("instance"))
        arguments = tuple(map(self.annotation, written.arguments))
        if written.receiver.name in _WRAPPERS and arguments:
            return arguments[0]
        return (*self.value(written.receiver), Step("instance", "", arguments))

    def _named_type(self, dotted: str, offset: int) -> Term:
        self._budget -= 1
        first, *rest = dotted.split(".")
        start = self.name(first, offset) if self._budget > 0 else UNKNOWN
        return (*start, *[step("member", word) for word in rest], step("instance"))


def node_path(written: str) -> str:
    """The path that `$A/B`, `$"A/B"` or `%Name` looks up."""
    path = _PATH_MARKUP.sub(lambda found: found[2] or "", written)
    return re.sub(r"\\(.)", r"\1", path) if "\\" in path else path
