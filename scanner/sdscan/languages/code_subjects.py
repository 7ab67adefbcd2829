"""Spells a piece of code as a subject, which no formatter and no renaming changes."""

import re
from collections.abc import Callable, Iterator
from zlib import crc32

from sdscan.model.subjects import own_name, shape_of

_STRING = r"""(?:"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_TOKEN = rf"(?s)(?P<string>{_STRING})|(?P<number>\.?\d[\w.]*+)|(?P<word>\w++)|[^\s\\]"
_KEYWORDS = frozenset("and await elif else if in is not or return while".split())
_MOST_TOKENS = 24
_LONGEST_STRING = 40


def code_subject(code: str, is_own: Callable[[str], bool]) -> str:
    """`is_own` tells the words that name something of the project's."""
    if code.isidentifier() and code.isascii():
        return own_name(code) if is_own(code) else code
    tokens = list(_without_layout(list(_tokens(code, is_own))))
    shown = re.sub(r"(?<=\w)\0(?=[\w~])", " ", "\0".join(tokens[:_MOST_TOKENS])).replace("\0", "")
    rest = shape_of(" ".join(tokens[_MOST_TOKENS:]))
    return f"{shown}...{crc32(rest.encode()):08x}" if rest else shown


def _tokens(code: str, is_own: Callable[[str], bool]) -> Iterator[str]:
    before = ""
    for token in re.finditer(_TOKEN, code):
        text = token[0]
        if token["string"]:
            value = re.sub(r"""\\(["'])""", r"\1", text).strip("\"'").replace("'", '"')
            is_long = len(value) > _LONGEST_STRING
            yield f'"{crc32(value.encode()):08x}"' if is_long else f'"{value}"'
        elif token["number"]:
            yield re.sub(r"\.$", ".0", re.sub(r"^\.", "0.", text.lower()))
        else:
            yield own_name(text) if token["word"] and before != "." and is_own(text) else text
        before = text


def _without_layout(tokens: list[str]) -> Iterator[str]:
    """Less the brackets that only group or wrap, and the commas that end a list."""
    is_call: list[bool] = []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token == "(":
            is_kept = bool(re.search(r"[\w)\]]$", before)) and before not in _KEYWORDS
            is_call.append(is_kept)
        elif token == ")":
            is_kept = is_call.pop() if is_call else True
        else:
            is_kept = token != "," or after not in (")", "]", "}")
        if is_kept:
            yield token
