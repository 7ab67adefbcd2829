"""What tree-sitter-python calls things, and the valid code that it rejects."""

import re

from sdscan.languages.lexical import Lexicon, string_pattern
from sdscan.languages.parsing import Grammar, Repair
from sdscan.languages.syntax import Operators, Syntax

_PLAIN = string_pattern(b"\"'", multiline=False)
# Since Python 3.12 a field may use the quote of its own f-string.
_FIELD = rb"""\{(?:[^{}"'\n]++|"[^"\n]*+"|'[^'\n]*+'|\{[^{}\n]*+\})*+\}"""
_FORMATTED = rb"""Q(?:(?<=\b[fFtT]Q)|(?<=\b[fFtT][rR]Q)|(?<=\b[rR][fFtT]Q))(?!QQ)"""
_FORMATTED += rb"""(?:[^Q{\\\n]++|\\[^{]|\\|\{\{|%s)*+Q""" % _FIELD
FORMATTED = b"|".join(_FORMATTED.replace(b"Q", quote) for quote in (b'"', b"'"))
LEXICON = Lexicon(FORMATTED + b"|" + _PLAIN, b"\"'")

_KINDS = {
    "argument_list": "arguments",
    "assignment": "assignment",
    "await": "await",
    "block": "block",
    "break_statement": "break",
    "call": "call",
    "case_clause": "arm",
    "class_definition": "class",
    "concatenated_string": "string",
    "continue_statement": "continue",
    "decorated_definition": "decorated",
    "dictionary": "dictionary",
    "elif_clause": "elif",
    "else_clause": "else",
    "except_clause": "except",
    "expression_statement": "expression",
    "finally_clause": "finally",
    "for_statement": "for",
    "function_definition": "function",
    "generator_expression": "generator",
    "global_statement": "global",
    "if_statement": "if",
    "import_from_statement": "import",
    "import_statement": "import",
    "interpolation": "interpolation",
    "line_continuation": "ignored",
    "match_statement": "match",
    "nonlocal_statement": "nonlocal",
    "pair": "pair",
    "pass_statement": "pass",
    "raise_statement": "raise",
    "return_statement": "return",
    "string": "string",
    "try_statement": "try",
    "while_statement": "while",
    "with_statement": "with",
}


def _join_bracketed_lines(found: re.Match[bytes]) -> bytes:
    code, depth = bytearray(found[0]), 0
    for token in re.finditer(_PLAIN + rb"|[()\[\]{}\n]", found[0], re.DOTALL):
        depth += (token[0] in b"([{") - (token[0] in b")]}")
        if token[0] == b"\n" and depth > 0:
            code[token.start()] = ord(" ")
    # An unclosed bracket must not swallow the functions after it.
    return found[0] if depth else bytes(code)


_REPAIRS = (
    Repair(
        "a default for a type parameter",
        rb"\b(?:class|def|type)\s+\w+\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+\]",
        lambda found: found[0].replace(b"=", b","),
    ),
    Repair("a full-width space, which Ren'Py strips from a `$` line", "\u3000".encode(), b"   "),
    Repair("Python 2's exec statement", rb"\bexec[ \t](?![ \t]*[(=])", b"_xec,"),
    Repair(
        "a continuation line indented less than its block",
        rb"(?s)(?:(?!\n(?:def|class)\s).)++",
        _join_bracketed_lines,
    ),
)

# `type(a).b = 1` is read as a type alias, with no error to show it.
TYPE_CALL = Repair("an assignment to type(...)", rb"type(?<!\wtype)(?=\()", b"_ype")

_COMPARISONS = "<, >, ==, !=, <=, >=, <>, in, not in, is, is not"
_OPERATORS = Operators(
    *Operators.ranks(
        "* x, ** x", "if", "or", "and", "not x", _COMPARISONS, "|", "^", "&", "<<, >>", "+, -",
        "*, @, /, //, %", "+ x, - x, ~ x", "**", "await x",
    ),
    right_to_left=("if", "**"),
    chained=_COMPARISONS.split(", "),
)  # fmt: skip

_SYNTAX = Syntax(
    _OPERATORS,
    joints=frozenset(
        """
        attribute await binary_operator boolean_operator call comparison_operator
        conditional_expression dictionary_splat dotted_name generic_type list_splat member_type
        not_operator
        parenthesized_expression subscript type unary_operator union_type
        """.split()
    ),
    brackets={
        "argument_list": "call",
        "generator_expression": "call",
        "subscript": "index",
        "type_parameter": "index",
    },
    literals={
        "concatenated_string": "str",
        "false": "bool",
        "float": "float",
        "integer": "int",
        "none": "null",
        "string": "str",
        "true": "bool",
    },
    atoms={
        "assignment": "assignment",
        "augmented_assignment": "assignment",
        "dictionary": "dictionary",
        "expression_list": "tuple",
        "keyword_argument": "keyword",
        "lambda": "lambda",
        "list": "array",
        "pair": "pair",
        "pattern_list": "tuple",
        "set": "set",
        "tuple": "tuple",
    },
)

GRAMMAR = Grammar("python", _KINDS, _SYNTAX, _REPAIRS)
