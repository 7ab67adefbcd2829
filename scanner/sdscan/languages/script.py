"""A source that holds code: what GDScript, Python and Ren'Py have in common."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING

from sdscan.languages.declared import Declared
from sdscan.languages.lazy import cached_property
from sdscan.languages.lexical import NAME
from sdscan.languages.references import UNNAMED, Chain, chain_of, with_members
from sdscan.languages.structure import Call, Scope
from sdscan.model.names import ClassId, Origin, Reference, Role, Value
from sdscan.model.places import Place, Span, Spanned, as_span, span_of
from sdscan.model.terms import spell, step

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.access import Access
    from sdscan.languages.expr import Expr
    from sdscan.patterns import Names

_OPENS_CALL = re.compile(rb"[\s\\]*+\(")
_DOTTED = NAME + rb"(?:[\s\\]*+\.[\s\\]*+" + NAME + rb")*+"
_ANY_NAME = rb"(?<![\w\x80-\xff])" + NAME
_STRING_OR_WORDS = rb""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[^\s\\][^\s\\"']*+"""
_ORIGINS: dict[str, Origin] = {
    "import": "import",
    "alias": "alias",
    "function": "defined",
    "class": "defined",
}


class Script(Declared):
    """A source that holds code: GDScript, Python or Ren'Py. This is what `check` usually gets."""

    built_in = ""  # for a script inside a scene, the id of its sub-resource

    def role_of(self, word: Node, end: int) -> Role | None:
        """How the dotted name from `word` to `end` is used, or `None` if it is not a use."""
        raise NotImplementedError

    def namespace_at(self, offset: int) -> str:
        """The GDScript inner class, or the Ren'Py store, around an offset."""
        return ""

    def aliases(self) -> Mapping[str, str] | None:
        """The words of this file that stand for another name, and for which; `None` if any can."""
        return {}

    def calls(self, *names: str, where: Callable[[Span], bool] = bool) -> list[Call]:
        """The calls of functions or methods with one of `names`, in order.

        `where` drops some by the place of their name, before the cost of reading them.
        """
        calls = []
        for name in names:
            for start in self._offsets_of(encoded := name.encode()):
                at = as_span((start, start + len(encoded)))
                is_followed = _OPENS_CALL.match(self.code, at.end_byte)
                callee = self.expression_at(start) if is_followed and where(at) else None
                if callee and callee.name == name and (call := callee.followed_by("call")):
                    receiver = self._dotted(callee).rpartition(".")[0]
                    calls.append(Call(name, at, receiver, self._argument_nodes(call), call))
        return sorted(calls, key=attrgetter("at"))

    def _dotted(self, expression: Expr) -> str:
        return chain_of(expression).spelled(self._term_reader())

    def _argument_nodes(self, call: Expr) -> list[Node]:
        if self.kind_of(call.node) == "generator":
            return [call.node]
        return [child for child in call.node.named_children if not child.is_extra]

    def references(
        self, words: Iterable[str] | None = None, where: Callable[[str, int], object] | None = None
    ) -> list[Reference]:
        """The uses of names, in order; with `words`, only those that may contain one of them.

        `where` drops some by their text and offset, before the cost of resolving them.
        """
        found, done_until, dotted = [], 0, re.compile(_DOTTED)
        for start in self.name_offsets(words):
            if start < done_until or not (text := dotted.match(self.code, start)):
                continue
            if where and not where(text[0].decode(errors="replace"), start):
                done_until = text.end()
            elif (word := self.expression_at(start)) and word.kind in ("name", "member"):
                done_until = (whole := with_members(word)).end_byte
                if reference := self._use_of(word, whole):
                    found.append(reference)
        return found

    def possible_uses(self, names: Names) -> Iterator[Reference]:
        """The few references that `Project.uses` may find to be uses of `names`."""
        shares_names = self.aliases() is None
        for reference in self.references(names.words):
            if _may_be_anything(reference, shares_names) or names.may_be_in(reference.name):
                yield reference

    def access(self, reference: Reference) -> Access:
        """Whether one of its `references` is written to, also through an index, called or read."""
        from sdscan.languages.access import Access, access_of

        word = self._words_by_place.get(reference.at)
        return access_of(self.code, reference, word) if word else Access("", 0)

    def links(self) -> Sequence[Reference]:
        named = self.references(where=self.may_be_global)
        return [
            *self.imports(),
            *self.transfers(),
            *(each for each in named if each.origin == "global"),
        ]

    def compact(self, at: Spanned) -> str:
        """Some code without its spacing, line breaks and comments."""
        code = self.code[at.start_byte : at.end_byte]
        return b"".join(re.findall(_STRING_OR_WORDS, code)).decode(errors="replace")

    def subject(self, at: Spanned) -> str:
        """Some code as a report's subject, which no formatter and no renaming changes."""
        from sdscan.languages.code_subjects import code_subject

        def is_own(word: str) -> bool:
            if binding := self.lookup(word, at.start_byte):
                return binding.declaration.kind != "import"
            return self.may_be_a_class(word)

        return code_subject(self.code[at.start_byte : at.end_byte].decode(errors="replace"), is_own)

    def may_be_a_class(self, word: str) -> bool:
        """Whether a word that this file does not declare can be one of the project's classes."""
        return False

    def may_be_global(self, text: str, offset: int) -> bool:
        """By its text: whether a dotted name can be a class, an autoload or in Ren'Py's store."""
        return True

    def reference(self, expression: Expr) -> Reference:
        """Any expression in a form that outlives this source, as `Project.type_of` takes it."""
        return self._reference(chain_of(expression), span_of(expression), "value", 0)

    def value(self, expression: Expr) -> Value:
        """An expression without its place, as `Project.members` takes it."""
        term = self._term_reader().value(expression)
        return Value(self.class_at(expression.start_byte), term)

    def receiver_of(self, call: Call) -> Value:
        """What stands before the name of a call; `self`, if nothing does."""
        callee = call.expression.receiver
        if callee and callee.receiver:
            return self.value(callee.receiver)
        return Value(self.class_at(call.at.start_byte), (step("self"),))

    def class_at(self, offset: int) -> ClassId:
        """The GDScript class, or the Ren'Py store, around an offset."""
        return self._class_named(self.namespace_at(offset))

    def class_around(self, scope: Scope) -> ClassId:
        """The class that a scope is or lies in, or else the file."""
        return self._class_named(scope.holder.qualified)

    @cached_property
    def _class_named(self) -> Callable[[str], ClassId]:
        """Each is one object, and so is stored once."""
        return cache(partial(ClassId, self.path, built_in=self.built_in))

    def _reference(self, chain: Chain, at: Span, role: Role, arguments: int) -> Reference:
        reader, name = self._term_reader(), chain.first_word
        origin: Origin = "variable"
        if name != UNNAMED:
            binding = self.lookup(name, chain.start.start_byte)
            origin = _ORIGINS.get(binding.declaration.kind, "variable") if binding else "global"
            name = binding.declaration.module if binding and origin == "import" else name
        steps = chain.steps(reader)
        return Reference(
            at=self.place(at),
            name=name + spell(steps),
            role=role,
            origin=origin,
            head=reader.value(chain.start),
            steps=steps,
            arguments=arguments,
            namespace=self.namespace_at(at.start_byte),
            built_in=self.built_in,
        )

    def _use_of(self, word: Expr, dotted: Expr) -> Reference | None:
        if word not in self._uses:
            self._uses[word] = use = self._read_use(word, dotted)
            if use:
                self._words_by_place[use.at] = word
        return self._uses[word]

    @cached_property
    def _uses(self) -> dict[Expr, Reference | None]:
        return {}

    @cached_property
    def _words_by_place(self) -> dict[Place, Expr]:
        return {}

    def _read_use(self, word: Expr, dotted: Expr) -> Reference | None:
        chain = chain_of(dotted)
        first = word if chain.first_word == UNNAMED else chain.start
        if (role := self.role_of(first.node, dotted.end_byte)) is None:
            return None
        arguments = 0
        if call := dotted.followed_by("call"):
            role, arguments = role if role == "type" else "call", len(self._argument_nodes(call))
        # What follows a call may stand lines below the start of its chain.
        start = first if all(link.kind == "member" for link in chain.links) else word
        return self._reference(chain, Span(start.at.start_byte, dotted.end_byte), role, arguments)

    def name_offsets(self, words: Iterable[str] | None) -> list[int]:
        """Where one of `words`, or an alias that may stand for it, begins."""
        aliases = self.aliases()
        if words is None or aliases is None:
            any_name = re.compile(_ANY_NAME)
            found = (any_name.finditer(self.code, *at) for at in self.code_spans())
            return sorted({name.start() for names in found for name in names})
        wanted = set(words)
        wanted |= {alias for alias, name in aliases.items() if self._may_lead_to(name, wanted)}
        return sorted(start for word in wanted for start in self._offsets_of(word.encode()))

    def _may_lead_to(self, name: str, words: set[str]) -> bool:
        is_open = self.language != "gdscript" and not _is_in_standard_library(name)
        return is_open or not words.isdisjoint(name.split("."))


def _is_in_standard_library(name: str) -> bool:
    """Its names mean what they say, while a module of the project can pass on any name."""
    return name.partition(".")[0] in sys.stdlib_module_names


def _may_be_anything(reference: Reference, shares_names: bool) -> bool:
    """Whether another file can bind its first word to anything."""
    if reference.origin == "import":
        return not _is_in_standard_library(reference.name)
    return reference.origin == "alias" or (reference.origin == "global" and shares_names)
