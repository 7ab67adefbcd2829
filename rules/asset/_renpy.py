"""Ren'Py's paths, for `asset/missing`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate
from posixpath import normpath
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Fact, Project, Span, is_given_by_renpy, name_of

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
    | Queue | Character | DynamicCharacter | im\.(?!Data|ZipFileImage)\w+
    | renpy\.(?:play|displayable|image|movie_cutscene|(?:music|sound)\.(?:play|queue))"""
_NAMES_A_FILE = (
    rb"(?:add|image|contains|ground|idle|hover|insensitive|thumb|bar|shadow|child|mask|caret"
    rb"|font|sound|auto)\s+$"
)
_STAND_INS = ("loadable", "renamed_files", "font_name_map", "font_replacement_map")
_IN_A_TAG = re.compile(
    rb"(?i)(?<![{\\])\{(?:font|image)=([^}\[:]+\.(?:%s))\}" % "|".join(_FOLDER_OF).encode()
)
_SOUNDS = tuple(f".{extension}" for extension in _FOLDERS["audio/"].split())
_TRANSPARENT = ("keyword_argument", "parenthesized_expression")
_ENGINES_OWN = r"_.*|(?:DejaVuSans(?:-Bold)?|TwemojiCOLRv0)\.\w+|(?:blinds|squares)tile\.png"
_PREFIX_SETTINGS = (
    "search_prefixes",
    "special_directory_map",
    "file_prefix",
    "voice_filename_format",
)


class Script(NamedTuple):
    """What one script, or one archive, says of a game's files."""

    loaded: list[Fact]
    prefixes: Sequence[str] = ()
    searched: Sequence[str] = ()  # folders that it adds to the search path
    tested: Sequence[str] = ()
    archived: Sequence[str] = ()


def paths_in(source: RenPy) -> Script:
    settings = (text for word in _PREFIX_SETTINGS for text in source.strings_beside(word))
    return Script(
        [*_loaded(source), *_in_tags(source), *_played_by_name(source)],
        prefixes=[text.partition("{")[0] for text in settings],
        searched=list(source.strings_beside("searchpath")),
        tested=[name for word in _STAND_INS for name in source.strings_beside(word)],
    )


def _loaded(source: RenPy) -> Iterator[Fact]:
    for found in re.finditer(_FILE, source.code):
        node = source.node_at(*found.span())
        if not (
            node and node.type == "string_content" and source.code[node.start_byte - 1] in b"\"'"
        ):
            continue
        string = Span(node.start_byte, node.end_byte)
        name = re.sub(r"^<[^<>]*>|^\d+@", "", source.text(string))
        if source.code[: string.start_byte - 1][-20:].rstrip().endswith(b" auto"):
            name = name.replace("%s", "idle")  # the one picture that such a button needs
        is_computed = re.search(r"[\[%{*:\n]", name) or name.startswith((".", "#"))
        if string.end_byte == found.end() and not is_computed and _is_loaded(source, string, name):
            yield Fact(source.place(string), name)


def _in_tags(source: RenPy) -> Iterator[Fact]:
    for shown in source.shown:
        for found in _IN_A_TAG.finditer(source.code, *shown.at):
            at = Span(*found.span(1))
            yield Fact(source.place(at), re.sub(r"^\d+@", "", source.text(at)))


def _played_by_name(source: RenPy) -> Iterator[Fact]:
    for reading in source.readings_of("play", "queue", "voice"):
        for at in (at for kind, at in reading.parts if kind == "AUDIO"):
            for item in (
                source.items_in(at) if source.code.startswith(b"[", at.start_byte) else [at]
            ):
                name = source.text(item).removeprefix("audio.")
                is_plain = name.isidentifier() and not is_given_by_renpy(name)
                if is_plain and not source.lookup(name, item.start_byte):
                    yield Fact(source.place(item), name, "sound")


def _is_loaded(source: RenPy, string: Span, name: str) -> bool:
    """Whether the engine gets this very string. A function of the game might build on it."""
    node = source.node_at(string.start_byte - 1, string.end_byte + 1)
    node = (node and source.kind_of(node) == "string" and node.parent) or None
    # A list of sounds is played in turn, but of a list of images only one need exist.
    is_sound = _FOLDER_OF[name.rpartition(".")[2].lower()] == "audio/"
    while node and (node.type in _TRANSPARENT or (node.type == "list" and is_sound)):
        node = node.parent
    if node and node.type == "argument_list" and node.parent:
        return bool(re.fullmatch(_LOADERS, source.compact(node.parent.named_children[0])))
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


def missing(project: Project, scripts: list[Script], game: str) -> Iterator[Absent]:
    """The engine ignores letter case."""
    present = _present(project, scripts, game)
    prefixes = {form for s in scripts for prefix in s.prefixes for form in (prefix, f"{prefix}/")}
    tested = {name for script in scripts for name in script.tested}
    loaded = [fact for script in scripts for fact in script.loaded]
    yield from _unnamed(project, [fact for fact in loaded if fact.kind == "sound"], present, game)
    for at, written, kind in loaded:
        if not kind and written not in tested and not re.fullmatch(_ENGINES_OWN, written):
            name = re.sub("/+", "/", unicodedata.normalize("NFC", written)).lstrip("/")
            own_folder = _FOLDER_OF[name.rpartition(".")[2].lower()]
            folders = ("", own_folder, "images/", *prefixes)
            if not any((folder + name).lower() in present for folder in folders):
                yield Absent(at, written, game, [game + name, game + own_folder + name])


def _unnamed(
    project: Project, played: list[Fact], present: set[str], game: str
) -> Iterator[Absent]:
    """A sound's name is a variable, or that of a file below `audio/`."""
    files = {name_of(path).rpartition(".")[0] for path in present if path.endswith(_SOUNDS)}
    for at, name, _ in (fact for fact in played if fact.name not in files):
        variables = project.renpy.store(game).names
        if name not in variables and f"audio.{name}" not in variables:
            yield Absent(
                at, name, game, [f"{game}audio/{name}{each}" for each in (".ogg", ".mp3", "")]
            )


def _present(project: Project, scripts: list[Script], game: str) -> set[str]:
    """A folder on the search path may be named from the game's folder, or from one above it."""
    searched = {folder.strip("/") for script in scripts for folder in script.searched}
    homes = ["", *accumulate(f"{name}/" for name in game.split("/")[:-1])]
    tops = {game, *(f"{normpath(home + folder)}/" for home in homes for folder in searched)}
    present = {
        p.removeprefix(top).lower() for top in tops for p in project.files if p.startswith(top)
    }
    present |= {name.lower() for script in scripts for name in script.archived}
    return present | {path.split("/", 2)[2] for path in present if re.match("tl/.*/", path)}
