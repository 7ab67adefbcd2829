"""The exact type of a GDScript value, where no run of the game could give another."""

from __future__ import annotations

from sdscan import Binding, Expr, Project, Script, Value, is_engine_class

_DEEPEST = 16
_NUMBERS = {"int", "float"}
_VECTORS = ("Color", "Vector2", "Vector3", "Vector4")
_TESTS = frozenset("!= < <= == > >= and in is not or".split()) | {"is not", "not in"}
_OF_KINDS = {"array": "Array", "dictionary": "Dictionary"}
_OF_FUNCTIONS = {
    name: kind
    for kind, names in {
        "String": "str var_to_str",
        "bool": "is_equal_approx is_instance_valid is_zero_approx",
        "float": "absf atan2 clampf cos deg_to_rad lerpf maxf minf pow randf randf_range sin sqrt",
        "int": "absi ceili clampi floori len maxi mini posmod randi randi_range roundi",
    }.items()
    for name in names.split()
}
_OF_METHODS = {"Array.size": "int", "Dictionary.size": "int", "String.length": "int"}
_OF_METHODS |= {"Dictionary.keys": "Array", "Dictionary.values": "Array", "String.format": "String"}


def operated(operator: str, left: str | None, right: str | None) -> str | None:
    if operator in _TESTS:
        return "bool"
    if operator in ("+", "-", "*", "/", "%", "**") and {left, right} <= _NUMBERS:
        return "int" if left == right == "int" else "float"
    if operator in ("&", "|", "^", "<<", ">>"):
        return "int" if left == right == "int" else None
    # With any other operand these give the same type, or fail.
    if (left, operator) in (("String", "+"), ("String", "%"), ("float", "+"), ("float", "-")):
        return left
    if left in _VECTORS and (
        operator in ("+", "-") or (operator in "*/" and right in (left, *_NUMBERS))
    ):
        return left
    return None


class Values:
    """`assumed` is the variable whose type is being proved, by the start of its name."""

    def __init__(self, project: Project, script: Script, assumed: dict[int, str]) -> None:
        self._project = project
        self._script = script
        self._assumed = assumed

    def type_of(self, value: Expr, depth: int = 0) -> str | None:
        if depth > _DEEPEST:
            return None
        if value.kind == "literal" or value.kind in _OF_KINDS:
            return None if value.name == "null" else _OF_KINDS.get(value.kind, value.name)
        if value.kind in ("unary", "binary", "ternary"):
            return self._of_operation(value, [self.type_of(e, depth + 1) for e in value.operands])
        if value.kind == "call":
            return self._of_call(value, depth)
        if binding := value.kind == "name" and self._script.lookup(value.name, value.start_byte):
            return self._of_variable(binding, depth)
        return self._declared(self._script.value(value), ("variable", "constant"))

    def _of_operation(self, value: Expr, operands: list[str | None]) -> str | None:
        if value.kind == "ternary":
            return operands[0] if operands[0] == operands[2] else None
        if value.name == "as":
            return self._script.text(value.operands[1])
        if value.kind == "unary" and value.name in ("-", "+"):
            return operands[0] if operands[0] in (*_NUMBERS, *_VECTORS) else None
        return operated(value.name, operands[0], operands[-1])

    def _of_variable(self, binding: Binding, depth: int) -> str | None:
        declared = binding.declaration
        if declared.kind not in ("variable", "constant", "parameter", "loop"):
            return None
        if declared.type_node:
            written = self._script.text(declared.type_node)
            return None if written == "Variant" else written
        if declared.value_node and (declared.annotation or declared.kind == "constant"):
            return self.type_of(self._script.expression(declared.value_node), depth + 1)
        return self._assumed.get(declared.at.start_byte)

    def _of_call(self, call: Expr, depth: int) -> str | None:
        if not (callee := call.receiver):
            return None
        value = self._script.value(callee)
        if not callee.receiver and not self._project.members.declaration(value):
            is_made = is_engine_class(callee.name)
            return callee.name if is_made else _OF_FUNCTIONS.get(callee.name)
        if callee.receiver and callee.name == "new" and callee.receiver.kind == "name":
            return self._if_a_class(callee.receiver)
        owner = self.type_of(callee.receiver, depth + 1) if callee.receiver else None
        return _OF_METHODS.get(f"{owner}.{callee.name}") or self._declared(value, ("function",))

    def _if_a_class(self, word: Expr) -> str | None:
        value = self._script.value(word)
        found, held = self._project.members.declaration(value), self._project.members.type_of(value)
        is_constant = not found or found.member.kind in ("alias", "class")
        return (
            word.name
            if held and held.kind == "class" and is_constant and len(value.term) == 1
            else None
        )

    def _declared(self, value: Value, kinds: tuple[str, ...]) -> str | None:
        """A member's written type, if that has the same name in every script."""
        found = self._project.members.declaration(value)
        if not found or found.member.kind not in kinds or len(term := found.member.term) != 2:
            return None
        name, game = term[0].text, self._project.godot.game_of(self._script.path)
        is_global = is_engine_class(name) or self._project.godot.global_class(game, name)
        return name if is_global and term[1].kind == "instance" and not term[1].inner else None
