"""Finds the plugins that have changed. Which way code has changed cannot be told."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from sdscan.config.catalogue import Catalogue
from sdscan.config.location import path_in_project
from sdscan.engine.scan import Scan
from sdscan.errors import ScanError, Unreadable
from sdscan.files.protocol import FileSystem
from sdscan.gate.past import Past
from sdscan.languages.document import unify_line_ends
from sdscan.model.records import Input
from sdscan.model.review import Loosening

_FOR_PEOPLE = ("passing", "failing", "fix")  # what a rule may change without changing its findings


def changed_plugins(past: Past, now: Scan, catalogue: Catalogue) -> Iterator[Loosening]:
    files, plugins = now.plan.files, now.plan.config.plugins
    own = {path for path in past.renames.before if _is_below(path, past.config.plugins)}
    for path in sorted(own | _also_read(past, now, catalogue)):
        successor = past.renames.successor(path)
        if path in own and not (files.has(successor) and _is_below(successor, plugins)):
            yield Loosening("", path, "this plugin is gone, or no longer in `plugins`")
        elif _meaning(past.files, path) != _meaning(files, successor):
            what = "this plugin" if path in own else "this file, which a plugin reads,"
            yield Loosening("", successor, f"{what} has changed")


def is_new_rule(past: Past, catalogue: Catalogue, kind: str) -> bool:
    """Whether a plugin that the base did not have defines it."""
    if catalogue.kinds[kind].is_built_in:
        return False
    location = import_module(catalogue.kinds[kind].module).__file__ or ""
    path = _in_project(location, past.files.root, catalogue)
    return bool(path) and not (
        _is_below(origin := past.renames.origin(path), past.config.plugins)
        and past.files.has(origin)
    )


def _is_below(path: str, plugins: list[str]) -> bool:
    is_ours = any(f"{path}/".startswith(f"{plugin}/") or plugin == "." for plugin in plugins)
    return is_ours and not path.endswith((".md", ".pyc", ".gdignore", ".gitignore"))


def _also_read(past: Past, now: Scan, catalogue: Catalogue) -> set[str]:
    """The helpers and data from elsewhere in the project. A new plugin's are new to the policy."""
    if not past.config.plugins:
        return set()
    inputs = set[Input]().union(*now.records.columns(now.records, "inputs")[0])
    locations = {each.location for each in (*catalogue.inputs.seen, *inputs)}
    loaded = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    copy = catalogue.plugins.copy
    locations |= {file for file in loaded if copy and file and file.startswith(copy)}
    paths = (_in_project(location, past.files.root, catalogue) for location in locations)
    return {
        origin for path in paths if (origin := past.renames.origin(path)) in past.renames.before
    }


def _in_project(location: str, root: str, catalogue: Catalogue) -> str:
    for folder in filter(None, (catalogue.plugins.copy, root)):
        with suppress(ScanError):
            return path_in_project(folder, os.path.abspath(location))
    return ""


def _meaning(files: FileSystem, path: str) -> bytes | str | None:
    """Of Python, the code without its layout, comments, docstrings and examples."""
    try:
        content = files.read(path)
    except Unreadable:
        return None
    if path.endswith(".py"):
        with suppress(SyntaxError, ValueError, RecursionError):
            return ast.dump(_WithoutWords().visit(ast.parse(content)))
    return unify_line_ends(content)


class _WithoutWords(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.body = [
            statement
            for statement in node.body
            if not (
                isinstance(statement, ast.Assign)
                and all(ast.unparse(target) in _FOR_PEOPLE for target in statement.targets)
            )
        ]
        return self.generic_visit(node)
