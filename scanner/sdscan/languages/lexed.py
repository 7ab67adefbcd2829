"""Files of which only the comments and strings are known."""

import re
from collections.abc import Sequence

from sdscan.languages.lazy import cached_property
from sdscan.languages.source import Source
from sdscan.model.kinds import LEXERS
from sdscan.model.places import Span

_JSON_STRING = rb'"((?:[^"\\\n]++|\\.)*+)"?'
_JSON_TOKEN = re.compile(_JSON_STRING + rb"|(//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))")
_COMMENT_KEY = re.compile(rb"(?i)(?:[_$@#]+(?:comments?|notes?|doc|\xe6\xb3\xa8\xe9\x87\x8a|"
                          rb"\xe5\xa4\x87\xe6\xb3\xa8)|comments?$|//|#+$)")  # fmt: skip
_JSON_VALUE = re.compile(rb'"\s*:\s*(\[(?:[\s,]++|"(?:[^"\\]++|\\.)*+")*+|"(?:[^"\\]++|\\.)*+")')


class Lexed(Source):
    """Any language that Pygments can lex."""

    @cached_property
    def _tokens(self) -> tuple[list[Span], list[Span]]:
        from pygments.lexers import get_lexer_by_name
        from pygments.token import Comment, String

        lexer = get_lexer_by_name(LEXERS[self.path.rpartition(".")[2].lower()])
        comments: list[Span] = []
        strings: list[Span] = []
        start = 0
        for _, token, text in lexer.get_tokens_unprocessed(self.text() + "\n"):
            end = min(start + len(text.encode()), len(self.data))
            kinds = token.split()
            is_code = Comment.Preproc in kinds or Comment.PreprocFile in kinds
            is_comment = (Comment in kinds and not is_code) or String.Doc in kinds
            found = comments if is_comment else strings if String in kinds else None
            if found and found[-1].end_byte == start and self.data[start - 1] != ord("\n"):
                found[-1] = Span(found[-1].start_byte, end)  # lexers cut one in many tokens
            elif found is not None:
                found.append(Span(start, end))
            start = end
        return comments, strings

    @cached_property
    def comments(self) -> Sequence[Span]:
        return [
            Span(start, start + len(self.data[start:end].rstrip()))
            for start, end in self._tokens[0]
        ]

    @cached_property
    def strings(self) -> Sequence[Span]:
        return [
            Span(start + 1, end - 1) if self.data[start] in b"\"'`" else Span(start, end)
            for start, end in self._tokens[1]
            if end > start
        ]


class Json(Source):
    """JSON, in which the value of a key such as `_comment` is prose."""

    @cached_property
    def comments(self) -> Sequence[Span]:
        return [Span(*found.span(2)) for found in _JSON_TOKEN.finditer(self.data) if found[2]]

    @cached_property
    def strings(self) -> Sequence[Span]:
        return [Span(*found.span(1)) for found in _JSON_TOKEN.finditer(self.code) if not found[2]]

    @cached_property
    def prose(self) -> Sequence[Span]:
        keys = (end for start, end in self.strings if _COMMENT_KEY.match(self.code[start:end]))
        values = (_JSON_VALUE.match(self.code, end) for end in keys)
        return sorted([*self.comments, *(Span(*value.span(1)) for value in values if value)])
