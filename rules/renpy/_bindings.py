"""The file stage of `renpy/undefined-name`: the names that a script binds, and those it needs."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from sdscan import Scope, Span, Spanned, is_given_by_renpy

from ._made import keys_set_in, pattern_of, quoted_words

if TYPE_CHECKING:
    from sdscan import Declaration, RenPy, Shown, Statement

_NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*+"
_IN_QUOTES = rb"Q[^Q]++(?<!\\)Q|QQQ(?:[^Q]++|Q(?!QQ))*+QQQ|Q(?:[^Q\\]++|\\.)*+Q"
_STRING = b"|".join(_IN_QUOTES.replace(b"Q", quote) for quote in (b'"', b"'"))
_NO_NEED = (
    rb"[^\w\x80-\xff\"'.]++|[rRbBuU]{0,2}+(?:%s)|\d[\w.]*+|\.[\s\\]*+%s|(?:def|class)\s++\S[^(:]*+"
    rb"|(?:import|from)\s[^\n(]*+(?:\([^)]*+\))?|%s[\s\\]*+=(?!=)|_\(|[\"'.]"
    % (_STRING, _NAME, _NAME)
)
_NEXT_NAME = re.compile(
    rb"(?:%s)*+(?:(?:[fF][rR]?|[rR][fF])(?P<formatted>%s)|(?P<name>%s))?"
    % (_NO_NEED, _STRING, _NAME),
    re.DOTALL,
)
_KEYWORD = re.compile(rb"[(,][\s\\]*+(%s)[\s\\]*+=(?!=)" % _NAME)
_FIELD = re.compile(rb"\{\{|\{([^{}!:]++)")
_PYTHON = frozenset(
    "ARGUMENTS CONDITION IMAGE_VALUE OPERAND PARAMETERS REST SHOWN_VALUE VALUE".split()
)
_NO_NAMES = frozenset((*keyword.kwlist, "case", "match", "print", "exec"))
_SET_BY_STRING = (
    "CycleVariable", "SetLocalVariable", "SetScreenVariable", "SetVariable", "ToggleVariable",
    "VariableInputValue", "dynamic", "set_screen_variable",
)  # fmt: skip
_MOVES = [way + edge for way in ("in", "out") for edge in ("bottom", "left", "right", "top")]
_TAKE_THE_STORE = ("setattr", "SetField", "hasattr")
_IN_THE_STORE = re.compile(rb"store\.([\w\x80-\xff.]+)(?=[\s\\]*(?:,[^\n=()]*)?=(?!=))")
_CAUGHT = re.compile(rb"except\b[^:\n]*,\s*(\w+)\s*:")  # as Ren'Py 7's Python 2 writes it
_GIVEN_ID = re.compile(rb" id +([\w\x80-\xff]+)")  # also finds a few words that are none
# A pattern that begins with plain text is searched many times faster.
_IN_THE_NAMES = re.compile(rb"in\s+(?:globals|locals|vars|dir|[\w.]*__dict__)")
_TESTED = re.compile(rb"""["'](\w+)["']\s+(?:not\s+)?""" + _IN_THE_NAMES.pattern)


class Needed(NamedTuple):
    name: str
    place: str  # `speaker`; `open` where callers may add names; or else the store's name


class Bound(NamedTuple):
    names: list[str]  # with `*` for what is computed; those of a named store are dotted
    passed: list[str]  # what only a screen or a transform may be given
    quoted: list[str]
    ids: list[str]  # that lines of dialogue are given, so that they keep their translation


def needed_by(script: RenPy) -> Iterator[tuple[Needed, Span]]:
    declared = {name for scope in script.scopes for name in script.declarations(scope)}
    for needed, at in _speakers(script):
        if needed.name not in declared or not _is_local(script, needed.name, at.start_byte):
            yield needed, at
    for at, place in _python_in(script):
        for name, word in _names_in(script, at):
            if name not in declared or not _is_local(script, name, word.start_byte):
                yield Needed(name, place or script.namespace_at(word.start_byte)), word
    for shown in script.shown:
        known = {name for name, _ in _in_fields(script, shown.original)} if shown.original else ()
        for name, word in _in_fields(script, shown):
            if name not in known and not _is_local(script, name, word.start_byte):
                is_open = shown.original or _is_open(script, word.start_byte)
                yield Needed(name, "open" if is_open else ""), word


def _python_in(script: RenPy) -> Iterator[tuple[Span, str]]:
    for each in script.readings:
        for part in each.parts:
            if part.kind in _PYTHON and (each.keyword, each.block) != ("$", "script"):
                yield part.at, _place_of(script, each.line, each.block, each.keyword)
    for line, block, _, _ in script.readings_of("python"):
        if block == "screen" and line.children:
            yield Span(line.children[0].start_byte, line.block_end), _place_of(script, line, block)
    for scope in (scope for scope in script.scopes if scope.kind in ("store", "hidden")):
        holder = script.statement_at(scope.start_byte)
        if not (holder and holder.context == "test"):
            yield Span(scope.start_byte, scope.end_byte), ""
    for line in script.statements_of("if", "elif"):
        if line.context == "layers":
            yield Span(line.start_byte, line.end_byte), ""


def _place_of(script: RenPy, line: Statement, block: str, keyword_: str = "") -> str:
    is_open = block != "script" and _is_open(script, line.start_byte)
    return "open" if is_open or block in ("atl", "motions") or keyword_ == "transform" else ""


def _names_in(script: RenPy, at: Span) -> Iterator[tuple[str, Span]]:
    for token in _NEXT_NAME.finditer(script.code, at.start_byte, at.end_byte):
        if token.lastgroup == "formatted":
            for field in _FIELD.finditer(script.code, *token.span("formatted")):
                yield from _names_in(script, Span(*field.span(1))) if field[1] else ()
        elif token.lastgroup and (name := _if_of_the_game(token["name"])):
            yield name, Span(*token.span("name"))


@lru_cache(maxsize=1 << 12)
def _if_of_the_game(word: bytes) -> str:
    name = word.decode(errors="replace")
    return "" if name in _NO_NAMES or is_given_by_renpy(name) or not name.isidentifier() else name


def _speakers(script: RenPy) -> Iterator[tuple[Needed, Span]]:
    code = script.code
    for each in script.readings:
        if each.parts and each.parts[0].kind == "SPEAKER":
            at = each.parts[0].at
            if plain := _plain_speaker(code[at.start_byte : at.end_byte]):
                yield plain, at
            else:
                yield from ((Needed(name, "speaker"), word) for name, word in _names_in(script, at))


@lru_cache(maxsize=1 << 12)
def _plain_speaker(written: bytes) -> Needed | None:
    """With a sign in front, it is nobody."""
    name = written.decode(errors="replace")
    return Needed(name, "speaker") if name[0] in "-+~" or _if_of_the_game(written) else None


def _in_fields(script: RenPy, shown: Shown) -> Iterator[tuple[str, Span]]:
    """Before version 8.2, the `key` in `[bag[key]]` was a string."""
    for start, end in filter(script.is_python, shown.fields):
        bracket = script.code.find(b"[", start, end)
        yield from _names_in(script, Span(start, end if bracket < 0 else bracket))


def _is_local(script: RenPy, name: str, offset: int) -> bool:
    scope = script.scope_at(offset)
    if scope.kind in ("file", "label"):
        return bool(script.lookup(name, offset))
    return (scope.kind != "store" and name in script.declarations(scope)) or bool(
        script.lookup(name, offset)
    )


def _is_open(script: RenPy, offset: int) -> bool:
    """A screen with no list of parameters takes any, and shares the names of one that uses it."""
    screen = next((s for s in script.scope_at(offset).outwards() if s.kind == "screen"), None)
    return bool(screen and not script.code[screen.at.end_byte :][:8].lstrip().startswith(b"("))


def bound_by(script: RenPy) -> Bound:
    names, passed = set(_by_statements(script)), set[str]()
    for scope in script.scopes:
        declared = [each for found in script.declarations(scope).values() for each in found]
        if scope.kind == "screen":
            passed.update(each.name for each in declared)
        else:
            names.update(_by_python(script, scope, declared))
    names.update(_by_strings(script))
    for reading in script.readings_of("transform"):
        for at in (at for kind, at in reading.parts if kind == "PARAMETERS"):
            passed.update(re.findall(r"\w+", script.text(at)))
    passed.update(
        name.decode(errors="replace") for name in set(_KEYWORD.findall(script.python_text))
    )
    return Bound(sorted(names), sorted(passed), quoted_words(script), _given_ids(script))


def _given_ids(script: RenPy) -> list[str]:
    return [name.decode(errors="replace") for name in _GIVEN_ID.findall(script.code)]


def copied_into(script: RenPy, name: Spanned) -> str:
    """The id of the translation that a name stands in, if the original above it has it too."""
    line = script.statement_at(name.start_byte)
    if not (line and (block := line.parent) and block.kind == "translate"):
        return ""
    original = script.text(Span(block.end_byte, block.children[0].start_byte))
    is_copied = script.text(name) in re.findall(r"\w+", original) and line.context == "script"
    return script.text(block).removesuffix(":").split()[-1] if is_copied else ""


def _by_statements(script: RenPy) -> Iterator[str]:
    for line in script.statements_of("define", "default", "transform"):
        if line.context == "script":
            yield from _with_stores(line.name)
    for each in script.readings:
        if each.block == "screen" or each.keyword == "transform":
            yield from (script.text(part.at) for part in each.parts if part.kind == "WORD")


def _with_stores(dotted: str) -> Iterable[str]:
    """A store is a name in the one above it."""
    return accumulate(dotted.split("."), "{}.{}".format)


def _by_python(script: RenPy, scope: Scope, declared: list[Declaration]) -> Iterator[str]:
    """A label's parameter lasts while the labels that it calls run. `x += 1` binds nothing."""
    store = script.namespace_at(scope.start_byte) if scope.parent else ""
    yield from _with_stores(store) if store else ()
    for each in declared:
        holder = getattr(each.at, "parent", None)
        is_changed = holder and holder.type == "augmented_assignment"
        is_shared = each.kind == "global" or scope.kind in ("store", "label", "file")
        if is_shared and not (is_changed or each.visible or each.name == "*"):
            yield f"{store}.{each.name}" if store else each.name


def _by_strings(script: RenPy) -> Iterator[str]:
    code = script.python_text
    tested = _TESTED.findall(code) if _IN_THE_NAMES.search(code) else ()
    for found in (*_IN_THE_STORE.findall(code), *_CAUGHT.findall(code), *tested):
        yield found.decode(errors="replace")
    for call in script.calls(*_SET_BY_STRING):
        for each in call.expression.arguments[: None if call.name == "dynamic" else 1]:
            yield each.name if each.kind == "keyword" else pattern_of(script, each)
    for call in script.calls(*_TAKE_THE_STORE):
        if len(call.arguments) > 1 and "store" in script.text(call.arguments[0]):
            yield pattern_of(script, call.expression.arguments[1])
    yield from keys_set_in(script, "globals", "vars", "__dict__")
    for call in script.calls("move_transitions", "old_move_transitions"):
        for prefix in call.expression.arguments[:1]:
            yield from (pattern_of(script, prefix) + each for each in ("", *_MOVES))
    if script.calls("exec"):
        yield "*"
