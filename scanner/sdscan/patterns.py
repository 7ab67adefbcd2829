"""The three kinds of pattern that users write: paths, regular expressions and wildcards."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from sdscan.errors import ScanError
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    import regex

REGEX_SECONDS = 2


def normalize_path(path: str) -> str:
    """The one spelling of a path that is the same on Windows, macOS and Linux."""
    return path if path.isascii() else unicodedata.normalize("NFC", path)


def typed_path(text: str) -> str:
    """A path as someone typed it into the configuration."""
    path = re.sub(r"\\(?![\[\]#! ])", "/", text.strip())
    return normalize_path(re.sub(r"^(?:\./|res://)", "/", path))


def as_pattern(path: str) -> str:
    """A path whose brackets stand for themselves in a pattern."""
    return re.sub(r"[\[\]]", r"\\\g<0>", path)


class Paths:
    """Gitignore-style patterns. `path in paths` tests a path relative to the project's root."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self.patterns = tuple(patterns)

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def __contains__(self, path: str) -> bool:
        for glob in reversed(self._globs):  # the last pattern wins
            if glob.literal in path and glob.regex.search(path):
                return glob.includes
        return False

    @cached_property
    def _globs(self) -> list[_Glob]:
        return list(map(_compile_glob, self.patterns))

    def among(self, files: Collection[str]) -> set[str]:
        """As `in`, for many files at once."""
        matched: set[str] = set()
        for glob in self._globs:
            if glob.includes:
                matched.update(glob.among(files))
            else:
                matched = matched.difference(glob.among(matched))
        return matched

    def without(self, files: list[str]) -> list[str]:
        """`files` less those that match; the same list if none does."""
        matched = self.among(files) if self.patterns else None
        return [path for path in files if path not in matched] if matched else files

    def unmatched(self, files: Collection[str]) -> list[str]:
        """The patterns that match none of `files`."""
        pairs = zip(self.patterns, self._globs, strict=True)
        return [text for text, glob in pairs if not any(glob.among(files))]


class Selection(NamedTuple):
    """The files of a rule, by its options."""

    paths: Paths
    skips: Paths  # unless `paths` is set
    exclude: Paths

    def among(self, files: list[str]) -> list[str]:
        chosen = sorted(self.paths.among(files)) if self.paths else self.skips.without(files)
        return self.exclude.without(chosen)


class _Glob(NamedTuple):
    includes: bool
    literal: str  # text that every match holds, which rules most paths out at little cost
    regex: re.Pattern[str]

    def among(self, files: Iterable[str]) -> Iterator[str]:
        literal = self.literal
        return filter(self.regex.search, (path for path in files if literal in path))


# pathspec's regular expression for each pattern. The cache keeps these between runs, because
# importing pathspec takes a quarter of a cached one.
TRANSLATED_GLOBS: dict[str, str] = {}


def _compile_glob(text: str) -> _Glob:
    glob = typed_path(text.lstrip().removeprefix("!"))
    before_escapes = re.split(r"[\[\\]", glob)[0]
    literal = max(re.split(r"[*?/]", before_escapes.strip(". ")), key=len)
    try:
        if glob not in TRANSLATED_GLOBS:
            TRANSLATED_GLOBS[glob] = _translate_glob(glob)
        return _Glob(not text.lstrip().startswith("!"), literal, re.compile(TRANSLATED_GLOBS[glob]))
    except (ValueError, re.error) as error:
        raise ScanError(f"`{text}` is not a valid path pattern") from error


def _translate_glob(glob: str) -> str:
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

    if glob and glob.strip("/") in ("", "."):
        return ""  # the root
    escaped = f"\\{glob}" if glob.startswith("#") else glob
    return "(?s)" + (GitIgnoreBasicPattern.pattern_to_regex(escaped)[0] or "(?!)")


class Pattern:
    """A user's regular expression. One that backtracks without end is stopped and named."""

    def __init__(self, text: str = "") -> None:
        self.text = text

    def __bool__(self) -> bool:
        return bool(self.text)

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        """The expression as the `regex` package compiles it, with no time limit."""
        import regex

        try:
            return regex.compile(self.text, regex.MULTILINE)
        except regex.error as error:
            raise ScanError(f"`{self.text}` is not a valid regular expression: {error}") from error

    def finditer(self, text: str) -> Iterator[regex.Match[str]]:
        """Every match, in order."""
        seconds = REGEX_SECONDS * (1 + len(text) // 1_000_000)
        try:
            return iter(list(self.compiled.finditer(text, timeout=seconds)))
        except TimeoutError:
            raise ScanError(
                f"the regular expression `{self.text}` ran for over {seconds} seconds; "
                "look for a repeat inside a repeat, such as `(a+)+`"
            ) from None

    def search(self, text: str) -> regex.Match[str] | None:
        """The first match."""
        return next(self.finditer(text), None)

    def fullmatch(self, text: str) -> regex.Match[str] | None:
        """A match of the whole text."""
        return self._whole.search(text)

    @cached_property
    def _whole(self) -> Pattern:
        return Pattern(rf"\A(?:{self.text})\Z")


class Names:
    """Dotted names with `*` wildcards. A name also covers what lies below it."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = tuple(name.strip().removesuffix("()") for name in names)

    def __bool__(self) -> bool:
        return bool(self.names)

    def match(self, name: str) -> str | None:
        """The leading part of `name` that is covered, if any is."""
        found = self._compiled.match(name)
        return found[0] if found else None

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        forms = map(_name_regex, sorted(self.names, key=len, reverse=True))
        return re.compile(rf"(?:{'|'.join(forms) or '(?!)'})(?=\.|$)")

    @cached_property
    def words(self) -> frozenset[str] | None:
        """Words of which every use holds one, under any alias; `None` if a wildcard hides them."""
        return None if any("*" in word for word in self._last_words) else self._last_words

    def may_be_in(self, name: str) -> bool:
        """Whether `name` could be a use, if its first part is an alias or has the right type."""
        return bool(self._any_last_word.search(name))

    @cached_property
    def _last_words(self) -> frozenset[str]:
        return frozenset(name.removesuffix(".new").rpartition(".")[2] for name in self.names)

    @cached_property
    def _any_last_word(self) -> re.Pattern[str]:
        forms = (re.escape(word).replace(r"\*", r"\w*") for word in self._last_words)
        return re.compile(rf"\b(?:{'|'.join(forms)})\b")


def _name_regex(name: str) -> str:
    """`*.name` is a member of anything; elsewhere a wildcard stops at a call."""
    owner, rest = (".+", name.removeprefix("*")) if name.startswith("*.") else ("", name)
    return owner + re.escape(rest).replace(r"\*", r"[\w.]*?")
