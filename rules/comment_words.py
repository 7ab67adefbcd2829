"""The rule `comment-words`."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from sdscan import (
    TEXTS,
    Edit,
    Example,
    Finding,
    Paths,
    Patterns,
    Project,
    Report,
    Rule,
    ScanError,
    Source,
    Span,
    option,
)

from ._glossary import read_glossary
from ._words import Words

_GLOSSARY = (
    "| Retired | Now |\n|---|---|\n| **体力点** | 行动点 |\n| `mana` / mp (old) | energy |\n"
)
_EMPHASIS = rb"(?<![\w`])(__?)([^\s_][^\n_]{0,200})\1(?![\w`])"
# Up to three words that are no choice, and no note such as "removed".
_ONE_TERM = (
    r"(?i)(?!(?:none|removed|deleted|gone|tbd|see|use|no)\b|.*(?:\bor\b|或|删除|废弃|不再|弃用)|无$)"
    r"\w+(?:[- ']\w+){0,2}"
)
_CODE_BEFORE = r"(?:[./\\@$]|://\S*|sdscan\s*[:：].*|gdstyle:.*|\[\w+ |\]\(\S*)$"
_CODE_AFTER = r"[(/\\\[]|\.\w|\s*[-+:]?="


def _example(name: str, text: str) -> Example:
    return Example({"glossary.md": _GLOSSARY, name: text}, {"glossary": "glossary.md"})


class CommentWords(Rule[Source]):
    """Comments and docs use no word that the glossary has retired.

    An old word in a comment sends the next reader looking for a thing that is gone. The words are
    the first column of a Markdown table, and their replacements the second. A cell may hold
    several words (split by `/`, `／`, `、` or a comma), marks, a note in brackets and `*` as a
    wildcard. Chinese words match inside a sentence; others match whole, in any case. Strings and
    code are never matched, nor is a shader that is built into a scene. The glossary, configuration,
    baseline, plugins and Ren'Py's `tl/` are left out. Where the glossary gives one replacement,
    `sdscan fix` writes it in comments and Markdown, but not in docstrings or in quoted code.
    """

    id = "comment-words"
    fix = "Use the current word."
    languages = TEXTS - {"plain"}
    opt_in = True
    skips = Paths(["**/game/tl/"])
    skips_setup = True
    glossary = option("", "The Markdown file that holds the table.", required=True, more="neutral")
    section = option(
        "", "The heading above the table; needed if the file has several.", more="neutral"
    )
    skip_terms = option(
        tuple[str, ...](), "Rows that name one of these words are left out.", more="neutral"
    )
    allow_phrases = option(Patterns(), "Regular expressions; a word inside a match is exempt.")

    passing = (
        _example(
            "a.gd",
            """
            # The manager pays.
            var mana := "体力点"
            """,
        ),
    )
    failing = (
        _example(
            "a.gd",
            """
            # 每轮恢复体力点。  # <-
            var hp  # 消耗Mana之后结算  # <-
            """,
        ),
        _example("a.js", "let mp; // refills MP  # <-\n"),
    )

    def reads(self) -> list[str]:
        return [self.glossary]

    def prepare(self, texts: Mapping[str, str]) -> None:
        self._text = texts[self.glossary]

    def verify(self) -> None:
        if not self._replacements:
            raise ScanError(f"{self.glossary} yields no word")

    def demands(self, texts: Mapping[str, str]) -> Iterator[str]:
        return (f"the row {word} | {now}" for word, now in self._replacements.items())

    @cached_property
    def _choices(self) -> dict[str, list[str]]:
        """What the rows that name each word put in its place."""
        skipped, choices = {term.casefold() for term in self.skip_terms}, dict[str, list[str]]()
        for row in read_glossary(self._text, self.section):
            for word in row.words if skipped.isdisjoint(map(str.casefold, row.words)) else ():
                choices[word] = list(dict.fromkeys([*choices.get(word, ()), row.replacement]))
        return choices

    @cached_property
    def _replacements(self) -> dict[str, str]:
        return {word: choices[-1] for word, choices in self._choices.items()}

    @cached_property
    def _words(self) -> Words:
        return Words(self._replacements, prose=True)

    def check(self, source: Source) -> Iterator[Report]:
        # Finding the prose can cost more than searching: all the file, or else just its comments.
        is_markdown = source.language == "markdown"
        cheap = source.language in ("gdscript", "resource")
        text = "\n".join(map(source.text, source.prose)) if cheap else source.text()
        text = _unescaped(text) if source.language == "json" else text
        if not self._words.possible_in(text.replace("_", " ") + text if is_markdown else text):
            return
        data = re.sub(_EMPHASIS, _spaced, source.data) if is_markdown else source.data
        for prose in source.prose:
            allowed: list[tuple[int, int]] | None = None
            for at, found in self._matches(source, prose, data):
                if allowed is None:
                    allowed = [
                        m.span() for p in self.allow_phrases for m in p.finditer(found.string)
                    ]
                if not any(start <= found.start() and found.end() <= end for start, end in allowed):
                    word = self._words.word_of[found.re]
                    advice = self._replacements[word].strip("-—－ ")
                    message = f"`{found[0]}` is retired"
                    yield Report(at, f"{message}; write `{advice}`" if advice else message, word)

    def mend(self, project: Project, source: Source, at: Span, finding: Finding) -> list[Edit]:
        """Only in a comment's sentences: a docstring is data, and code has its own names."""
        word, old = finding.subject, source.text(at)
        new, *others = self._choices[word]
        is_prose = source.language == "markdown" or any(
            s <= at.start_byte < e for s, e in source.comments
        )
        if others or "*" in word or not is_prose or not re.fullmatch(_ONE_TERM, new):
            return []
        line = source.line_span(source.line_at(at.start_byte))
        before = source.text(Span(line.start_byte, at.start_byte))
        after = source.text(Span(at.end_byte, line.end_byte))
        if before.count("`") % 2 or re.search(_CODE_BEFORE, before) or re.match(_CODE_AFTER, after):
            return []
        if new.islower() and old.isupper() and len(old) > 1 and not word.isupper():
            return [Edit(at, new.upper())]
        is_capitalised = old[0].isupper() and not word[0].isupper()
        return [Edit(at, new[0].upper() + new[1:] if is_capitalised else new)]

    def _matches(
        self, source: Source, prose: Span, data: bytes
    ) -> Iterator[tuple[Span, re.Match[str]]]:
        if source.language == "json" and "\\u" in (text := source.text(prose)):
            return ((prose, found) for found in self._words.finditer(_unescaped(text)))
        return source.matches(self._words, prose, data=data)


def _unescaped(text: str) -> str:
    """Many JSON writers spell Chinese with `\\u` escapes."""
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)


def _spaced(emphasis: re.Match[bytes]) -> bytes:
    return emphasis[2].center(len(emphasis[0]))
