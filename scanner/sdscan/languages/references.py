"""Reads dotted names such as `a.b().c` from expressions."""

from __future__ import annotations

from sdscan.languages.expr import Expr
from sdscan.languages.terms import MOST_STEPS, TermReader
from sdscan.model.terms import Term, spell
from sdscan.tuples import NamedTuple

UNNAMED = "?"  # in a dotted name, any expression that is not one


class Chain(NamedTuple):
    """An expression as a start, and the members, calls and indexes that are written after it."""

    start: Expr
    links: list[Expr]

    @property
    def first_word(self) -> str:
        return (
            self.start.name if self.start.kind == "name" and not self.start.bracketed else UNNAMED
        )

    def steps(self, reader: TermReader) -> Term:
        return tuple(map(reader.step_of, self.links))

    def spelled(self, reader: TermReader) -> str:
        return self.first_word + spell(self.steps(reader))


def chain_of(expression: Expr) -> Chain:
    links: list[Expr] = []
    while (receiver := expression.receiver) and len(links) < MOST_STEPS:
        if links and expression.bracketed:
            break
        links.append(expression)
        expression = receiver
    chain = Chain(expression, links[::-1])
    while chain.first_word == UNNAMED and chain.links and chain.links[0].kind != "member":
        chain = Chain(chain.links[0], chain.links[1:])
    return chain


def with_members(word: Expr) -> Expr:
    """The whole dotted name that begins or goes on with `word`."""
    while member := word.followed_by("member"):
        word = member
    return word
