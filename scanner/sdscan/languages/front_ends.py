"""Picks the front end for a file. A new language adds its row here."""

from functools import cache
from importlib import import_module

from sdscan.languages.document import Document
from sdscan.languages.source import Source
from sdscan.model.kinds import language_of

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


@cache
def _front_end(language: str) -> type[Source]:
    module, name = _FRONT_ENDS.get(language, ("source", "Source"))
    front_end: type[Source] = getattr(import_module(f"{__package__}.{module}"), name)
    return front_end
