"""The kinds of file, told by their names."""

from collections.abc import Iterable
from functools import lru_cache

SCRIPTS = frozenset({"gdscript", "python", "renpy"})
TEXTS = SCRIPTS | {"resource", "markdown", "json", "other", "plain"}
BINARIES = frozenset({"asset", "archive"})
FILES = TEXTS | BINARIES | {"uid", "unknown"}

# The Pygments lexer for each extension. Extensions that binary formats share are left out.
LEXERS = {
    extension: lexer
    for lexer, extensions in {
        "bash": "sh bash zsh",
        "batch": "bat cmd",
        "cpp": "c cc cpp cxx h hh hpp",
        "csharp": "cs",
        "css": "css",
        "cython": "pyx pxd pxi",
        "dart": "dart",
        "glsl": "gdshader gdshaderinc shader glsl vert frag",
        "go": "go",
        "groovy": "gradle groovy",
        "haxe": "hx",
        "hlsl": "hlsl",
        "html": "html htm",
        "ini": "cfg ini gdextension",
        "java": "java",
        "javascript": "js mjs cjs",
        "jsx": "jsx",
        "kotlin": "kt kts",
        "lua": "lua",
        "perl": "pl pm",
        "php": "php",
        "powershell": "ps1 psm1",
        "python": "pyi",
        "ruby": "rb",
        "rust": "rs",
        "scss": "scss",
        "sql": "sql",
        "swift": "swift",
        "toml": "toml",
        "tsx": "tsx",
        "typescript": "ts mts",
        "xml": "xml",
        "yaml": "yml yaml",
    }.items()
    for extension in extensions.split()
}

_LANGUAGES = dict.fromkeys(LEXERS, "other") | {
    extension: language
    for language, extensions in {
        "gdscript": "gd",
        "python": "py pyw",
        "renpy": "rpy rpym",
        "resource": "tscn tres godot",
        "markdown": "md markdown",
        "json": "json jsonc",
        "plain": "txt csv tsv rst po",
        "asset": "png jpg jpeg webp avif gif bmp svg wav ogg oga opus mp3 flac",
        "uid": "uid import",
        "archive": "rpa",
    }.items()
    for extension in extensions.split()
}


@lru_cache(maxsize=1 << 14)
def language_of(path: str) -> str:
    """A file's kind, by its extension."""
    _, dot, extension = path.rpartition(".")
    language = _LANGUAGES.get(extension.lower(), "unknown") if dot else "unknown"
    return "renpy" if language == "python" and path.endswith("_ren.py") else language


def holds_python(path: str) -> bool:
    """Whether a file is Python or Ren'Py."""
    return language_of(path) in ("python", "renpy")


def by_language(paths: Iterable[str]) -> dict[str, list[str]]:
    """As `language_of`, for many files at once."""
    grouped: dict[str, list[str]] = {}
    by_extension: dict[str, list[str]] = {}
    for path in paths:
        _, dot, extension = path.rpartition(".")
        if not dot or (group := by_extension.get(extension)) is None:
            group = grouped.setdefault(language_of(path), [])
            if dot and extension != "py":  # which may be Ren'Py's
                by_extension[extension] = group
        group.append(path)
    return grouped
