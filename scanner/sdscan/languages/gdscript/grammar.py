"""What tree-sitter-gdscript calls things."""

from sdscan.languages.gdscript.repairs import REPAIRS, find_grafts
from sdscan.languages.lexical import Lexicon, string_pattern
from sdscan.languages.parsing import Grammar
from sdscan.languages.syntax import Operators, Syntax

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


_OPERATORS = Operators(
    *Operators.ranks(
        "as", "if", "or", "and", "not x", "in, not in", "<, >, ==, !=, <=, >=", "|", "^", "&",
        "<<, >>", "+, -", "*, /, %", "+ x, - x", "~ x", "**", "is, is not", "await x",
    ),
    take_a_type=("as", "is", "is not"),
)  # fmt: skip

_SYNTAX = Syntax(
    _OPERATORS,
    joints=frozenset(
        """
        attribute attribute_call attribute_subscript await_expression base_call binary_operator call
        conditional_expression parenthesized_expression subscript type unary_operator
        """.split()
    ),
    brackets={"arguments": "call", "subscript_arguments": "index"},
    literals={
        "false": "bool",
        "float": "float",
        "integer": "int",
        "node_path": "NodePath",
        "null": "null",
        "string": "String",
        "string_name": "StringName",
        "true": "bool",
    },
    atoms={
        "array": "array",
        "assignment": "assignment",
        "augmented_assignment": "assignment",
        "dictionary": "dictionary",
        "function_definition": "lambda",  # as one is read that stands alone, as a graft
        "get_node": "node_path",
        "lambda": "lambda",
        "pair": "pair",
    },
)

GRAMMAR = Grammar("gdscript", _KINDS, _SYNTAX, REPAIRS, find_grafts)
