"""Finds the `a.b` of a script whose first part can be of a class of the project.

A game has tens of thousands. A plain dotted name has only one reading, so it is taken from the
text, and only what follows a bracket or a node path is read as an expression.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping

from sdscan.languages.lexical import NAME, string_pattern
from sdscan.languages.script import Script
from sdscan.languages.structure import Scope
from sdscan.languages.terms import TermReader
from sdscan.model.godot.api import is_engine_class
from sdscan.model.names import ClassId, Dotted, Value
from sdscan.model.summaries import Member
from sdscan.model.terms import Term

# All up to the next dot that has a name after it, and then the whole run of members.
_MEMBERS = re.compile(
    rb"""(?:[^."']++|%s|\.(?![A-Za-z_\x80-\xff]))*+((?:\.%s)++)?"""
    % (string_pattern(b"\"'"), NAME),
    re.DOTALL,
)
_WORD_BACKWARDS = re.compile(rb"[\w\x80-\xff]++(?![$%/.])")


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
        self._heads: dict[object, Value | None] = {}

    def __iter__(self) -> Iterator[tuple[Dotted, int]]:
        code = self._script.code
        backwards = code[::-1]
        for found in _MEMBERS.finditer(code):
            if (dot := found.start(1)) < 0:
                continue
            if word := _WORD_BACKWARDS.match(backwards, len(code) - dot):
                head = self._named(word[0][::-1].decode(errors="replace"), dot - 1)
            else:
                head = self._computed(dot)
            if head:
                yield Dotted(head, tuple(found[1][1:].decode(errors="replace").split("."))), dot

    def _named(self, word: str, offset: int) -> Value | None:
        if is_engine_class(word) or word[0].isdigit():
            return None
        binding = self._script.lookup(word, offset)
        key = (word, self._script.scope_at(offset), binding and binding.declaration.at.start_byte)
        if key not in self._heads:
            self._heads[key] = self._if_promising(self._reader().name(word, offset), offset)
        return self._heads[key]

    def _computed(self, dot: int) -> Value | None:
        member = self._script.expression_at(dot + 1)
        receiver = member.receiver if member else None
        return self._if_promising(self._reader().value(receiver), dot) if receiver else None

    def _if_promising(self, term: Term, offset: int) -> Value | None:
        around = self._script.scope_at(offset).outwards()
        owner = next(scope for scope in around if scope.kind in ("class", "file"))
        own = self._members_of(owner).get(term[0].text) if term[0].kind == "name" else None
        is_variable = own and own.kind in ("variable", "constant") and not own.node
        if _is_engines(term) or (own and is_variable and _is_engines(own.term)):
            return None
        return Value(ClassId(self._script.path, owner.qualified, self._script.built_in), term)


def _is_engines(term: Term) -> bool:
    """Whether it is unknown, or leads only to values of the engine's."""
    first = term[0]
    if first.kind in ("unknown", "literal", "operation") or term[-1].kind == "unsure":
        return True
    is_plain = not any(each.inner or each.text == "load" for each in term)
    return is_plain and first.kind == "name" and is_engine_class(first.text)
