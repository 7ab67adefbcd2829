"""Finds the Python inside a Ren'Py statement: clause values and `[interpolation]`."""

import re
from collections.abc import Iterator

from sdscan.languages.lexical import WORD
from sdscan.languages.renpy.lines import LEXICON, STRING
from sdscan.model.places import Span, as_span

_TOKEN = re.compile(
    rb"(\s*+)(?:([rRuUbBfF]{0,2}(?:%s))|(%s)|([(\[{])|([)\]}])|(.))" % (STRING, WORD), re.DOTALL
)
_WORD, _OPENING, _CLOSING, _SIGN = 3, 4, 5, 6
_OPERATOR_WORDS = (b"and", b"or", b"not", b"in", b"is")
_NO_KEYWORD = re.compile(rb"[A-Z_]|(?<=\.)")  # so `Jump ("a")` is one call, while `pos (1)` is not
_FIELD_START = re.compile(rb"\\.|\[\[|(\[)", re.DOTALL)
_FIELD_TOKEN = re.compile(rb"""'[^'\n]*+'|"[^"\n]*+"|[()\[\]{}:]|!(?!=)""")


def simple_expressions(code: bytes, within: Span) -> list[Span]:
    """Split a clause list such as `"Go" action f(1) + 2 xpos -1` into keywords and values."""
    starts, ends = list[int](), list[int]()
    depth, expects_operand, may_be_called = 0, False, False
    for token in _TOKEN.finditer(code, *within):
        kind = token.lastindex or 0
        if not depth:
            if token[kind] == b":":
                expects_operand = False
                continue
            is_call = may_be_called and token[kind] == b"("
            if not starts or not (expects_operand or is_call or _continues(token)):
                starts.append(token.start(kind))
                ends.append(token.end())
            expects_operand = _is_operator(token)
            may_be_called = kind == _WORD and bool(_NO_KEYWORD.match(code, token.start(kind)))
        if kind == _OPENING:
            depth += 1
        elif kind == _CLOSING and depth:
            depth -= 1
        ends[-1] = token.end()
    return list(map(as_span, zip(starts, ends, strict=True)))


def _is_operator(token: re.Match[bytes]) -> bool:
    return token.lastindex == _SIGN or token[_WORD] in _OPERATOR_WORDS


def _continues(token: re.Match[bytes]) -> bool:
    """Whether a token goes on with the expression before it. `f(1)` does, `pos (1)` not."""
    spaced, touches_next = bool(token[1]), token.string[token.end() : token.end() + 1] != b" "
    if token[_WORD] == b"not" or (token[_SIGN] == b"-" and spaced and touches_next):
        return False
    return _is_operator(token) or (token.lastindex == _OPENING and not spaced)


def header_end(code: bytes, within: Span) -> int:
    """Where the first colon outside brackets and strings stands, else the end."""
    depth = 0
    for token in _TOKEN.finditer(code, *within):
        depth += (token.lastindex == _OPENING) - (token.lastindex == _CLOSING)
        if not depth and token[_SIGN] == b":" and code[token.end() : token.end() + 1] != b"=":
            return token.start(_SIGN)
    return within.end_byte


def parameter_names(code: bytes, within: Span) -> Iterator[Span]:
    """The names in a parameter list that begins with its bracket."""
    depth, expects_name = 0, True
    for token in _TOKEN.finditer(code, *within):
        depth += (token.lastindex == _OPENING) - (token.lastindex == _CLOSING)
        if not depth:
            return
        if depth == 1 and token.lastindex == _WORD and expects_name:
            expects_name = False
            yield as_span(token.span(_WORD))
        elif depth == 1 and token[_SIGN] == b",":
            expects_name = True


def interpolations(code: bytes, within: Span) -> Iterator[Span]:
    """The expression of each `[field!flags:format]` in the strings of a line."""
    if code.find(b"[", *within) < 0:
        return
    for string in LEXICON.string.finditer(code, *within):
        position, stop = string.span()
        while opening := _FIELD_START.search(code, position, stop):
            position = opening.end()
            if opening[1]:
                end = _field_end(code, position, stop)
                if end is None:
                    break
                yield Span(position, end)
                position = end


def _field_end(code: bytes, start: int, stop: int) -> int | None:
    depth = 0
    for token in _FIELD_TOKEN.finditer(code, start, stop):
        if not depth and token[0] in (b"]", b"!", b":"):
            return token.start()
        depth += (token[0] in b"([{") - (token[0] in b")]}")
    return None
