"""What is remembered of a rule's project stage."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, Literal, NamedTuple

from sdscan.model.records import PackedIds

FileSet = int  # one bit for each of a memo's `paths`
Words = str  # each between two NULs, so that thousands load at once

# In a sweep, in place of a language or a game.
ANY: Final = "*"
CHECKED: Final = "<checked>"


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
    # What it looked up by name: under a file's path, or under the facts' name for any file.
    words: Mapping[str, Words]
    sweeps: frozenset[Sweep]
    answers: Mapping[Question, Sequence[str]]
    findings: Mapping[str, bytes]  # by file, packed
    unjudged: Mapping[str, Cause]  # by file

    def looked_up(self, holder: str, words: Iterable[str]) -> bool:
        known = self.words.get(holder, "")
        return any(f"\0{word}\0" in known for word in words)


class ProjectMemo(NamedTuple):
    runs: dict[str, ProjectRun]
    seen: dict[str, PackedIds]  # by file
    paths: list[str]  # a new one is added at the end, so each keeps its bit
    gone: set[str]  # those of `paths` that are no longer listed


def joined(words: Iterable[str]) -> Words:
    return "\0".join(["", *words, ""])
