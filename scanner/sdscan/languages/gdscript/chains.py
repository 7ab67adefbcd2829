"""Finds the `a.b` of a script whose first part can be of a class of the project.

A game has tens of thousands. A plain dotted name or `$` path has only one reading, so it is taken
from the text, and only the rest is read as an expression.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from sdscan.languages.gdscript.declarations import scopes_with_locals, term_of_member
from sdscan.languages.lexical import NAME, string_pattern
from sdscan.languages.script import Script
from sdscan.languages.structure import Scope
from sdscan.languages.terms import TermReader
from sdscan.model.bulk import maker
from sdscan.model.godot.api import is_engine_class
from sdscan.model.names import Dotted, Value
from sdscan.model.summaries import Member
from sdscan.model.terms import Term, step
from sdscan.tuples import NamedTuple

# All up to the next dot that has a name after it, and then the whole run of members. gdformat puts
# a space after the dot of a wrapped chain.
_GAP = rb"[\s\\]*+"
_MEMBERS = re.compile(
    rb"""(?:[^."']++|%s|\.(?!%s[A-Za-z_\x80-\xff]))*+((?:\.%s%s)++)?"""
    % (string_pattern(b"\"'"), _GAP, _GAP, NAME),
    re.DOTALL,
)
_DOT = re.compile(rb"\." + _GAP)
_WORD_BACKWARDS = re.compile(rb"[\w\x80-\xff]++(?:(?![$%]|[\s\\]*+[./])|[\w\x80-\xff/]*+\$)")
_dotted = maker(Dotted)


class _Head(NamedTuple):
    """What a word means in one scope, up to where a declaration of it begins or ends."""

    value: Value | None
    until: int


class Chains:
    def __init__(
        self,
        script: Script,
        reader: Callable[[], TermReader],
        members_of: Callable[[Scope], Mapping[str, Member]],
    ) -> None:
        self._script = script
        self._reader = reader
        self._members_of = members_of
        self._backwards = script.code[::-1]
        self._heads = defaultdict[Scope, dict[bytes, _Head]](dict)
        self._values: dict[tuple[Term, Scope], Value | None] = {}

    def __iter__(self) -> Iterator[tuple[Dotted, int]]:
        script, backwards, size = self._script, self._backwards, len(self._backwards)
        scope, scope_ends, heads = script.root, 0, self._heads[script.root]
        for found in _MEMBERS.finditer(script.code):
            if (dot := found.start(1)) < 0:
                continue
            if dot >= scope_ends:
                scope, scope_ends = script.scope_from(dot)
                heads = self._heads[scope]
            if not (word := _WORD_BACKWARDS.match(backwards, size - dot)):
                value = self._computed(dot, scope)
            elif (head := heads.get(word[0])) and dot <= head.until:
                value = head.value
            else:
                written = word[0][::-1].decode("utf-8", "replace")
                value, _ = heads[word[0]] = self._named(written, dot, scope)
            if value:
                yield _dotted((value, _names(found[1]))), dot

    def _named(self, word: str, dot: int, scope: Scope) -> _Head:
        if word.startswith("$"):
            return _Head(self._value((step("node", word[1:]),), scope), scope.end_byte)
        if is_engine_class(word) or word[0].isdigit():
            return _Head(None, scope.end_byte)
        until, is_local = scope.end_byte, False
        for around in scopes_with_locals(scope):
            for each in self._script.declarations(around).get(word, ()):
                is_local = True
                for edge in each.visible or ():
                    if dot <= edge < until:
                        until = edge
        term = self._reader().name(word, dot - 1) if is_local else term_of_member(word)
        return _Head(self._value(term, scope), until)

    def _computed(self, dot: int, scope: Scope) -> Value | None:
        spaced = _DOT.match(self._script.code, dot)
        member = self._script.expression_at(spaced.end()) if spaced else None
        receiver = member.receiver if member else None
        return self._value(self._reader().value(receiver), scope) if receiver else None

    def _value(self, term: Term, scope: Scope) -> Value | None:
        """If it is promising. Equal values are one object, and so are stored once."""
        owner = scope.holder
        if (key := (term, owner)) not in self._values:
            own = self._members_of(owner).get(term[0].text) if term[0].kind == "name" else None
            is_variable = own and own.kind in ("variable", "constant") and not own.node
            is_dull = _is_engines(term) or (own and is_variable and _is_engines(own.term))
            self._values[key] = None if is_dull else Value(self._script.class_around(owner), term)
        return self._values[key]


@lru_cache(maxsize=1 << 12)
def _names(members: bytes) -> tuple[str, ...]:
    return tuple(name.decode(errors="replace") for name in _DOT.split(members)[1:])


@lru_cache(maxsize=1 << 12)
def _is_engines(term: Term) -> bool:
    """Whether it is unknown, or leads only to values of the engine's."""
    first = term[0]
    if first.kind in ("unknown", "literal", "operation") or term[-1].kind == "unsure":
        return True
    is_plain = not any(each.inner or each.text == "load" for each in term)
    return is_plain and first.kind == "name" and is_engine_class(first.text)
