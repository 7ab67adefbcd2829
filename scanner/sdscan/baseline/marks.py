"""Marks: a few characters for each finding, made from its line and the lines beside it.

They tell the new finding from the old ones in a function, and let a finding follow its lines into
another function, as when a helper is extracted. Like fingerprints, they are part of the format.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from zlib import crc32

from sdscan.baseline.fingerprint import ALPHABET, EMPTY, telling_words
from sdscan.model.findings import Key
from sdscan.tuples import NamedTuple

_LINE, _NEIGHBOUR = 3, 2  # characters
_SIZE = _LINE + 2 * _NEIGHBOUR
_TELLING_LENGTH = 10
_BOILERPLATE = rb"\s*(?:@|(?:static|func|async|def|class|class_name|extends|label)\b)"
_COMMENT = (b"#", b"//", b";")


def mark(subject: str, lines: Sequence[bytes], index: int) -> str:
    """A neighbour that unrelated code could have as well is left empty."""
    line = b"".join(lines[index].split())
    marked = _short(subject.encode(errors="replace") + line, _LINE)
    for beside in (lines[max(index - 3, 0) : index][::-1], lines[index + 1 : index + 4]):
        written = next(filter(bytes.strip, beside), b"")
        text = b"".join(written.split())
        is_telling = len(text) >= _TELLING_LENGTH and not re.match(_BOILERPLATE, written)
        # `else:` beside `return false` could be anywhere.
        is_telling &= len(telling_words(written)) >= (1 if telling_words(lines[index]) else 2)
        is_telling &= line.startswith(_COMMENT) or not text.startswith(_COMMENT)
        marked += _short(text, _NEIGHBOUR) if is_telling else EMPTY * _NEIGHBOUR
    return marked


def _short(text: bytes, size: int) -> str:
    value = crc32(text)
    return "".join(ALPHABET[value >> 6 * place & 63] for place in range(size))


def split(marks: str) -> list[str]:
    return [marks[start : start + _SIZE] for start in range(0, len(marks), _SIZE)]


class Sifted(NamedTuple):
    is_old: list[bool]  # for each of the new marks
    left: list[str]  # the old marks that no new one matches


def sift(old: Sequence[str], new: Sequence[str]) -> Sifted:
    left, is_old = list(old), [False] * len(new)
    for size in (_SIZE, _LINE):  # where two lines are the same, their neighbours decide
        for index, each in enumerate(new):
            same = (
                None if is_old[index] else next((m for m in left if m[:size] == each[:size]), None)
            )
            if same:
                left.remove(same)
                is_old[index] = True
    return Sifted(is_old, left)


def oldest_first(recorded: str, marks: Sequence[str]) -> list[int]:
    """The indexes of `marks`, those that are among the `recorded` ones first."""
    is_old = sift(split(recorded), marks).is_old
    return sorted(range(len(marks)), key=lambda index: not is_old[index])


class Departures:
    """The marks of accepted findings that have left their key."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[str, str], list[list[Key]]] = {}

    def add(self, key: Key, marks: Iterable[str]) -> None:
        for each in marks:
            ticket = [key]  # shared by both neighbours, and emptied when it is claimed
            for clue in _clues(each):
                self._waiting.setdefault((key.rule, clue), []).append(ticket)

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def claim(self, rule: str, arrived: str) -> Key | None:
        """Where a finding came from, if its line and a neighbour are those of one that left."""
        for clue in _clues(arrived):
            tickets = self._waiting.get((rule, clue), [])
            while tickets:
                if ticket := tickets.pop():
                    return ticket.pop()
        return None


def _clues(marked: str) -> list[str]:
    line, before, after = marked[:_LINE], marked[_LINE:-_NEIGHBOUR], marked[-_NEIGHBOUR:]
    return [clue for clue in (f"{before}<{line}", f"{line}>{after}") if line and EMPTY not in clue]
