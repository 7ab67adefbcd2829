"""Finds the `a.b` of a script whose first part can be of a class of the project.

A game has tens of thousands. A plain dotted name or `$` path has only one reading, so it is taken
from the text, and only the rest is read as an expression.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from sdscan.languages.gdscript.declarations import term_of_member
from sdscan.languages.lexical import NAME, string_pattern
from sdscan.languages.script import Script
from sdscan.languages.structure import Scope
from sdscan.languages.terms import TermReader
from sdscan.model.godot.api import is_engine_class
from sdscan.model.names import Dotted, Value
from sdscan.model.summaries import Member
from sdscan.model.terms import Term, step

# All up to the next dot that has a name after it, and then the whole run of members.
_MEMBERS = re.compile(
    rb"""(?:[^."']++|%s|\.(?![A-Za-z_\x80-\xff]))*+((?:\.%s)++)?"""
    % (string_pattern(b"\"'"), NAME),
    re.DOTALL,
)
_WORD_BACKWARDS = re.compile(rb"[\w\x80-\xff]++(?:(?![$%/.])|[\w\x80-\xff/]*+\$)")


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
        self._heads: dict[tuple[bytes, Scope], _Head] = {}
        self._values: dict[tuple[Term, Scope], Value | None] = {}

    def __iter__(self) -> Iterator[tuple[Dotted, int]]:
        for found in _MEMBERS.finditer(self._script.code):
            if (dot := found.start(1)) >= 0 and (head := self._head(dot)):
                yield Dotted(head, tuple(found[1][1:].decode(errors="replace").split("."))), dot

    def _head(self, dot: int) -> Value | None:
        scope = self._script.scope_at(dot)
        if not (word := _WORD_BACKWARDS.match(self._backwards, len(self._backwards) - dot)):
            return self._computed(dot, scope)
        head = self._heads.get(key := (word[0], scope))
        if not head or head.until < dot:
            head = self._heads[key] = self._named(
                word[0][::-1].decode(errors="replace"), dot, scope
            )
        return head.value

    def _named(self, word: str, dot: int, scope: Scope) -> _Head:
        if word.startswith("$"):
            return _Head(self._value((step("node", word[1:]),), scope), scope.end_byte)
        if is_engine_class(word) or word[0].isdigit():
            return _Head(None, scope.end_byte)
        until, is_local, around = scope.end_byte, False, scope
        while around.parent and around is not scope.holder:
            for each in self._script.declarations(around).get(word, ()):
                until = min(
                    until, next((edge for edge in each.visible or () if edge >= dot), until)
                )
                is_local = True
            around = around.parent
        term = self._reader().name(word, dot - 1) if is_local else term_of_member(word)
        return _Head(self._value(term, scope), until)

    def _computed(self, dot: int, scope: Scope) -> Value | None:
        member = self._script.expression_at(dot + 1)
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


def _is_engines(term: Term) -> bool:
    """Whether it is unknown, or leads only to values of the engine's."""
    first = term[0]
    if first.kind in ("unknown", "literal", "operation") or term[-1].kind == "unsure":
        return True
    is_plain = not any(each.inner or each.text == "load" for each in term)
    return is_plain and first.kind == "name" and is_engine_class(first.text)
