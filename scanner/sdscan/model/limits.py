"""How much input is read. Past a limit a file is `scan/unreadable`, never silently passed."""

MEGABYTE = 1_000_000
CODE_BYTES = 2 * MEGABYTE  # a syntax tree can take 150 times the size of its text
RENPY_BYTES = 16 * MEGABYTE
TEXT_BYTES = 64 * MEGABYTE
ASSET_HEAD_BYTES = 4096
INDENT_LEVELS = 100
TREE_DEPTH = 10_000
PARSE_SECONDS = 5


def size_limit(language: str) -> int:
    if language in ("gdscript", "python"):
        return CODE_BYTES
    return RENPY_BYTES if language == "renpy" else TEXT_BYTES


def bytes_to_read(language: str) -> int:
    """Enough of a file to scan it, or to know that it is too large."""
    return ASSET_HEAD_BYTES if language == "asset" else size_limit(language) + 1
