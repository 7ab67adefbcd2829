"""The file stage of `core-purity`: all that may be an effect or lead to one, member by member."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, cast

from sdscan import Place, Reference, Script, Source, Spanned

from ._effects import Effect, Effects

if TYPE_CHECKING:
    from sdscan import GDScript, RenPy, Resource

_PRESENTING = ("say", "menu", "show", "scene", "hide", "play", "pause", "screen")


class Part(NamedTuple):
    """The code of one member. That of a class, or the empty one, is what belongs to no member."""

    member: str
    effects: list[Effect]  # by their form
    references: list[Reference]


def gather(source: Source, effects: Effects, *, is_core: bool, follows: bool) -> list[Part]:
    """With `follows`, also what can only matter by leading to another member."""
    parts: dict[str, Part] = {}
    # The core is judged whole, and so is a scene with its built-in scripts.
    divided = source if isinstance(source, Script) and source.document and not is_core else None

    def part_at(place: Place) -> Part:
        member = divided.member_at(divided.span_of(place).start_byte) if divided else ""
        return parts.get(member) or parts.setdefault(member, Part(member, [], []))

    for at, name, group in _by_form(source):
        part_at(place := source.place(at)).effects.append(Effect(place, name, group))
    named = _named(source, effects, is_core, follows) if isinstance(source, Script) else ()
    for reference in (*source.imports(), *source.transfers(), *named):
        part_at(reference.at).references.append(reference)
    return list(parts.values())


def _named(source: Script, effects: Effects, is_core: bool, follows: bool) -> Iterator[Reference]:
    followed: set[tuple[str, str]] = set()

    def may_lead_on(text: str, offset: int) -> bool:
        binding = None if "." in text else source.lookup(text, offset)
        if binding and (is_core or binding.scope.kind not in ("file", "class")):
            return False
        if is_core:
            return True
        # The first use in a member says all that the later ones would.
        is_first = (use := (source.member_at(offset), text)) not in followed
        followed.add(use)
        return is_first

    def may_matter(text: str, offset: int) -> bool:
        return effects.may_be_in(source, text, offset) or (follows and may_lead_on(text, offset))

    for reference in source.references(where=may_matter):
        start = reference.head[0].kind
        is_telling = start != "literal" and (start != "unknown" or reference.role == "call")
        if effects.may_include(source, reference) or (follows and is_telling):
            yield reference


class _Formal(NamedTuple):
    at: Spanned
    name: str
    group: str


def _by_form(source: Source) -> Iterator[_Formal]:
    if source.language == "resource":
        for root in cast("Resource", source).sections("node")[:1]:
            yield _Formal(root.heading, "a scene", "nodes")
    if not isinstance(source, Script):
        return
    for at, node in source.words("await"):
        if source.kind_of(node) == "await":
            yield _Formal(at, "await", "await")
    if source.language == "gdscript":
        yield from _node_syntax(cast("GDScript", source))
    elif source.language == "renpy":
        for line in cast("RenPy", source).statements:
            if line.kind.endswith(_PRESENTING) and line.context == "script":
                yield _Formal(line, line.kind, "engine")


def _node_syntax(source: GDScript) -> Iterator[_Formal]:
    for path, _ in source.node_paths():
        yield _Formal(path, source.text(path).replace("'", '"'), "nodes")
    for word in ("onready", "rpc"):
        for at, node in source.words(word):
            if node.parent and node.parent.type == "annotation":
                yield _Formal(at, f"@{word}", "nodes")
