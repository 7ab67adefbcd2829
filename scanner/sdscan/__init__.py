"""sdscan's public API: what a rule imports, and `check` for gate scripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from sdscan.errors import CannotJudge, ScanError, suggest
from sdscan.languages.structure import Block, Call, Declaration, Reference, Scope
from sdscan.model.facts import Fact
from sdscan.model.findings import Finding
from sdscan.model.kinds import FILES, SCRIPTS, TEXTS, holds_python, language_of
from sdscan.model.places import Edit, Place, Span, Spanned
from sdscan.options import Patterns, Table, option
from sdscan.patterns import Names, Paths, Pattern, typed_path
from sdscan.rule import Example, Report, Rule
from sdscan.version import VERSION

if TYPE_CHECKING:
    from sdscan.engine.scanner import Scanner, check
    from sdscan.languages.godot.resource import Resource
    from sdscan.languages.python.script import Python
    from sdscan.languages.renpy.lines import Statement
    from sdscan.languages.renpy.script import RenPy
    from sdscan.languages.script import Script
    from sdscan.languages.source import Source
    from sdscan.model.results import Result
    from sdscan.semantic.meaning import Meaning
    from sdscan.semantic.project import Project

__version__ = VERSION
__all__ = [
    "FILES",
    "SCRIPTS",
    "TEXTS",
    "Block",
    "Call",
    "CannotJudge",
    "Declaration",
    "Edit",
    "Example",
    "Fact",
    "Finding",
    "Meaning",
    "Names",
    "Paths",
    "Pattern",
    "Patterns",
    "Place",
    "Project",
    "Python",
    "Reference",
    "RenPy",
    "Report",
    "Resource",
    "Result",
    "Rule",
    "ScanError",
    "Scanner",
    "Scope",
    "Script",
    "Source",
    "Span",
    "Spanned",
    "Statement",
    "Table",
    "check",
    "holds_python",
    "language_of",
    "option",
    "suggest",
    "typed_path",
]  # fmt: skip

# Loaded on first use, so that git starts before any does, and a cached run skips most.
_LAZY = {
    "check": "engine.scanner",
    "Scanner": "engine.scanner",
    "Result": "model.results",
    "Python": "languages.python.script",
    "RenPy": "languages.renpy.script",
    "Statement": "languages.renpy.lines",
    "Resource": "languages.godot.resource",
    "Script": "languages.script",
    "Source": "languages.source",
    "Project": "semantic.project",
    "Meaning": "semantic.meaning",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'sdscan' has no attribute {name!r}")
        return getattr(import_module(f"sdscan.{_LAZY[name]}"), name)
