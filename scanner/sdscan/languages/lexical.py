"""Finds comments and strings without a parser."""

import re
from collections.abc import Iterable, Iterator

from sdscan.model.places import Span, as_span

WORD_BYTES = frozenset(b"_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") | set(
    range(0x80, 0x100)
)
_SPACE_FOR_OTHERS = bytes(byte if byte in WORD_BYTES else ord(" ") for byte in range(256))
WORD = rb"[\w\x80-\xff]++"
NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*+"
# The usual string, in the quotes `Q`. A class of one character is passed ten times as fast.
_QUICKLY = rb"Q[^Q]++(?<!\\)Q"
USUAL_STRING = _QUICKLY.replace(b"Q", b'"')


def string_pattern(quotes: bytes, *, multiline: bool = True) -> bytes:
    """Any string in one of `quotes`. An open one runs on, so that no search goes quadratic."""
    forms = rb"""QQQ(?:[^Q\\]++|\\.|Q(?!QQ))*+(?:QQQ)?|Q(?:[^Q\\N]++|\\.)*+Q?"""
    forms = _QUICKLY + b"|" + forms.replace(b"N", b"") if multiline else forms.replace(b"N", rb"\n")
    return b"|".join(forms.replace(b"Q", bytes([quote])) for quote in quotes)


class Lexicon:
    """What strings and line comments look like in one language."""

    def __init__(self, string: bytes, quotes: bytes, marker: bytes = b"#") -> None:
        self.string = re.compile(string, re.DOTALL)
        # One match for each comment: the code and strings before it are skipped in C.
        skip = rb"(?:[^%s%s]++|%s)*+" % (marker, quotes, string)
        self._comment = re.compile(skip + rb"(%s[^\n]*+)?" % marker, re.DOTALL)

    def comments(self, data: bytes) -> list[Span]:
        return [as_span(found.span(1)) for found in self._comment.finditer(data) if found.lastindex]

    def strings(self, code: bytes) -> list[Span]:
        """The strings of `code`, whose comments have been blanked."""
        return [as_span(found.span()) for found in self.string.finditer(code)]


def blank(data: bytes, spans: Iterable[Span], filler: bytes = b" ") -> bytes:
    """A copy of the same length with `spans` overwritten."""
    copy = bytearray(data)
    for start, end in spans:
        copy[start:end] = filler * (end - start)
    return bytes(copy)


def inside_quotes(data: bytes, string: Span) -> Span:
    start, end = string
    quote = data[start : start + 1]
    width = 3 if end - start >= 6 and data.startswith(quote * 3, start) else 1
    closed = end - start > width and data.endswith(quote * width, start, end)
    return Span(start + width, end - width if closed else end)


def is_word(data: bytes) -> bool:
    return WORD_BYTES.issuperset(data)


def vocabulary(data: bytes) -> set[bytes]:
    return set(data.translate(_SPACE_FOR_OTHERS).split())


def word_offsets(data: bytes, word: bytes) -> Iterator[int]:
    """Where `word` stands whole. `bytes.find` is many times faster than a `\\b` pattern."""
    start = data.find(word) if word else -1
    while start >= 0:
        end = start + len(word)
        if not (start and data[start - 1] in WORD_BYTES) and (
            end == len(data) or data[end] not in WORD_BYTES
        ):
            yield start
        start = data.find(word, end)
