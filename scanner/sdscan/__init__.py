"""sdscan's public API: what a rule imports, and `check` and `Scanner` for other programs."""

from importlib import import_module
from typing import TYPE_CHECKING

from sdscan.version import VERSION

if TYPE_CHECKING:
    from sdscan.engine.scanner import Scanner, check
    from sdscan.errors import CannotJudge, ScanError, suggest, with_suggestion
    from sdscan.languages.document import Document
    from sdscan.languages.expr import Expr
    from sdscan.languages.front_ends import open_source
    from sdscan.languages.gdscript.script import GDScript
    from sdscan.languages.godot.resource import Resource
    from sdscan.languages.godot.sections import Section
    from sdscan.languages.python.script import Python
    from sdscan.languages.renpy.archive import Archive
    from sdscan.languages.renpy.lines import Statement
    from sdscan.languages.renpy.matching import Part
    from sdscan.languages.renpy.reading import Reading
    from sdscan.languages.renpy.script import RenPy
    from sdscan.languages.renpy.shown import Shown
    from sdscan.languages.renpy.slips import PLAIN_FOR_WIDE, Slip
    from sdscan.languages.script import Script
    from sdscan.languages.source import Source
    from sdscan.languages.structure import Binding, Block, Call, Declaration, Scope
    from sdscan.matching.code import Code, Match
    from sdscan.matching.conditions import Where
    from sdscan.model.facts import Fact
    from sdscan.model.findings import Finding
    from sdscan.model.godot.api import engine_classes, is_engine_class
    from sdscan.model.kinds import FILES, SCRIPTS, TEXTS, holds_python, language_of
    from sdscan.model.names import (
        ClassId,
        Dependency,
        Dotted,
        Meaning,
        MemberId,
        NodeId,
        Reference,
        Type,
        Use,
        Value,
    )
    from sdscan.model.paths import folder_of, name_of
    from sdscan.model.places import Edit, Place, Position, Span, Spanned
    from sdscan.model.renpy.store import is_given_by_renpy
    from sdscan.model.results import Result
    from sdscan.model.subjects import own_name, own_path
    from sdscan.model.summaries import Arity, Link, Member, Registered
    from sdscan.options import Patterns, Table, Tiers, option
    from sdscan.patterns import Names, Paths, Pattern, typed_path
    from sdscan.rule import Example, Report, Rule
    from sdscan.semantic.members import Lack
    from sdscan.semantic.project import Project
    from sdscan.semantic.scenes import DeadEnd

__version__ = VERSION
__all__ = [
    "FILES", "PLAIN_FOR_WIDE", "SCRIPTS", "TEXTS", "Archive", "Arity", "Binding", "Block", "Call",
    "CannotJudge", "ClassId", "Code", "DeadEnd", "Declaration", "Dependency", "Document", "Dotted",
    "Edit", "Example", "Expr", "Fact", "Finding", "GDScript", "Lack", "Link", "Match", "Meaning",
    "Member", "MemberId", "Names", "NodeId", "Part", "Paths", "Pattern", "Patterns", "Place",
    "Position", "Project", "Python", "Reading", "Reference", "Registered", "RenPy", "Report",
    "Resource", "Result", "Rule", "ScanError", "Scanner", "Scope", "Script", "Section", "Shown",
    "Slip", "Source", "Span", "Spanned", "Statement", "Table", "Tiers", "Type", "Use", "Value",
    "Where", "check", "engine_classes", "folder_of", "holds_python", "is_engine_class",
    "is_given_by_renpy", "language_of", "name_of", "open_source", "option", "own_name", "own_path",
    "suggest", "typed_path", "with_suggestion",
]  # fmt: skip

# Each loads on first use, so that git starts before any does, and a cached run skips most.
_EXPORTS = {
    "engine.scanner": "Scanner check",
    "errors": "CannotJudge ScanError suggest with_suggestion",
    "languages.document": "Document",
    "languages.expr": "Expr",
    "languages.front_ends": "open_source",
    "languages.gdscript.script": "GDScript",
    "languages.godot.resource": "Resource",
    "languages.godot.sections": "Section",
    "languages.python.script": "Python",
    "languages.renpy.archive": "Archive",
    "languages.renpy.lines": "Statement",
    "languages.renpy.matching": "Part",
    "languages.renpy.reading": "Reading",
    "languages.renpy.script": "RenPy",
    "languages.renpy.shown": "Shown",
    "languages.renpy.slips": "PLAIN_FOR_WIDE Slip",
    "languages.script": "Script",
    "languages.source": "Source",
    "languages.structure": "Binding Block Call Declaration Scope",
    "matching.code": "Code Match",
    "matching.conditions": "Where",
    "model.facts": "Fact",
    "model.findings": "Finding",
    "model.godot.api": "engine_classes is_engine_class",
    "model.kinds": "FILES SCRIPTS TEXTS holds_python language_of",
    "model.names": "ClassId Dependency Dotted Meaning MemberId NodeId Reference Type Use Value",
    "model.paths": "folder_of name_of",
    "model.places": "Edit Place Position Span Spanned",
    "model.renpy.store": "is_given_by_renpy",
    "model.results": "Result",
    "model.subjects": "own_name own_path",
    "model.summaries": "Arity Link Member Registered",
    "options": "Patterns Table Tiers option",
    "patterns": "Names Paths Pattern typed_path",
    "rule": "Example Report Rule",
    "semantic.members": "Lack",
    "semantic.project": "Project",
    "semantic.scenes": "DeadEnd",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'sdscan' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"sdscan.{_MODULE_OF[name]}"), name)
        return globals()[name]
