"""Writes the plugin API's reference from sdscan's own source."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from inspect import cleandoc, getsource
from typing import Any

import sdscan

# Plugins are handed these, and seldom need their names.
_HANDED = {
    "languages.access": "Access",
    "languages.structure": "Unread",
    "matching.conditions": "Condition",
    "model.findings": "Silenced",
    "model.names": "Usage",
    "model.results": "BaselineState Fixed Judged RuleResult Unjudged",
    "model.summaries": "Region",
    "semantic.godot": "Godot",
    "semantic.graph": "Graph",
    "semantic.members": "Members",
    "semantic.renpy": "RenPyGames",
    "semantic.scenes": "SceneNode Scenes",
    "semantic.types": "Found Lineage",
}
_MADE_BY_USERS = ("Code", "Document", "Names", "Paths", "Pattern", "Scanner", "Table")
_INTRODUCTION = """# Plugin API

`sdscan api` writes this page from the source. [Writing a rule](writing-a-rule.md) is the guide.

Most rules need only a few of these classes. A rule is a [Rule](#rule). Its `check` is given a
[Script](#script), which is a [Source](#source), and yields a [Report](#report) for each violation.
A rule that crosses files also has a `check_project`, which is given a [Project](#project).
A program that runs sdscan calls `check` and reads a [Result](#result).

A class lists only what it adds to the classes that it inherits from. These words recur:

| word | meaning |
|---|---|
| offset | a count of bytes from the start of a source's `data` |
| node | a node of tree-sitter's syntax tree, except where a Godot scene is meant |
| file stage | the calls of `check`, `collect` and `share`, which see one file each |
| project stage | the call of `check_project`, which sees what the file stage kept |
| qualified name | a name with those of the classes around it, such as `Inventory.add` |
| term | the steps by which a value was made, from which the project stage works out its type |
| store | one of Ren'Py's namespaces for variables |
"""


def documented() -> dict[str, Any]:
    found = {name: getattr(sdscan, name) for name in sdscan.__all__}
    for module, names in _HANDED.items():
        found |= {name: getattr(import_module(f"sdscan.{module}"), name) for name in names.split()}
    return dict(sorted(found.items(), key=lambda item: item[0].lower()))


def reference() -> str:
    items = documented()
    classes = {name: value for name, value in items.items() if isinstance(value, type)}
    parts = [_INTRODUCTION, "## Functions and constants\n"]
    parts += [_global(name, value) for name, value in items.items() if name not in classes]
    parts += [_class(name, value, set(classes.values())) for name, value in classes.items()]
    return "\n".join(parts) + "\n"


@cache
def _source_of(module: str) -> tuple[list[str], dict[str, ast.stmt]]:
    text = getsource(import_module(module))
    named = (ast.ClassDef, ast.FunctionDef)
    return text.split("\n"), {n.name: n for n in ast.parse(text).body if isinstance(n, named)}


def _global(name: str, value: Any) -> str:
    if isinstance(value, frozenset):
        return f"- `{name}`: the kinds of file {', '.join(sorted(value))}."
    if isinstance(value, dict):
        pairs = ", ".join(f"`{key}` to `{each}`" for key, each in list(value.items())[:3])
        return f"- `{name}`: a table of {len(value)} entries, such as {pairs}."
    lines, definitions = _source_of(value.__module__)
    return _entries(definitions[name], lines)[name]


def _class(name: str, kind: type, sections: set[type]) -> str:
    own = _own_bases(kind)
    bases = [base for base in own[1:] if base in sections]
    members = _members([each for each in own if not any(issubclass(b, each) for b in bases)])
    inherited = {each for base in bases for each in _members(_own_bases(base))}
    hidden = inherited | {"__init__"} if name not in _MADE_BY_USERS else inherited - {"__init__"}
    rows = [row for member, row in members.items() if member not in hidden]
    kinship = f"It is a `{bases[0].__name__}`." if bases else ""
    words = cleandoc(vars(kind).get("__doc__") or "")
    paragraphs = [
        f"\n## {name}",
        "" if words.startswith(f"{name}(") else words,
        kinship,
        "\n".join(rows),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _own_bases(kind: type) -> list[type]:
    return [base for base in kind.__mro__ if base.__module__.startswith("sdscan.")]


def _members(classes: list[type]) -> dict[str, str]:
    """A row for each, from the first of `classes` that has it."""
    members: dict[str, str] = {}
    for kind in classes:
        lines, definitions = _source_of(kind.__module__)
        definition = definitions[kind.__name__]
        for statement in definition.body if isinstance(definition, ast.ClassDef) else ():
            members = members | _entries(statement, lines) | members
    return members


def _entries(statement: ast.stmt, lines: list[str]) -> dict[str, str]:
    if not isinstance(statement, ast.FunctionDef):
        return dict(_fields(statement, lines))
    words = " ".join((ast.get_docstring(statement) or "").split())
    if statement.name == "__init__":
        made = {"__init__": _row(f"({_parameters(statement)})", words or "makes one.")}
        return made | dict(
            field for each in ast.walk(statement) for field in _fields(each, lines, "self.")
        )
    returns = ast.unparse(statement.returns) if statement.returns else "None"
    is_field = any(ast.unparse(each).endswith("property") for each in statement.decorator_list)
    form = f": {returns}" if is_field else f"({_parameters(statement)}) -> {returns}"
    return (
        {}
        if statement.name.startswith("_")
        else {statement.name: _row(statement.name + form, words)}
    )


def _parameters(function: ast.FunctionDef) -> str:
    return re.sub(r"^(?:self|cls)\b(?:, )?", "", ast.unparse(function.args))


def _fields(node: ast.AST, lines: list[str], prefix: str = "") -> Iterator[tuple[str, str]]:
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return
    target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
    kind = f": {ast.unparse(node.annotation)}" if isinstance(node, ast.AnnAssign) else ""
    for written in map(ast.unparse, target.elts if isinstance(target, ast.Tuple) else [target]):
        if found := re.fullmatch(rf"{re.escape(prefix)}([a-z]\w*)", written):
            yield found[1], _row(found[1] + kind, _words_about(node, lines))


def _words_about(node: ast.Assign | ast.AnnAssign, lines: list[str]) -> str:
    """An option's help, or the comments above a field and beside it."""
    if isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "option":
        return str(ast.literal_eval(node.value.args[1]))
    words, above = [lines[node.lineno - 1].partition("  # ")[2]], node.lineno - 2
    while (line := lines[above].strip()).startswith("#"):
        words.insert(0, line.lstrip("# "))
        above -= 1
    return " ".join(filter(None, words))


def _row(code: str, words: str) -> str:
    return f"- `{code}`: {words}" if words else f"- `{code}`"
