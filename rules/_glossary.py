"""Reads retired words from a Markdown table, as people type one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sdscan import ScanError, open_source

_DELIMITER = r"[|:\s]*+[-—－][-—－|:：\s]*+"
_HEADING = r"(#{1,6})\s*(.*)"
_LINK = r"\[([^\[\]]*)\]\([^()]*\)"
_NOTE = r"[(（\[【][^()（）\[\]【】]*[)）\]】]"
_SEPARATOR = r"[/／、,，;；]|<br\s*/?>"
_MARKS = r"~~|</?\w+>|[「」『』“”‘’\"《》\u200b\ufeff]"
_WILDCARD = "\0"
_PLAIN_TITLE = 7  # a level below every heading


class Row(NamedTuple):
    words: list[str]
    replacement: str


class _Title(NamedTuple):
    row: int
    level: int
    text: str


def read_glossary(text: str, section: str) -> list[Row]:
    lines = _visible_lines(text)
    tables = list(_tables(_section(lines, section) if section else lines))
    if not tables:
        raise ScanError("the glossary has no table there (a header row, then a `|---|` row)")
    if len(tables) > 1 and not section:
        raise ScanError(
            "the glossary has several tables; set `section` to the heading of the right one"
        )
    return [
        Row(_words(cells[0]), cells[1].replace("`", "").replace("**", "") if cells[1:] else "")
        for table in tables
        for cells in table
    ]


def _visible_lines(text: str) -> list[str]:
    """Less fenced code and comments."""
    page = open_source("glossary.md", text.encode())
    visible = page.without(page.comments)
    prose = b"".join(visible[start:end] for start, end in page.prose).decode()
    return [line.strip().lstrip(">").strip() for line in prose.replace("｜", "|").split("\n")]


def _section(lines: list[str], title: str) -> list[str]:
    """The lines under a heading, or under a line of text that serves as one."""
    wanted = _plain(title)
    titles = [
        _Title(row, len(heading[1]) if heading else _PLAIN_TITLE, _plain(line))
        for row, line in enumerate(lines)
        if (heading := re.match(_HEADING, line)) or (line and "|" not in line)
    ]
    headings = [each for each in titles if each.level < _PLAIN_TITLE]
    named = [each for each in headings if each.text == wanted]
    named = named or [each for each in titles if each.text == wanted]
    if not named and len(named := [each for each in headings if wanted in each.text]) != 1:
        listed = ", ".join(f"`{lines[each.row].strip('# ')}`" for each in headings[:20])
        raise ScanError(f"the glossary has no one heading `{title}`; it has {listed or 'none'}")
    chosen = []
    for start, level, _ in named:
        first_row = next((row for row in range(start, len(lines)) if "|" in lines[row]), start)
        after = first_row if level == _PLAIN_TITLE else start
        ends = (each.row for each in titles if each.level <= level and each.row > after)
        chosen += lines[start : next(ends, len(lines))]
    return chosen


def _plain(title: str) -> str:
    return re.sub(r"[\W_]+", "", title).casefold()


def _tables(lines: list[str]) -> Iterator[list[list[str]]]:
    """The body rows of each table. A blank line inside one does not end it."""
    lines = [line for line in lines if line.strip("| \t\u3000")]
    starts = [i for i, line in enumerate(lines) if i and "|" in line and _is_delimiter(line)]
    for start, following in zip(starts, [*starts[1:], len(lines) + 1], strict=False):
        rows, has_edge = [], lines[start].startswith("|")
        for line in lines[start + 1 : following - 1]:
            # A forgotten first bar still makes a row, but a sentence with a bar in it does not.
            is_row = line.startswith("|") or line.endswith("|") or ("|" in line and not has_edge)
            if is_row:
                rows.append(
                    [cell.strip() for cell in re.split(r"(?<!\\)\|", line.removeprefix("|"))]
                )
        yield rows


def _is_delimiter(line: str) -> bool:
    """`| - | - |` below other rows is a placeholder row, but `|-|-|` is not."""
    return bool(re.fullmatch(_DELIMITER, line)) and not re.fullmatch(r"(?:\|\s+[-—－]\s+)+\|", line)


def _words(cell: str) -> list[str]:
    cell = re.sub(
        r"`([^`]*)`", lambda code: code[1].replace("*", _WILDCARD), re.sub(_LINK, r"\1", cell)
    )
    cell = re.sub(r"\\(.)", r"\1", cell.replace("\\*", _WILDCARD))
    bare = re.sub(_NOTE, "", re.sub(_NOTE, "", cell))
    cell = bare if re.search(r"\w", bare) else re.sub(r"[()（）\[\]【】]", "", cell)
    cell = re.sub(r"\*\*(.+?\*?)\*\*", r"\1", cell)
    words = []
    for part in re.split(_SEPARATOR, re.sub(_MARKS, "", re.sub(r"<br\s*/?>", "/", cell))):
        word = " ".join(part.split())
        if italic := re.fullmatch(r"([*_'])(?!_)(.+)\1", word):
            word = italic[2]
        if re.search(r"[^\W_]", word):
            words.append(word.replace(_WILDCARD, "*").replace("＊", "*"))
    return words
