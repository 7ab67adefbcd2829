"""What is remembered of a rule's project stage."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, Literal
from zlib import crc32

from sdscan.model.records import PackedIds
from sdscan.tuples import NamedTuple

FileSet = int  # one bit for each of a memo's `paths`

# In a sweep, in place of a language or a game.
ANY: Final = "*"
CHECKED: Final = "<checked>"
_MARK_BYTES = 4


class Cause(NamedTuple):
    """Why a rule has not judged a file. The text follows its name: `could not be read`."""

    text: str
    is_partial: bool = False  # the rest of the file was judged


class Question(NamedTuple):
    """What a rule asked of the disk, beyond the listing."""

    kind: Literal["unseen", "with_ignored"]
    paths: tuple[str, ...]
    suffixes: tuple[str, ...] = ()


class Sweep(NamedTuple):
    """Facts that a rule read of every file of a kind, and so would have read of a new one."""

    facts: str
    kind: str  # a language, `ANY`, or `CHECKED` for the files that the rule covers
    game: str | None = ANY  # in Godot


class ProjectRun(NamedTuple):
    """One rule's project stage, with all that it depended on."""

    keys: Mapping[str, str]  # of its own task, and of each whose facts it read
    reads: Mapping[str, FileSet]  # by the name of the facts
    words: bytes  # those that it looked up, from `word_marks`
    sweeps: frozenset[Sweep]
    answers: Mapping[Question, Sequence[str]]
    findings: Mapping[str, bytes]  # by file, packed
    unjudged: Mapping[str, Cause]  # by file

    def looked_up(self, holder: str, words: Iterable[str]) -> bool:
        """It may wrongly say yes, which only costs time."""
        return any(mark in self.words for mark in word_marks(holder, words))


class ProjectMemo(NamedTuple):
    runs: dict[str, ProjectRun]
    paths: list[str]  # a new one is added at the end, so each keeps its bit
    seen: list[PackedIds]  # for each of `paths`; empty if it was not read
    gone: set[str]  # those of `paths` that are no longer listed


def word_marks(holder: str, words: Iterable[str]) -> list[bytes]:
    """`holder` is the file in which they are looked up, or the name of the facts for any file."""
    start = crc32(f"{holder}\0".encode(errors="replace"))
    return [crc32(word.encode(errors="replace"), start).to_bytes(_MARK_BYTES) for word in words]
