"""`sdscan inspect`: what a rule sees in a file, or on one line of it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan.config.location import path_in_project
from sdscan.engine.project_stage import open_project
from sdscan.engine.scan import plan_for
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable, suggest
from sdscan.languages.front_ends import open_source
from sdscan.languages.godot.resource import Resource
from sdscan.languages.renpy.script import RenPy
from sdscan.languages.script import Script
from sdscan.model.names import Reference, Type
from sdscan.model.places import Span, Spanned

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.expr import Expr
    from sdscan.languages.source import Source
    from sdscan.semantic.project import Project

_WIDTH = 60
_DEEPEST = 40


def inspect(workspace: Workspace, target: str) -> list[str]:
    host, line = _open(workspace, target)
    plan = plan_for(workspace)
    project, lines = open_project(workspace, plan), range(line, line + 1) if line else None
    rules = sorted(plan.needs.get(host.path, frozenset()).intersection(plan.rules))
    shown = [f"{host.path}: {host.language}, checked by {', '.join(rules) or 'no rule'}"]
    sections: dict[str, list[str]] = {}
    for source in (host, *host.embedded):
        for title, rows in _View(project, source, lines).sections():
            sections.setdefault(title, []).extend(rows)
    sections["Dependencies"] = [
        f"{each.reference.at.line}: {each.reference.name} -> {each.file}"
        for each in project.graph.dependencies([host.path])[host.path]
        if not lines or each.reference.at.line in lines
    ]
    for title, rows in sections.items():
        shown += ["", f"{title}:", *(f"  {row}" for row in rows)] if rows else []
    return shown


def _open(workspace: Workspace, target: str) -> tuple[Source, int]:
    found = None if os.path.exists(target) else re.fullmatch(r"(.+?):(\d{1,9})(?::\d+)?:?", target)
    given, line = (found[1], int(found[2])) if found else (target, 0)
    files = workspace.files
    if (path := path_in_project(files.root, given)) not in files.listing.paths:
        raise ScanError(f"{given} is no file of the project.{suggest(path, files.listing.paths)}")
    try:
        source = open_source(path, files.read(path))
        _ = source.unread
    except Unreadable as error:
        raise ScanError(f"cannot read {path}: {error}") from error
    if found and not 1 <= line <= (last := source.line_at(max(len(source.data) - 1, 0))):
        raise ScanError(f"{path} has the lines 1 to {last}")
    return source, line


class _View:
    def __init__(self, project: Project, source: Source, lines: range | None) -> None:
        self._project = project
        self._source = source
        self._lines = lines

    def _is_wanted(self, at: Spanned) -> bool:
        if not self._lines:
            return True
        place = self._source.place(at)
        last = place.end_line - (place.end_column == 1 and place.end_line > place.line)
        return place.line <= self._lines.start <= last

    def _short(self, at: Spanned) -> str:
        text = " ".join(self._source.text(at).split())
        return text if len(text) <= _WIDTH else f"{text[:_WIDTH]}..."

    def _row(self, at: Spanned, text: str) -> str:
        return f"{self._source.place(at).line}: {text}"

    def sections(self) -> Iterator[tuple[str, list[str]]]:
        source, wanted = self._source, self._is_wanted
        yield (
            "Not read",
            [self._row(each.at, each.cause) for each in source.unread if wanted(each.region)],
        )
        scopes = (scope for scope in source.scopes[1:] if wanted(scope))
        yield "Scopes", [self._row(scope, f"{scope.kind} {scope.qualified}") for scope in scopes]
        if isinstance(source, Resource):
            yield "Sections", list(self._resource(source))
        if isinstance(source, RenPy):
            statements = filter(wanted, source.statements)
            yield "Statements", [self._row(s, f"{s.kind}  {self._short(s)}") for s in statements]
        if isinstance(source, Script):
            yield "Tree", [row for tree in source.trees for row in self._tree(tree, 0)]
            yield (
                "Expressions",
                [row for top in self._tops(source) for row in self._expression(source, top, 0)],
            )
            names = (r for r in source.references() if not self._lines or r.at.line in self._lines)
            yield "Names", [self._name(source, reference) for reference in names]
        yield "Comments", [self._row(at, self._short(at)) for at in source.prose if wanted(at)]
        yield "Strings", [self._row(at, self._short(at)) for at in source.strings if wanted(at)]

    def _resource(self, source: Resource) -> Iterator[str]:
        for section in source.sections():
            if self._is_wanted(Span(section.heading.start_byte, section.body.end_byte)):
                yield self._row(
                    section.heading, f"[{section.tag}] {source.attribute_values(section)}"
                )
                for key, at in source.properties(section).items():
                    yield from [f"  {key} = {self._short(at)}"] if self._is_wanted(at) else ()

    def _tree(self, node: Node, depth: int, field: str | None = None) -> Iterator[str]:
        if self._is_wanted(node) and depth <= _DEEPEST:
            text = "" if node.named_child_count else f" {self._short(node)}"
            yield f"{'  ' * depth}{f'{field}: ' if field else ''}({node.type}){text}"
            for index, child in enumerate(node.named_children):
                yield from self._tree(child, depth + 1, node.field_name_for_named_child(index))

    def _tops(self, source: Script) -> Iterator[Expr]:
        """The outermost expressions that are wanted."""
        tokens = (
            t
            for at in source.code_spans()
            for t in re.compile(rb"[\w\x80-\xff]+|\S").finditer(source.code, *at)
        )
        tops: dict[Span, Expr] = {}
        for token in (each for each in tokens if self._is_wanted(Span(*each.span()))):
            found = source.expression_at(token.start())
            while found and found.holder:
                found = found.holder
            if found and found.kind != "other":
                tops[Span(found.start_byte, -found.end_byte)] = found
        inner: set[Expr] = set()
        for _, top in sorted(tops.items()):
            if top not in inner:
                inner.update(top.walk())
                yield top

    def _expression(self, source: Script, expression: Expr, depth: int) -> Iterator[str]:
        known = self._project.type_of(source.reference(expression))
        label = " ".join(filter(None, (expression.kind, expression.name)))
        typed = f"  is {_spelled(known)}" if known else ""
        yield f"{'  ' * depth}{label}  `{self._short(expression)}`{typed}"
        for operand in expression.operands if depth < _DEEPEST else ():
            yield from self._expression(source, operand, depth + 1)

    def _name(self, source: Script, reference: Reference) -> str:
        meaning = self._project.resolve(reference)
        facts = [source.access(reference).kind or reference.role, meaning.kind]
        if home := meaning.defined_in or meaning.file:
            facts.append(f"from {home}")
        if meaning.spellings:
            facts.append(f"goes by {', '.join(meaning.spellings)}")
        return f"{reference.at.line}: {reference.name}  {'; '.join(facts)}"


def _spelled(of: Type | None) -> str:
    if not of:
        return "?"
    name = of.name or (of.script.file if of.script else "")
    inner = f"[{', '.join(map(_spelled, of.arguments))}]" if of.arguments else ""
    return f"{name}{inner}" if of.kind == "instance" else f"{of.kind} {name}{inner}"
