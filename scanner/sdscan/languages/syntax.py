"""How a language writes expressions."""

from collections.abc import Container, Mapping

from sdscan.tuples import NamedTuple


class Operators(NamedTuple):
    prefix: Mapping[str, int]  # how tightly each binds
    infix: Mapping[str, int]  # a ternary is listed as `if`
    right_to_left: Container[str] = ("if",)
    chained: Container[str] = ()  # `a < b < c` means `a < b and b < c`
    take_a_type: Container[str] = ()  # no other operator reaches into their right side

    @staticmethod
    def ranks(*rows: str) -> tuple[dict[str, int], dict[str, int]]:
        """From rows of operators, the loosest first. A prefix operator is written with `x`."""
        ranked = {word: rank for rank, row in enumerate(rows, 1) for word in row.split(", ")}
        prefix = {w.removesuffix(" x"): rank for w, rank in ranked.items() if w.endswith(" x")}
        return prefix, {word: rank for word, rank in ranked.items() if not word.endswith(" x")}


class Syntax(NamedTuple):
    """What one grammar calls the parts of expressions."""

    operators: Operators
    joints: frozenset[str]  # the nodes that only hold operands and operators together
    brackets: Mapping[str, str]  # the nodes that follow an operand as a `call` or an `index`
    literals: Mapping[str, str]  # with the name of their type
    atoms: Mapping[str, str]  # other operands, with their kind of `Expr`
