"""The images that a Ren'Py game defines, and those that its statements show."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Span, name_of

from ._made import ANY, pattern_of, quoted_words

if TYPE_CHECKING:
    from sdscan import RenPy, Statement

PICTURES = (".avif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
_FOLDER_SETTINGS = ("image_directories", "images_directory")
# With these a game's own code has a say in attributes, or in whole names.
ATTRIBUTE_HOOKS = frozenset({"adjust_attributes", "default_attribute_callbacks", "find_target"})
NAME_HOOKS = frozenset({"automatic_images", "missing_scene", "missing_show"})
# An image that anything else makes may take attributes of its own, as `Live2D` does.
_PLAIN = re.compile(
    rb"""["']|(?:im\.\w+|At|Composite|ConditionSwitch|Crop|Fixed|Frame|Image|LiveComposite|Movie"""
    rb"""|Null|SnowBlossom|Solid|Text|Tile|Transform)\s*\("""
)
_LAYER = re.compile(rb"""(?:(?:always|attribute\s+\S+(?:\s+default)?)\s+)?["']([^"'.#:\[]+)["']""")
_IN_A_TAG = re.compile(rb"(?<![{\\])\{image=([^}.\[:#\"']+)\}")

Name = tuple[str, ...]


class Definitions(NamedTuple):
    """Of one script, or of one archive."""

    named: list[Name] = []
    open_tags: list[str] = []  # whose images take any attribute
    layered: dict[str, list[str]] = {}  # the words in each
    made: list[str] = []
    folders: list[str] = []
    hooks: list[str] = []
    quoted: list[str] = []
    files: list[str] = []


def defined_by(script: RenPy) -> Definitions:
    stated = script.statements_of("image", "layeredimage")
    lines = [line for line in stated if line.context == "script"]
    images = [line for line in lines if line.kind == "image" and line.name]
    return Definitions(
        named=[tuple(line.name.split()) for line in images],
        open_tags=[line.name.split()[0] for line in images if _may_take_more(script, line)],
        layered={
            line.name.split()[0]: re.findall(
                r"[-\w]+", script.text(Span(line.start_byte, line.block_end))
            )
            for line in lines
            if line.kind == "layeredimage" and line.name
        },
        made=[*_made_by_python(script), *script.strings_beside("has_image")],
        folders=[name for word in _FOLDER_SETTINGS for name in script.strings_beside(word)],
        hooks=[
            hook for hook in sorted(ATTRIBUTE_HOOKS | NAME_HOOKS) if hook.encode() in script.code
        ],
        quoted=quoted_words(script),
    )


def _made_by_python(script: RenPy) -> Iterator[str]:
    for call in script.calls("copy_images", "image", "register_image"):
        if "renpy" in call.receiver and (given := call.expression.arguments):
            is_copy, last = call.name == "copy_images", given[-1]
            yield (name := pattern_of(script, last if is_copy else given[0]))
            if is_copy or not _PLAIN.match(script.code, last.start_byte):
                yield f"{name} {ANY}"


def _may_take_more(script: RenPy, line: Statement) -> bool:
    value = script.code[line.at.end_byte : line.end_byte].lstrip(b" =(\\\n")
    return not (line.children or _PLAIN.match(value)) or b"[" in value[:80].partition(b"(")[0]


def shown_by(script: RenPy) -> Iterator[tuple[Name, Span]]:
    for reading in script.readings_of("show", "scene"):
        if words := [at for kind, at in reading.parts if kind == "IMAGE_PART"]:
            name = tuple(word for word in map(script.text, words) if not word.startswith("-"))
            if name:
                yield name, Span(words[0].start_byte, words[-1].end_byte)
    for line in script.statements_of("layeredimage"):
        if b"format" not in script.code[line.start_byte : line.block_end]:
            yield from _layers(script, line.children)
    for shown in script.shown:
        for found in _IN_A_TAG.finditer(script.code, *shown.at):
            yield tuple(script.text(at := Span(*found.span(1))).split()), at


def _layers(script: RenPy, lines: list[Statement]) -> Iterator[tuple[Name, Span]]:
    for line in lines:
        if found := _LAYER.match(script.code, line.start_byte, line.end_byte):
            yield tuple(script.text(at := Span(*found.span(1))).split()), at
        yield from _layers(script, line.children)


def named_by_files(paths: Iterable[str], folders: tuple[str, ...]) -> Iterator[tuple[Name, str]]:
    """A picture in a folder of images defines one: in lower case, and without its `@2`."""
    for path in paths:
        if (folded := unicodedata.normalize("NFC", path).lower()).startswith(folders):
            stem = name_of(folded).rpartition(".")[0].partition("@")[0]
            if folded.endswith(PICTURES) and (name := tuple(stem.split())):
                yield name, path


def image_folders(game: str, definitions: Iterable[Definitions]) -> tuple[str, ...]:
    named = {"images", *(folder.strip("/") for each in definitions for folder in each.folders)}
    return tuple(f"{game}{folder}/".lower() if folder else game.lower() for folder in sorted(named))
