"""Documents are written back byte for byte, and expressions group as their languages do."""

import ast
import random

import pytest

from sdscan import Document, Edit, Position, ScanError, Span, open_source

SAVED = [
    "var 名 = '😀'\nvar b\n".encode(),
    "\ufeffvar 名 = '😀'\r\nvar b\r\n".encode(),
    "var 名 = '😀'\rvar b\n\r\n\tvar c".encode(),
    "# coding: gbk\r\n名 = 1\r\nb = 2\r\n".encode("gbk"),
]


@pytest.mark.parametrize("content", SAVED)
def test_an_edit_changes_only_its_own_bytes(content):
    document = Document(content, "python")
    name, b = document.data.index("名".encode()), document.data.rindex(b"b")
    assert document.apply([]) == content
    edited = document.apply([Edit(Span(b, b + 1), "字\nd"), Edit(Span(name, name + 3), "a")])
    old, new = (text.encode(document.encoding) for text in ("名", "字"))
    before, _, after = content.replace(old, b"a").rpartition(b"b")
    assert edited == before + new + document.newline + b"d" + after


def test_overlapping_edits_are_refused():
    with pytest.raises(ScanError, match="overlap on line 1"):
        Document(b"abc", "plain").apply([Edit(Span(0, 2), ""), Edit(Span(1, 3), "")])


def test_positions_in_characters_and_utf_16():
    document = Document("a\r\n名😀b\r\n".encode(), "plain")
    offset = document.data.index(b"b")
    for units, column in (("characters", 3), ("utf-16", 4)):
        assert document.position(offset, units) == (2, column)
        assert document.offset(Position(2, column), units) == offset
        assert document.offset(Position(2, 99), units) == offset + 1
    assert document.offset(Position(9, 1)) == len(document.data)


def shape(expression):
    parts = [shape(each) for each in expression.operands]
    match expression.kind:
        case "member":
            return f"{parts[0]}.{expression.name}"
        case "call" | "index":
            return f"{parts[0]}<{', '.join(parts[1:])}>"
        case "unary" | "binary" | "ternary":
            return f"({expression.name or 'if'} {' '.join(parts)})"
    return expression.name or expression.kind


def value_of(name, text):
    """The argument of the call of `take`."""
    source = open_source(name, text.encode())
    assert not source.unread
    [call] = source.calls("take")
    return call.expression.arguments[0]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("a + b.pos.length()", "(+ a b.pos.length<>)"),
        ("not a.bag.is_empty()", "(not a.bag.is_empty<>)"),
        ("!a == b && c", "(and (not (== a b)) c)"),
        ("await a() + b", "(+ (await a<>) b)"),
        ("-a ** b ** c", "(- (** (** a b) c))"),
        ("a * (b + c).d[e]", "(* a (+ b c).d<e>)"),
        ("a or b as C.D", "(as (or a b) C.D)"),
        ("a as int + b", "(+ (as a int) b)"),
        ("not a is not B", "(not (is not a B))"),
        ("a if b else c if d else e", "(if a b (if c d e))"),
        ("a not in b or $C.d", "(or (not in a b) node_path.d)"),
        ("a or func(): return 2", "(or a lambda)"),
        ("await func(): return 2", "(await lambda)"),
    ],
)
def test_gdscript_groups_as_godot_does(written, expected):
    assert shape(value_of("a.gd", f"var x = take({written})\n")) == expected


def test_python_and_renpy_agree():
    written, expected = "not a < b < c.d(*e.f())", "(not (and (< a b) (< b c.d<(* e.f<>)>)))"
    assert shape(value_of("a.py", f"take({written})\n")) == expected
    assert shape(value_of("a.rpy", f'label a:\n    "[take({written})]"\n')) == expected


def random_python(rng, depth):
    forms = [
        "{} + {}", "{} * {}", "{} ** {}", "{} | {}", "{} << {}", "{} - {}", "-{}", "~{}", "({})",
        "{}.m", "{}({})", "{}[{}]", "({} if {} else {})", "(not {} in {})", "(await {}.m ** a)",
    ]  # fmt: skip
    if not depth:
        return "a"
    return rng.choice(forms).format(*(random_python(rng, rng.randrange(depth)) for _ in range(3)))


def test_python_groups_as_its_own_parser_does():
    rng, kinds = random.Random(0), (ast.expr,)
    for _ in range(300):
        text = f"take({random_python(rng, 6)})"
        if "await -" in text or "await ~" in text:
            continue
        parsed = ast.walk(ast.parse(text).body[0].value.args[0])
        expected = {(n.col_offset, n.end_col_offset) for n in parsed if isinstance(n, kinds)}
        assert {(e.start_byte, e.end_byte) for e in value_of("a.py", text).walk()} == expected, text


def test_a_repair_keeps_blocks_and_adds_no_statement(project):
    project.expect(
        "quality/unnecessary-pass",
        {
            "a.gd": """\
enum {}
class Crate:
	\"\"\"Holds things.\"\"\"
	var lid
func f(a):
	for i in a: if i: pass
	run(func(): if a: pass, 1)
	for i in a: while i: go(); pass  # <-
	match a:
		1: match b:
			2, 3: pass
			_:
				go()
				pass  # <-
"""
        },
    )


def test_a_repaired_lambda_is_a_scope_of_its_own(project):
    code = "func f(a):\n\tfor i in 3:\n\t\trun(a or func(): await go())\n\t\tawait a  # <-\n"
    project.expect("quality/await-in-loop", {"a.gd": code})


def test_a_repaired_loop_is_still_a_loop(project):
    code = "func f(a):\n\trun(func(): for i in 3: await go(), await b)  # <-\n\trun(await c)\n"
    project.expect("quality/await-in-loop", {"a.gd": code})
    assert len(project.report("--select", "quality/await-in-loop")["findings"]) == 1
