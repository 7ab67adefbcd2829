"""sdscan's public API: what a rule imports, and `check` for gate scripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from sdscan.errors import ScanError, suggest
from sdscan.findings import Finding
from sdscan.languages import FILES, SCRIPTS, TEXTS, holds_python, language_of
from sdscan.languages.model import (
    Block,
    Call,
    Declaration,
    Place,
    Reference,
    Scope,
    Span,
    Spanned,
)
from sdscan.options import Patterns, Table, option
from sdscan.patterns import Names, Paths, Pattern, typed_path
from sdscan.rule import Example, Fact, Report, Rule
from sdscan.version import VERSION

if TYPE_CHECKING:
    from sdscan.engine.api import check
    from sdscan.engine.result import Result
    from sdscan.languages.python import Python
    from sdscan.languages.renpy import RenPy
    from sdscan.languages.renpy.lines import Statement
    from sdscan.languages.resource import Resource
    from sdscan.languages.script import Script
    from sdscan.languages.source import Source
    from sdscan.project import Project
    from sdscan.project.meaning import Meaning

__version__ = VERSION
__all__ = [
    "FILES", "SCRIPTS", "TEXTS", "Block", "Call", "Declaration", "Example", "Fact", "Finding",
    "Meaning", "Names", "Paths", "Pattern", "Patterns", "Place", "Project", "Python", "Reference",
    "RenPy", "Report", "Resource", "Result", "Rule", "ScanError", "Scope", "Script", "Source",
    "Span", "Spanned", "Statement", "Table", "check", "holds_python", "language_of", "option",
    "suggest", "typed_path",
]  # fmt: skip

# Loaded on first use, so that git starts before any does, and a cached run skips most.
_LAZY = {
    "check": "engine.api",
    "Result": "engine.result",
    "Python": "languages.python",
    "RenPy": "languages.renpy",
    "Statement": "languages.renpy.lines",
    "Resource": "languages.resource",
    "Script": "languages.script",
    "Source": "languages.source",
    "Project": "project",
    "Meaning": "project.meaning",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'sdscan' has no attribute {name!r}")
        return getattr(import_module(f"sdscan.{_LAZY[name]}"), name)
