"""The statements, screen statements and words of ATL that a game's own code adds to Ren'Py."""

from __future__ import annotations

import re

from sdscan.languages.script import Script
from sdscan.languages.structure import Call
from sdscan.model.summaries import Registered

_OF_WORDS = ("register_sl_displayable", "register_sl_statement", "add_property", "add_uniform")
_WARPER = rb"(?:atl_warper\s+def\s+|warpers\[[\"'])(\w+)"


def registrations(script: Script) -> list[Registered]:
    if not any(word in script.code for word in (b"register", b"warper", b"add_property")):
        return []
    calls = script.calls("register_statement", "register")
    found = [
        _statement(script, c)
        for c in calls
        if c.receiver.endswith("statements") or c.name != "register"
    ]
    words = [name.decode() for name in re.findall(_WARPER, script.code)]
    words += filter(None, (_name(script, call) for call in script.calls(*_OF_WORDS)))
    return [*found, *(Registered(word, is_statement=False) for word in words)]


def _name(script: Script, call: Call) -> str | None:
    arguments = call.expression.arguments
    named = (
        each.operands[0] for each in arguments if (each.kind, each.name) == ("keyword", "name")
    )
    first = next(named, None) or next(iter(arguments), None)
    return script.string_value(first) if first else None


def _statement(script: Script, call: Call) -> Registered:
    options = {a.name: a.operands[0] for a in call.expression.arguments if a.kind == "keyword"}
    block = script.string_value(options["block"]) if "block" in options else None
    name = _name(script, call)
    return Registered(
        None if name is None else " ".join(name.split()),
        holds_script=(block or "").startswith("script"),
        is_label="label" in options,
    )
