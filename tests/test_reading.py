"""Valid code is read whole, and what cannot be read is never passed."""

import pytest
from conftest import CLEAN, SLIP

AFTER = "\nfunc after(n):\n\treturn n == n\n"


@pytest.mark.parametrize(
    "code",
    [
        'func f():\n\t@warning_ignore("a") for i in 3:\n\t\t@warning_ignore("b") x = i\n',
        "func f():\n\tvar a = b\\\n\t\t.c()\\\n\t\t# why\n\t\t.d()\n\treturn a\n",
        "func f(c):\n\tmatch c:\n\t\t1: if a:\n\t\t\t\tgo()\n\t\t2: if not a: b = !b\n",
        "func f():\n\tif a:\n\t\tgo()\n\telse: if b:\n\t\tstop()\n",
        "func f():\n\trun(await func() -> void:\n\t\tgo()\n\t)\n",
        "func f():\n\trun(func(): for i: int in 3: go(i))\n",
        "func f():\n" + "".join("\t" * n + "if a:\n" for n in range(1, 40)) + "\t" * 40 + "go()\n",
        "@tool extends Node\nvar a = [0xFF_FF_, 0b10_, 1_.5e0_]\n",
        'signal a\n@warning_ignore("a") signal b(c)\n@warning_ignore("b") const D = 1\n',
        '@warning_ignore("a") enum {A}\n@warning_ignore("b") class B: pass\n',
        "func f(x):\n\tmatch x:\n\t\tpass\n",
        "var a:\n\tset = f;\nvar b:\n\tget = g,\n\tset = f;\n",
        "func f(a :, b:) -> bool:\n\treturn a == b\n",
        "enum A {\n\tB,\n\tC\n};\nenum {D}; var e\n",
        "func f(a):\n\tfor b in a:\\\n\t\tif b:\n\t\t\tgo()\n",
        "var a = go(\n\tfunc(b): \\\n\t\tif b: \\\n\t\t\tgo() \\\n\t\telse: \\\n\t\t\tstop()\n)\n",
        "@abstract class A:\n\t@abstract func f() -> int;\n",
        "var a = b if c else func(): return 2\nvar d = 1 if func(): return true else 2\n",
        "var a: Callable = func(): pass:\n\tget:\n\t\treturn a\n",
        "var sum = " + " + ".join(["a.b"] * 5000) + "\n",
        "# note\n" * 20_000,
    ],
    ids=lambda code: code[:40],
)
def test_valid_gdscript_is_read_whole(project, code):
    project.write({"a.gd": code + AFTER})
    line = code.count("\n") + 3
    assert project.regressions("--select", "quality/self-comparison") == [
        f"a.gd:{line} quality/self-comparison"
    ]


@pytest.mark.parametrize(
    "code",
    [
        b'x = f"{names["#"]} {a!r:>{width}}"\n',
        b"# -*- coding: gbk -*-\nname = '" + "中文".encode("gbk") + b"'\n",
        b"total = " + b" + ".join([b"a"] * 5000) + b"\n",
        b"# note\n" * 20_000,
    ],
    ids=lambda code: code[:20].decode(),
)
def test_valid_python_is_read_whole(project, code):
    project.write({"a.py": code + b"same = n == n\n"})
    line = code.count(b"\n") + 1
    assert project.regressions("--select", "quality/self-comparison") == [
        f"a.py:{line} quality/self-comparison"
    ]


UNREADABLE = {
    "gbk.gd": ("# 中文注释\n".encode("gbk"), "GBK"),
    "gbk.rpy": ('"中文"\n'.encode("gbk"), "GBK"),
    "wide.gd": (CLEAN.encode("utf-16"), "UTF-16"),
    "binary.py": (bytes(range(256)), "binary"),
    "conflict.gd": ("<<<<<<< HEAD\nvar a\n=======\nvar b\n>>>>>>> x\n", "conflict markers"),
    "conflict.rpy": ('label a:\n<<<<<<< HEAD\n    "a"\n=======\n>>>>>>> x\n', "conflict markers"),
    "conflict.tscn": ("[gd_scene]\n<<<<<<< HEAD\n=======\n>>>>>>> x\n", "conflict markers"),
    "huge.gd": ("var a = [" + "1," * 2_500_000 + "]\n", "limit of 2 MB"),
    "deep.py": (
        "".join(" " * n + "if a:\n" for n in range(600)) + " " * 600 + "'s'\n",
        "100 levels",
    ),
    "deep.rpy": ("".join(" " * n + "if a:\n" for n in range(600)), "100 levels"),
    "nested.gd": ("var a = " + "(" * 70_000 + "1" + ")" * 70_000 + "\n", "10,000 levels"),
    "open.gd": ("var a = " + "(" * 100_000 + "\n", "could not read"),
    "open.py": ("a = " + "(" * 100_000 + "\n", "could not read"),
    "open.rpy": ("label a:\n" + "    show x at f(\n" * 20_000, "never closed"),
    "string.rpy": ('label a:\n    "Hello\n    return\n', "never closed"),
    "string.gd": ('var a = "' + "x # y\n" * 50_000, "could not read"),
    "python.rpy": ("label a:\n    $ x = = 1\n", "could not read"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_and_stops_no_other(project, name):
    content, cause = UNREADABLE[name]
    project.write({name: content, "z.gd": SLIP})
    *unread, other = project.report("--select", "quality/self-comparison")["findings"]
    assert {(f["file"], f["rule"]) for f in unread} == {(name, "scan/unreadable")}
    assert cause in unread[0]["message"]
    assert other["file"] == "z.gd"


def test_the_rest_of_a_broken_file_is_scanned(project):
    project.write({"a.gd": "func broken(:\n\tgo((\n" + AFTER})
    assert project.regressions()[1:] == ["a.gd:5 quality/self-comparison"]


def test_accepted_unread_code_fails_again_when_it_changes(project):
    project.write({"a.gd": "func broken():\n\tgo())\n" + CLEAN}).accept()
    project.write({"a.gd": "\n# moved down\n" + project.read("a.gd")})
    assert project.regressions() == []
    project.edit("a.gd", "go()", "go(randi())")
    assert project.regressions() == ["a.gd:4 scan/unreadable"]


def test_scopes_are_qualified(project):
    slip = "a == a"
    project.write(
        {
            "a.gd": f"var hp:\n\tset(a):\n\t\t{slip}\nfunc _init(a):\n\trun(func(): {slip})\n"
            f"class Bag:\n\tclass Slot:\n\t\tfunc _init(a):\n\t\t\t{slip}\nvar b = {slip}\n",
            "b.py": f"class A:\n    @x\n    def f(self):\n        def g():\n            {slip}\n",
            "game/c.rpy": f"label a:\n    $ {slip}\nlabel .b:\n    if {slip}:\n        return\n"
            f"screen s():\n    text str({slip})\ninit python:\n    def f():\n        {slip}\n",
        }
    )
    scopes = [finding["scope"] for finding in project.report("--select", "quality/")["findings"]]
    assert scopes == ["hp.set", "_init", "Bag.Slot._init", "", "A.f.g", "a", "a.b", "s", "f"]


def test_columns_count_characters_also_in_a_built_in_script(project):
    scene = '[sub_resource type="GDScript" id="1"]\n'
    scene += 'script/source = "var s = \\"中\\" if a == a else 1\n"\n'
    project.write({"a.gd": 'var s = "中文" if a == a else 1\n', "b.tscn": scene})
    places = [(f["line"], f["column"], f["end_column"]) for f in project.report()["findings"]]
    assert places == [(1, 19, 21), (2, 37, 39)]


def test_a_comment_or_a_keyword_changes_no_block(project):
    project.expect(
        "quality/unreachable-code",
        {
            "a.gd": "func f(a):\n\tif a:\n\t\tgo()\n# note\n\t\treturn\n#region r\n"
            "\tgo()\n\treturn\n\tgo()  # <-\n"
        },
    )
