"""The rule `order/class-member-order`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sdscan import Report, Rule, Script, own_name

from .._annotations import annotations_of, is_exported

if TYPE_CHECKING:
    from tree_sitter import Node

_ORDER = (
    "`class_name`", "`extends`", "signal", "enum", "constant", "static variable",
    "exported variable", "variable", "`@onready` variable", "engine callback", "method",
    "inner class",
)  # fmt: skip
_BY_KIND = {"class_name": "`class_name`", "extends": "`extends`", "class": "inner class"}
_CALLBACKS = """
    _draw _enter_tree _exit_tree _get_configuration_warnings _gui_input _init _input _notification
    _physics_process _process _ready _static_init _unhandled_input _unhandled_key_input
""".split()
_OTHER_CALLBACKS = """
    _can_drop_data _drop_data _get _get_drag_data _get_minimum_size _get_property_list _get_tooltip
    _handles _has_point _input_event _integrate_forces _make_custom_tooltip _pressed
    _property_can_revert _property_get_revert _run _set _shortcut_input _to_string _toggled
    _validate_property
""".split()
_PINNED = re.compile(rb"# gdstyle:ignore(?![\w-])(?:\s*=[^\n]*order/class-member-order|(?!\s*=))")


class ClassMemberOrder(Rule):
    """A class's members stand in the order of Godot's style guide.

    That is `class_name`, `extends`, signals, enums, constants, static, exported, other and
    `@onready` variables, the engine's callbacks, other methods, and inner classes. Static methods
    and the rarer callbacks may stand before, among or after the common callbacks.
    """

    id = "order/class-member-order"
    fix = "Move it up. Variables get their values in order, so check what it depends on."
    languages = frozenset({"gdscript"})
    opt_in = True
    passing = ("signal hit\nvar hp\nstatic func make():\n\tpass\nfunc _ready():\n\tpass\n",)
    failing = ("var hp\n@export\nvar speed = 1  # <-\nsignal hit  # <-\n",)

    def check(self, source: Script) -> Iterator[Report]:
        for block in (block for owner in source.classes for block in owner.blocks[:1]):
            reached = 0
            for node, kind in zip(block.statements, block.kinds, strict=True):
                name = node.child_by_field_name("name")
                if not (places := _places(source, node, kind)) or _is_pinned(source, node):
                    continue
                if _ORDER.index(places[-1]) < reached:
                    message = f"this {places[-1]} belongs before each {_ORDER[reached]}"
                    yield Report(
                        name or node, message, own_name(source.text(name)) if name else kind
                    )
                reached = max(reached, _ORDER.index(places[0]))


def _places(source: Script, node: Node, kind: str) -> list[str]:
    """The groups among which it may stand, in order."""
    is_static = any(child.type == "static_keyword" for child in node.children)
    if kind == "function":
        at = node.child_by_field_name("name")
        if (name := source.text(at) if at else "_init") in _CALLBACKS:
            return ["engine callback"]
        return (
            ["engine callback", "method"] if is_static or name in _OTHER_CALLBACKS else ["method"]
        )
    if kind != "variable":
        return [place for place in [_BY_KIND.get(kind, kind)] if place in _ORDER]
    annotations = annotations_of(source, node)
    if is_static or is_exported(annotations):
        return ["static variable" if is_static else "exported variable"]
    return ["`@onready` variable" if "onready" in annotations else "variable"]


def _is_pinned(source: Script, node: Node) -> bool:
    """gdstyle's comment also keeps a member from putting those below it out of order."""
    line = source.line_at(node.start_byte)
    own, above = source.line_span(line), source.line_span(max(line - 1, 1))
    is_comment = not source.code[above.start_byte : above.end_byte].strip()
    return bool(
        _PINNED.search(source.data, (above if is_comment else own).start_byte, own.end_byte)
    )
