"""Searches text for many words at once, in time that does not grow with their number."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

_LETTER = "0-9A-Za-z_\u00c0-\u024f\u0370-\u052f"  # of scripts that put spaces between words
_RUN = f"[{_LETTER}]+"
_STARTS = r"(?:(?<!%s)|(?<=\\[nrt]))"  # the letter of an escape is no part of a word
_FEW = 30  # up to this many, looking for each is faster than indexing the text


class Words:
    """Words with `*` wildcards.

    In `prose`, case is ignored and Chinese matches inside a sentence. Otherwise words are names.
    """

    def __init__(self, words: Iterable[str], *, prose: bool) -> None:
        self._prose = prose
        # The longest piece without a wildcard or space, which any match must contain.
        self._needles = {
            word: self._fold(
                max(re.split(r"[*\s]+", word), key=len) if "*" in word or " " in word else word
            )
            for word in words
        }
        self._compiled: dict[str, re.Pattern[str]] = {}
        self.word_of: dict[re.Pattern[str], str] = {}

    def _fold(self, text: str) -> str:
        return text.lower() if self._prose else text

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        """Words by a whole run of letters, or a Chinese character, that any match contains."""
        index: dict[str, list[str]] = {}
        for word in self._needles:
            key = re.search(
                rf"(?<![*{_LETTER}]){_RUN}(?![*{_LETTER}])|[^\W{_LETTER}]", self._fold(word)
            )
            index.setdefault(key[0] if key else "", []).append(word)
        return index

    def possible_in(self, text: str) -> list[str]:
        """A quick test that rules out nearly all the words that `text` lacks."""
        text = self._fold(text) if self._needles else ""
        words: Iterable[str] = self._needles
        if len(self._needles) > _FEW:
            keys = {
                "",
                *re.findall(_RUN, re.sub(r"\\[nrt]", " ", text) + text if "\\" in text else text),
                *(() if text.isascii() else text),
            }
            words = (word for key in keys & self._index.keys() for word in self._index[key])
        return sorted(word for word in words if self._needles[word] in text)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        """Matches in order. Of two that overlap, the first and then the longer is kept."""
        found = [m for word in self.possible_in(text) for m in self._pattern(word).finditer(text)]
        end = 0
        for match in sorted(found, key=lambda match: (match.start(), -match.end())):
            if match.start() >= end:
                end = match.end()
                yield match

    def _pattern(self, word: str) -> re.Pattern[str]:
        if word not in self._compiled:
            is_spaced = not re.search(rf"[^\W{_LETTER}]", word)
            anything = f"[{_LETTER}]*" if is_spaced else r"\w{0,16}?" if self._prose else r"\w*"
            body = anything.join(
                r"\s+".join(map(re.escape, part.split(" "))) for part in word.split("*")
            )
            pattern = (
                self._edge(word[0], _STARTS, is_spaced)
                + body
                + self._edge(word[-1], "(?!%s)", is_spaced)
            )
            self._compiled[word] = re.compile(pattern, re.IGNORECASE if self._prose else 0)
            self.word_of[self._compiled[word]] = word
        return self._compiled[word]

    def _edge(self, character: str, guard: str, is_spaced: bool) -> str:
        if re.match(_RUN, character) or (character == "*" and is_spaced):
            return guard % f"[{_LETTER}]"
        return guard % r"\w" if character.isalnum() and not self._prose else ""
