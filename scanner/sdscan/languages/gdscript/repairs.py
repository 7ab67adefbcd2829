"""The valid GDScript that tree-sitter-gdscript rejects, and what is parsed in its place.

Nothing here changes what the code means. A row can go when the grammar mends its gap.
"""

import re
from collections.abc import Iterator

from sdscan.languages.parsing import Repair
from sdscan.model.places import Span


def _as_filler(found: re.Match[bytes]) -> bytes:
    """A `pass` that the source does not have is left out of its block."""
    return found[1] + b"pass".ljust(len(found[2]))


def _without_annotation(found: re.Match[bytes]) -> bytes:
    # Positions come from offsets, so a rewrite is free to move a line break.
    return b"\n".rjust(len(found[2])) + found[1]


def _as_sum(found: re.Match[bytes]) -> bytes:
    """Expressions take such an operator from the source."""
    return re.sub(rb"\b(?:if|else)\b", lambda word: b"+".ljust(len(word[0])), found[0])


def _as_one_path(found: re.Match[bytes]) -> bytes:
    return found[0][:1].ljust(len(found[0]), b"_") if b"/" in found[0] else found[0]


def _blanked_after_first(found: re.Match[bytes]) -> bytes:
    return found[1].ljust(len(found[0]))


_BRACKETS = rb"[(\[{](?:[^()\[\]{}]|[(\[{](?:[^()\[\]{}]|\([^()]*+\))*+[)\]}])*+[)\]}]"
_ANNOTATION = rb"@\w++(?:%s)?[ \t]*+" % _BRACKETS
_GODOT_3_WORDS = rb"(?:remote|master|puppet)(?:sync)?|export|onready"

# Tried only on code with errors, whose strings have been masked.
REPAIRS = (
    Repair("a non-ASCII name", rb"[\x80-\xff]", b"_"),
    Repair('$%"Name"', rb"\$%([\"'])", rb"$\1_"),
    Repair("$%Name and %A/%B", rb"(?<=[$/])%(?=\w)", b"_"),
    Repair(
        '$A/"B" and $A/%"B"',
        rb"""\$[\w/]*+(?:%?(["'])_*+\1[\w/]*+)++""",
        _as_one_path,
    ),
    Repair('{"key" = value}', rb"(?<=[\"'])([ \t]*+)=(?!=)", rb"\1:"),
    Repair('&"name".method()', rb"(?<!&)[&^]([\"'])(_*+\1\s*+\.)", rb"\1_\2"),
    Repair(
        "a Godot 3 keyword as a name",
        rb"(?<![@\w])(?:%s)\b(?!(?:\(.*\))?[ \t]+(?:onready|var|func)\b)" % _GODOT_3_WORDS,
        lambda found: b"_" * len(found[0]),
    ),
    Repair(
        "an annotation on a statement, or on an inner class's signal",
        rb"(?m)^([ \t]++)((?:%s)++)(?!\s*+(?:var|func|static)\b)" % _ANNOTATION,
        _without_annotation,
    ),
    Repair(
        "an annotation on the line of `extends`, or of a signal, a constant or an enum",
        rb"(?m)^()((?:%s)++)(?=(?:const|enum|extends|signal)\b)" % _ANNOTATION,
        _without_annotation,
    ),
    Repair(
        "an annotation after a colon or a semicolon",
        rb"([:;][ \t]*+)(?:%s)++" % _ANNOTATION,
        _blanked_after_first,
    ),
    Repair(
        "`else: if` with a block below, which is an `elif`",
        rb"(?m)\belse:([ \t]*+)if\b(?=.*:[ \t]*+$)",
        rb"elif\1   ",
    ),
    Repair("an inner class's docstring", rb"(?m)^([ \t]++)(\"\"\"_*+\"\"\")(?= *$)", _as_filler),
    Repair(
        "an empty enum with a name",
        rb"(\benum[ \t]++\w++)(?:\s++\{\s*+|\{\s++)\}",
        lambda found: (found[1] + b"{_}").ljust(len(found[0])),
    ),
    Repair("an empty enum", rb"(?m)^([ \t]*+)(enum\b[ \t\w]*+\{\s*+\})", _as_filler),
    Repair("a ternary in an enum", rb"\benum\b[ \t\w]*+\{[^{}]*+\}", _as_sum),
    Repair("a comma after `..`", rb"\.\.(\s*+),(?=\s*+[}\]])", rb"..\1 "),
    Repair(
        "a match whose body is `pass`",
        rb"(?m)(^[ \t]*+match\b.*:\s++)pass(?=[ \t]*+$)",
        rb"\1_:_ ",
    ),
    Repair(
        "a semicolon after an abstract function",
        rb"(\bfunc[ \t]++\w++[ \t]*+%s[^:;\n]*+);" % _BRACKETS,
        rb"\1\n",
    ),
    Repair(
        "a semicolon after a setter's or a getter's name",
        rb"(?m)(\b[gs]et[ \t]*+=[ \t]*+\w++[ \t]*+);(?=[ \t]*+$)",
        _blanked_after_first,
    ),
    Repair("a semicolon after an enum", rb"(\benum\b\s*+\w*+\s*+\{[^{}]*+\}[ \t]*+);", rb"\1\n"),
    Repair(
        "a backslash before an indented block",
        rb"(?m)^([ \t]*+)(.*:[ \t]*+)\\(?=\n\1[ \t])",
        rb"\1\2 ",
    ),
    Repair("a backslash before `else:`", rb"\\(?=\n[ \t]*+else[ \t]*+:)", b" "),
    Repair("a parameter's colon with no type", rb"([(,]\s*+\w++[ \t]*+):(?=\s*+[,)])", rb"\1 "),
    Repair(
        "a `_` anywhere in a number",
        rb"(?<!\w)\d[\w.]*+",
        lambda found: found[0].replace(b"_", b"0"),
    ),
    Repair("indentation at the very end", rb"\n[ \t]++\Z", lambda found: b"\n" * len(found[0])),
    Repair("32 tabs of indentation", rb"\t", b" "),
)

# The grammar misreads these, with no error to show it.
_CONTINUED = Repair(
    "a comment between continued lines",
    rb"(\\\n)(?:[ \t]++\n)++",
    _blanked_after_first,
)
_STEPS = rb"[\w\x80-\xff/%]++"
_GAP = rb"(?:[ \t]|\\\n)"
_SPACED = rb"%s(?:(?:(?<=/)%s++|%s++/%s*+)%s)++" % (_STEPS, _GAP, _GAP, _GAP, _STEPS)
_NO_REMAINDER = rb"(?:(?<=[\t\n(\[=,]%)|(?<=[ =,:] %)|(?<=return %))(?![a-z\d])"
_SPACED_PATHS = (
    Repair("$A / B, which is one path", rb"\$" + _SPACED, _as_one_path),
    Repair("%A / B", b"%" + _NO_REMAINDER + _SPACED, _as_one_path),
)


def without_misreadings(code: bytes) -> bytes:
    code = _CONTINUED.apply(code) if b"\\\n" in code else code
    for repair in _SPACED_PATHS:
        code = repair.apply(code)
    return code


# A branch or loop on another header's line, a lambda after an operator, and one before accessors.
_MISPLACED = (
    rb":[ \t]*+((?:if|for|while)\b|match[ \t(])"
    rb"|(?:\b(?:await|else|or|and|not|if|in)|[=!]=|[+|&])[ \t]++(func\b)"
    rb"|=[ \t]*+(func[ \t]*+%s[^:\n]*+:(?![ \t]*+(?:if|for|while|match)\b).*\S)(?=:[ \t]*+\n)"
    % _BRACKETS
)
_BEFORE_ACCESSORS = 3  # the group that gives a whole lambda
_TOKEN = rb"\\\n|\bif\b|\belse\b|[()\[\]{},]|(:[ \t]*+)?\n(?:[ \t]*+\n)*+([ \t]*+)"


def find_grafts(code: bytes, within: Span) -> Iterator[Span]:
    position, misplaced = within.start_byte, re.compile(_MISPLACED)
    while found := misplaced.search(code, position, within.end_byte):
        start = found.start(found.lastindex or 0)
        is_whole = found.lastindex == _BEFORE_ACCESSORS
        position = found.end() if is_whole else _graft_end(code, Span(start, within.end_byte))
        yield Span(start, start + len(code[start:position].rstrip()))


def _graft_end(code: bytes, rest: Span) -> int:
    """It ends with its line or its indented block, or where the expression around it goes on."""
    line = code[code.rfind(b"\n", 0, rest.start_byte) + 1 : rest.start_byte]
    margin, depth, open_ifs, has_block = len(line) - len(line.lstrip()), 0, 0, False
    for token in re.compile(_TOKEN).finditer(code, *rest):
        text, indent = token[0], token[2]
        depth += (text in b"([{") - (text in b")]}")
        open_ifs += (text == b"if") - (text == b"else")
        if depth < 0 or open_ifs < 0 or (not depth and text == b"," and not has_block):
            return token.start()
        if not depth and indent is not None:
            has_block = has_block or token[1] is not None
            if not has_block or len(indent) <= margin:
                return token.start(2)
    return rest.end_byte
