"""What tree-sitter-gdscript calls things, and the valid code that it rejects."""

import re

from sdscan.languages.lexical import Lexicon, string_pattern
from sdscan.languages.parsing import Grammar, Repair

LEXICON = Lexicon(string_pattern(b"\"'"), b"\"'")

_KINDS = {
    "annotation": "ignored",
    "annotations": "ignored",
    "arguments": "arguments",
    "assignment": "assignment",
    "attribute_call": "call",
    "await_expression": "await",
    "base_call": "call",
    "body": "block",
    "break_statement": "break",
    "call": "call",
    "class_body": "block",
    "class_definition": "class",
    "class_name_statement": "class_name",
    "const_statement": "constant",
    "constructor_definition": "function",
    "continue_statement": "continue",
    "dictionary": "dictionary",
    "elif_clause": "elif",
    "else_clause": "else",
    "enum_definition": "enum",
    "export_variable_statement": "property",
    "expression_statement": "expression",
    "extends_statement": "extends",
    "for_statement": "for",
    "function_definition": "function",
    "get_node": "node_path",
    "if_statement": "if",
    "line_continuation": "ignored",
    "match_body": "block",
    "match_statement": "match",
    "onready_variable_statement": "property",
    "pair": "pair",
    "pass_statement": "pass",
    "pattern_section": "arm",
    "return_statement": "return",
    "signal_statement": "signal",
    "string": "string",
    "string_name": "string",
    "subscript_arguments": "index",
    "variable_statement": "property",
    "while_statement": "while",
}


def _as_pass(found: re.Match[bytes]) -> bytes:
    return found[1] + b"pass".ljust(len(found[2]))


def _without_annotation(found: re.Match[bytes]) -> bytes:
    # Positions come from offsets, so a rewrite is free to move a line break.
    return b" " * (len(found[2]) - 1) + b"\n" + found[1]


def _as_statements(found: re.Match[bytes]) -> bytes:
    return found[1] + b" " * len(found[2]) + found[3].replace(b":", b"+") + b";"


def _as_sum(found: re.Match[bytes]) -> bytes:
    return re.sub(rb"\b(?:if|else)\b", lambda word: b"+".ljust(len(word[0])), found[0])


_BRACKETS = rb"[(\[{](?:[^()\[\]{}]|[(\[{](?:[^()\[\]{}]|\([^()]*+\))*+[)\]}])*+[)\]}]"
_ANNOTATION = rb"@\w++(?:%s)?[ \t]*+" % _BRACKETS
_GODOT_3_WORDS = rb"(?:remote|master|puppet)(?:sync)?|export|onready"

# Tried only on code with errors, whose strings have been masked. A row can go when the grammar
# mends its gap.
_REPAIRS = (
    Repair("a non-ASCII name", rb"[\x80-\xff]", b"_"),
    Repair('$%"Name"', rb"\$%([\"'])", rb"$\1_"),
    Repair("$%Name and %A/%B", rb"(?<=[$/])%(?=\w)", b"_"),
    Repair('{"key" = value}', rb"(?<=[\"'])([ \t]*+)=(?!=)", rb"\1:"),
    Repair('&"name".method()', rb"(?<!&)[&^]([\"'])(_*+\1\s*+\.)", rb"\1_\2"),
    Repair(
        "a Godot 3 keyword as a name",
        rb"(?<![@\w])(?:%s)\b(?!(?:\(.*\))?[ \t]+(?:onready|var|func)\b)" % _GODOT_3_WORDS,
        lambda found: b"_" + found[0][1:],
    ),
    Repair(
        "a one-line branch or loop in a lambda, or on another header's line",
        rb"(?<=:)([ \t]*+)(if|for|while)\b((?:[^:\n(\[{]|%s|:(?= *\w+ in )){0,400}+):(?=[ \t]*+\S)"
        % _BRACKETS,
        _as_statements,
    ),
    Repair(
        "an annotation on a statement, or on an inner class's signal",
        rb"(?m)^([ \t]++)((?:%s)++)(?!\s*+(?:var|func|static)\b)" % _ANNOTATION,
        _without_annotation,
    ),
    Repair(
        "an annotation after a colon or a semicolon",
        rb"([:;][ \t]*+)((?:%s)++)" % _ANNOTATION,
        lambda found: found[1].ljust(len(found[0])),
    ),
    Repair(
        "`else: if` with a block below",
        rb"(?m)\belse:([ \t]*+)if\b(?=.*:[ \t]*+$)",
        rb"elif\1   ",
    ),
    Repair(
        "an `if` on another header's line, with a block below",
        rb"(?m):([ \t]*+)if\b(?=.{0,400}:[ \t]*+$)",
        rb"+\1  ",
    ),
    Repair("`await` before a lambda", rb"([(,=]\s*+)await(?=\s+func\b)", rb"\1     "),
    Repair("an inner class's docstring", rb"(?m)^([ \t]++)(\"\"\"_*+\"\"\")(?= *$)", _as_pass),
    Repair("an empty enum", rb"(?m)^([ \t]*+)(enum\b[ \t\w]*+\{\s*+\})", _as_pass),
    Repair("a ternary in an enum", rb"\benum\b[ \t\w]*+\{[^{}]*+\}", _as_sum),
    Repair("a comma after `..`", rb"\.\.(\s*+),(?=\s*+[}\]])", rb"..\1 "),
    Repair("32 tabs of indentation", rb"\t", b" "),
)

# A comment line after a backslash ends the statement early, with no error to show it.
CONTINUED = Repair(
    "a comment between continued lines",
    rb"\\\n(?:[ \t]++\n)++",
    lambda found: b"\\\n".ljust(len(found[0])),
)

GRAMMAR = Grammar("tree_sitter_gdscript", _KINDS, _REPAIRS)
