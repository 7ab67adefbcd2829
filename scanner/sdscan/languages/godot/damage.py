"""Tells a resource that Godot could not open. Reading on would pass what lies behind the fault."""

import re

from sdscan.languages.godot.sections import Sections

_LFS_POINTER = b"version https://git-lfs"
# A quote in a string has a backslash before it, so inside a string these mean a lost quote.
_HEADING = rb'\n\[(?:node name|ext_resource \w+|sub_resource type|connection signal)="'


def damage_of(resource: Sections) -> str | None:
    code, is_settings = resource.code.strip(), resource.path.endswith(".godot")
    if code.startswith(_LFS_POINTER):
        return "it is a Git LFS pointer, not the file; keep text resources out of LFS"
    if not is_settings and not code.startswith(b"["):
        return "it does not begin with a [heading]" if code else "it is empty"
    plain = code.replace(b"\\\\", b"").replace(b'\\"', b"") if b"\\" in code else code
    pieces = plain.split(b'"')
    if len(pieces) % 2 == 0 or re.search(_HEADING, b'"'.join([*pieces[1::2], b""])):
        return "a quote is missing"
    last = re.sub(rb'"[^"]*+"', b'""', plain[plain.rfind(b"\n") + 1 :])
    opened, closed = (sum(map(last.count, marks)) for marks in (b"([{", b")]}"))
    is_cut = last.count(b'"') % 2 == 0 and (opened > closed or last.endswith((b"=", b",")))
    return "it ends in the middle of a value" if is_cut else None
