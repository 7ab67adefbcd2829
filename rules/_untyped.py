"""Finds declarations that lack a type."""

from collections.abc import Container, Iterator

from sdscan import Report, Script, own_name

_NOUNS = {"parameters": "parameter", "members": "member variable", "locals": "variable"}


def untyped(source: Script, kinds: Container[str], *, inferred: bool = True) -> Iterator[Report]:
    """`kinds` holds some of: parameters, returns, members, locals, lambdas."""
    typed = ("explicit", "inferred") if inferred else ("explicit",)
    is_gdscript = source.language == "gdscript"
    for scope in source.scopes:
        found = []
        if scope.kind == "function" or (
            scope.kind == "lambda" and is_gdscript and "lambdas" in kinds
        ):
            if "returns" in kinds and not scope.node.child_by_field_name("return_type"):
                yield Report(scope.at, f"`{scope.name or 'func'}` has no return type", "return")
            if "parameters" in kinds:
                found += [
                    ("parameters", p) for p in source.parameters(scope) if p.kind == "parameter"
                ]
        variables = "members" if scope.kind in ("file", "class") else "locals"
        if variables in kinds and scope.statements["variable"]:
            found += [(variables, variable) for variable in source.untyped_variables(scope, typed)]
        for kind, each in found:
            if each.annotation not in typed:
                lack = "has its type only inferred" if each.annotation else "has no type"
                yield Report(
                    each.at, f"the {_NOUNS[kind]} `{each.name}` {lack}", own_name(each.name)
                )
