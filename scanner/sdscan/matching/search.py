"""Finds the code that has a shape. Whether its names mean the right thing is settled later."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from sdscan.errors import CannotJudge
from sdscan.languages.expr import Expr
from sdscan.languages.lexical import word_offsets
from sdscan.languages.script import Script
from sdscan.matching.forms import is_same, operands_of, token_of
from sdscan.matching.shapes import DOTTED, HOLE, REST, Shape
from sdscan.tuples import NamedTuple

_SPELLINGS = {"not": "not|!", "and": "and|&&", "or": r"or|\|\|"}
_OPERATIONS = ("unary", "binary", "assignment")
_OPENERS = {"call": r"\(", "index": r"\[", "array": r"\[", "dictionary": r"\{", "node_path": "[$%]"}
_FOUND_BY_TOKEN = {HOLE, DOTTED, "member", "literal", "set", "ternary", *_OPERATIONS, *_OPENERS}
_NODE_TYPES = {"tuple": ("tuple", "expression_list")}
_ANY_TOKEN = rb"[\w\x80-\xff]++|[^\s,)\]}]"
_MOST_WAYS = 1_000


class Fit(NamedTuple):
    """One way in which code fits a shape."""

    holes: Mapping[str, Expr] = {}
    words: Mapping[str, str] = {}  # the holes that stand for a member's name
    rests: tuple[Sequence[Expr], ...] = ()
    names: tuple[tuple[str, Expr], ...] = ()  # each of these must still mean that dotted name


class _Anchor(NamedTuple):
    """A token by which to find a shape, and how many steps lead up from it to the whole."""

    shape: Shape
    height: int


def search(source: Script, shape: Shape) -> Iterator[tuple[Expr, Fit]]:
    if any(word.encode() not in source.code for word in _needed_words(shape)):
        return
    for expression in dict.fromkeys(_suspects(source, shape)):
        ways = list(islice(_fits(source, shape, expression, Fit()), _MOST_WAYS + 1))
        if len(ways) > _MOST_WAYS:
            raise CannotJudge(f"fits a pattern in over {_MOST_WAYS:,} ways; use fewer `...`")
        yield from ((expression, fit) for fit in ways)


@cache
def _needed_words(shape: Shape) -> list[str]:
    tokens = (each.token for each in shape.walk())
    return [value for kind, value in tokens if kind == "member" and not value.startswith(HOLE)]


def _suspects(source: Script, shape: Shape) -> Iterator[Expr]:
    if (kind := shape.token.kind) not in _FOUND_BY_TOKEN:
        keyword = re.search(r"\w+", shape.token.value) if kind.endswith("_statement") else None
        types = _NODE_TYPES.get(kind, (kind,))
        nodes = (node for _, node in source.words(keyword[0])) if keyword else source.nodes(*types)
        yield from (source.expression(node) for node in nodes if node.type in types)
        return
    anchor = max(_anchors(shape, 0), key=_rarity)
    for offset in _offsets(source, anchor.shape):
        found = source.expression_at(offset)
        for _ in range(anchor.height):
            found = found and found.holder
        if found and (found.kind != "other" or shape.token.kind != HOLE):
            yield found


def _anchors(shape: Shape, height: int) -> Iterator[_Anchor]:
    """No step leads up out of brackets or out of an assignment."""
    yield _Anchor(shape, height)
    kind = shape.token.kind
    outside = shape.parts[:1] if kind in ("member", "call", "index") else ()
    for part in shape.parts if kind in ("unary", "binary", "ternary") else outside:
        yield from _anchors(part, height + 1)


def _rarity(anchor: _Anchor) -> tuple[int, int]:
    kind, value = anchor.shape.token
    if kind == DOTTED or (kind == "member" and not value.startswith(HOLE)):
        return 3, len(value.rpartition(".")[2])
    return 2 if kind in _OPERATIONS else 1 if kind in _OPENERS else 0, -anchor.height


def _offsets(source: Script, shape: Shape) -> Sequence[int]:
    kind, value = shape.token
    if kind == DOTTED:
        return source.name_offsets([value.rpartition(".")[2]])
    if kind == "member" and not value.startswith(HOLE):
        return list(word_offsets(source.code, value.encode()))
    first = value.partition(" ")[0]
    written = _SPELLINGS.get(first, re.escape(first)) if kind in _OPERATIONS else _OPENERS.get(kind)
    tokens = re.compile(written.encode() if written else _ANY_TOKEN)
    return [
        found.start() for at in source.code_spans() for found in tokens.finditer(source.code, *at)
    ]


def _fits(source: Script, shape: Shape, code: Expr, fit: Fit) -> Iterator[Fit]:
    kind, value = shape.token
    if kind == HOLE:
        yield from _filled(source, value, code, fit)
    elif kind == DOTTED:
        if _may_mean(source, value, code):
            yield fit._replace(names=(*fit.names, (value, code)))
    elif kind == "member" and value.startswith(HOLE) and code.kind == "member":
        if not (name := value.removeprefix(HOLE)) or fit.words.get(name, code.name) == code.name:
            named = fit._replace(words={**fit.words, name: code.name})
            yield from _all_fit(source, shape.parts, code.operands, named)
    elif shape.token == token_of(source, code):
        yield from _parts_fit(source, shape, code, fit)


def _filled(source: Script, name: str, code: Expr, fit: Fit) -> Iterator[Fit]:
    if code.kind == "keyword":
        return
    if not name:
        yield fit
    elif name not in fit.holes:
        yield fit._replace(holes={**fit.holes, name: code})
    elif is_same(source, fit.holes[name], code):
        yield fit


def _may_mean(source: Script, dotted: str, code: Expr) -> bool:
    if code.kind in ("name", "member") and code.name == dotted.rpartition(".")[2]:
        return True
    return code.kind == "name" and ((aliases := source.aliases()) is None or code.name in aliases)


def _parts_fit(source: Script, shape: Shape, code: Expr, fit: Fit) -> Iterator[Fit]:
    """Named arguments may come in any order, and `...` takes those that the pattern lacks."""
    operands = operands_of(code)
    wanted = {part.token.value: part for part in shape.parts if part.token.kind == "keyword"}
    named = {each.name: each for each in operands if each.kind == "keyword"}
    if not wanted.keys() <= named.keys():
        return
    parts = [*wanted.values(), *(part for part in shape.parts if part.token.kind != "keyword")]
    rest = (each for each in operands if each.kind != "keyword" or each.name not in wanted)
    yield from _all_fit(source, parts, [*map(named.__getitem__, wanted), *rest], fit)


def _all_fit(
    source: Script, parts: Sequence[Shape], codes: Sequence[Expr], fit: Fit
) -> Iterator[Fit]:
    if not parts:
        yield from () if codes else (fit,)
    elif parts[0].token.kind == REST:
        for taken in range(len(codes) + 1) if parts[1:] else [len(codes)]:
            longer = fit._replace(rests=(*fit.rests, codes[:taken]))
            yield from _all_fit(source, parts[1:], codes[taken:], longer)
    elif codes:
        for first in _fits(source, parts[0], codes[0], fit):
            yield from _all_fit(source, parts[1:], codes[1:], first)
