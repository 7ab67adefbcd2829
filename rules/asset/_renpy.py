"""Ren'Py's paths, for `asset/missing`."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Fact, Project, Span

from ._absent import Absent

if TYPE_CHECKING:
    from sdscan import RenPy, Statement

_FOLDERS = {
    "images/": "png jpg jpeg webp avif svg gif bmp",
    "audio/": "ogg oga opus mp3 mp2 wav flac webm ogv mkv mp4 avi mpg",
    "fonts/": "ttf otf ttc woff woff2",
}
_FOLDER_OF = {extension: folder for folder, all_ in _FOLDERS.items() for extension in all_.split()}
_FILE = rb"(?i)\.(?:%s)(?=[\"'])" % "|".join(_FOLDER_OF).encode()
_LOADERS = r"""(?x) Image | Transform | Frame | Tile | Crop | Composite | LiveComposite | At | Movie
    | AlphaMask | ImageDissolve | Flatten | Fixed | SnowBlossom | ConditionSwitch | Animation | Play
    | Queue | im\.(?!Data|ZipFileImage)\w+
    | renpy\.(?:play|displayable|image|movie_cutscene|(?:music|sound)\.(?:play|queue))"""
_NAMES_A_FILE = (
    rb"(?:add|image|contains|ground|idle|hover|insensitive|thumb|bar|shadow|child|mask|caret"
    rb"|font|sound)\s+$"
)
_TRANSPARENT = ("keyword_argument", "parenthesized_expression")
_ENGINES_OWN = r"_.*|(?:DejaVuSans(?:-Bold)?|TwemojiCOLRv0)\.\w+|(?:blinds|squares)tile\.png"
_PREFIX_SETTINGS = (
    "search_prefixes",
    "special_directory_map",
    "file_prefix",
    "voice_filename_format",
)


def paths_in(source: RenPy) -> Iterator[Fact]:
    whole = source.place(None)
    for word in _PREFIX_SETTINGS:
        yield from (
            Fact(whole, text.partition("{")[0], "prefix") for text in source.strings_beside(word)
        )
    yield from (Fact(whole, text, "tested") for text in source.strings_beside("loadable"))
    yield from (Fact(whole, text, "searchpath") for text in source.strings_beside("searchpath"))
    for found in re.finditer(_FILE, source.code):
        string = source.strings[bisect_right(source.strings, found.span()) - 1]
        name = re.sub(r"^<[^<>]*>", "", source.text(string))
        is_computed = re.search(r"[\[%{*:\n]", name) or name.startswith((".", "#"))
        if string.end_byte == found.end() and not is_computed and _is_loaded(source, string, name):
            yield Fact(source.place(string), name, "file")


def _is_loaded(source: RenPy, string: Span, name: str) -> bool:
    """Whether the engine gets this very string. A function of the game might build on it."""
    node = source.node_at(string.start_byte - 1, string.end_byte + 1)
    node = (node and source.kind_of(node) == "string" and node.parent) or None
    # A list of sounds is played in turn, but of a list of images only one need exist.
    is_sound = _FOLDER_OF[name.rpartition(".")[2].lower()] == "audio/"
    while node and (node.type in _TRANSPARENT or (node.type == "list" and is_sound)):
        node = node.parent
    if node and node.type == "argument_list" and node.parent:
        return bool(re.fullmatch(_LOADERS, source.text(node.parent.named_children[0])))
    line = source.statement_at(string.start_byte)
    return bool(
        node
        and line
        and node.type == "expression_statement"
        and _takes_file(source, line, string, name)
    )


def _takes_file(source: RenPy, line: Statement, string: Span, name: str) -> bool:
    if line.kind in ("define", "default", "amend"):
        is_setting = line.name.startswith(("gui.", "config.", "audio."))
        return is_setting or name.startswith((*_FOLDERS, "gui/"))
    if line.context == "script":
        return line.kind in ("image", "show", "scene", "play", "queue", "voice", "style")
    if line.context in ("atl", "layers"):
        return line.kind != "if"
    before = source.code[line.start_byte : string.start_byte - 1]
    return line.context != "test" and (not before or bool(re.search(_NAMES_A_FILE, before[-40:])))


def missing(project: Project, facts: list[Fact], game: str) -> Iterator[Absent]:
    """Each path that leads nowhere, and where the file was looked for. Case is ignored."""
    present = {path.removeprefix(game).lower() for path in project.files if path.startswith(game)}
    present |= {path.split("/", 2)[2] for path in present if re.match("tl/.*/", path)}
    prefixes = {fact.name for fact in facts if fact.kind == "prefix"}
    prefixes |= {f"{prefix}/" for prefix in prefixes}
    tested = {fact.name for fact in facts if fact.kind == "tested"}
    # A folder that the game adds may lie anywhere and hold anything, unless it is named for fonts.
    added = [fact.name for fact in facts if fact.kind == "searchpath"]
    if any("font" not in folder for folder in added):
        return
    for fact in facts:
        if (
            fact.kind == "file"
            and fact.name not in tested
            and not re.fullmatch(_ENGINES_OWN, fact.name)
        ):
            name = re.sub("/+", "/", unicodedata.normalize("NFC", fact.name)).lstrip("/")
            own_folder = _FOLDER_OF[name.rpartition(".")[2].lower()]
            folders = ["", own_folder, "images/", *prefixes]
            may_be_added = added and own_folder == "fonts/"
            if not (may_be_added or any((folder + name).lower() in present for folder in folders)):
                yield Absent(fact.at, fact.name, [game + name, game + own_folder + name])
