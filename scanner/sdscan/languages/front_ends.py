"""Picks the front end for a file. A new language adds its row here."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

from sdscan.languages.document import Document
from sdscan.languages.source import Source
from sdscan.model.kinds import SCRIPTS, language_of

if TYPE_CHECKING:
    from sdscan.languages.script import Script

_FRONT_ENDS = {
    "gdscript": ("gdscript.script", "GDScript"),
    "python": ("python.script", "Python"),
    "renpy": ("renpy.script", "RenPy"),
    "resource": ("godot.resource", "Resource"),
    "markdown": ("markdown", "Markdown"),
    "json": ("lexed", "Json"),
    "other": ("lexed", "Lexed"),
    "archive": ("renpy.archive", "Archive"),
    "uid": ("godot.resource", "Sidecar"),
}


def open_source(path: str, content: bytes) -> Source:
    """The source for a file's content. Raises `Unreadable`."""
    language = language_of(path)
    document = Document(content, language)
    return _front_end(language)(path, language, document.data, document)


def load_front_ends(languages: Iterable[str]) -> None:
    """With their grammars, so that workers which are forked after this share them."""
    for language in sorted(SCRIPTS.intersection(languages)):
        cast("type[Script]", _front_end(language)).grammar.kinds  # noqa: B018


@cache
def _front_end(language: str) -> type[Source]:
    module, name = _FRONT_ENDS.get(language, ("source", "Source"))
    front_end: type[Source] = getattr(import_module(f"{__package__}.{module}"), name)
    return front_end
