"""Bans with no code: patterns, access, functions, layers, and the checks against going blind."""

import json

import pytest

GODOT = {"project.godot": 'config_version=5\n[autoload]\nBank="*res://bank.gd"\n', "bank.gd": ""}
WALLET = {
    "wallet.gd": "class_name Wallet\nextends RefCounted\nvar coins = []\nfunc spend(n): pass\n"
}


def ban(project, settings):
    return project.write({"sdscan.toml": f'[[ban]]\nid = "it"\n{settings}\n'})


def body(path, lines):
    opening = {
        "gd": "func f(a: float, b, w: Wallet):",
        "py": "def f(a: float, b):",
        "rpy": "init python:",
    }
    indented = "".join(f"    {line}\n" for line in lines.split("\n"))
    return {path: f"{opening[path.rpartition('.')[2]]}\n{indented}"}


@pytest.mark.parametrize(
    ("pattern", "path", "lines"),
    [
        ("FileAccess.open(?, FileAccess.WRITE)", "a.gd",
         "FileAccess.open(b + 1, FileAccess.WRITE)  # <-\nFileAccess.open(b, FileAccess.READ)\n"
         "FileAccess . open(  # <-\n  (b),  # why\n  (FileAccess.WRITE),\n)\n"
         "print('FileAccess.open(b, FileAccess.WRITE)')"),
        ("Wallet.spend(0x10)", "a.gd", "w.spend(16)  # <-\nw.spend(17)\nb.spend(16)"),
        ("?x = ?x + 1", "a.gd", "b.n = (b . n) + 1  # <-\nb.n = b.m + 1\nb = b + 1 + 1"),
        ("?a * ?b + 1", "a.gd", "print(a * b.c() + 1)  # <-\nprint(a * (b + 1))"),
        ("not ? in ?", "a.gd", "print(!(a in b))  # <-\nprint(not a)"),
        ("? and ?", "a.gd", "if a && b: pass  # <-\nif a & b: pass"),
        ("print(..., 'x')", "a.gd", 'print("x")  # <-\nprint(a, b, "x")  # <-\nprint("x", a)'),
        ("return null", "a.gd", "if a: return null  # <-\nif b: return\nreturn 0"),
        ("var ? = {}", "a.gd", "var c = { }  # <-\nvar d = [1]"),
        ("$Hud.?()", "a.gd", '$"Hud".show()  # <-\n$Hud/Bar.show()'),
        ("?[-1]", "a.gd", "print(b[-1])  # <-\nprint([-1])"),
        ("? if ? else null", "a.gd", "print(a if b else null)  # <-\nprint(a if b else 0)"),
        ("攻击(?目标,\u3000?目标)", "a.gd", "攻击(b, b)  # <-\n攻击(a, b)"),
        ("os.system(?)", "a.py", "from os import system as run\nrun('ls')  # <-\nb.system('ls')"),
        ("open(?, ..., mode='w')", "a.py", 'open(b, encoding="x", mode="w")  # <-\nopen(b)'),
        ("open(?)", "a.py", "def open(x): pass\nopen(b)"),
        ("raise Exception(...)", "a.py", "raise Exception('a')  # <-\nraise ValueError('a')"),
        ("?[0]", "a.py", "print(b.c[0][1])  # <-\nprint([0])"),
        ("(?a, ?a)", "a.py", "print((b, b))  # <-\nprint(b, b)"),
        ("[? for ? in ?]", "a.py", "print([c for c in b])  # <-\nprint([c for c in b if c])"),
        ("{?: None}", "a.py", "print({1: None})  # <-\nprint({1: 2})"),
        ("del ?[?]", "a.py", "del b[0]  # <-\ndel b"),
        ("eval(?)", "a.py", "print(f'{eval(b)}')  # <-\nprint('{eval(b)}')"),
        ("renpy.pause(?, hard=True)", "game/a.rpy",
         "renpy.pause(1, hard=True)  # <-\nrenpy.pause(1)"),
    ],
)  # fmt: skip
def test_a_pattern_matches_by_meaning(project, pattern, path, lines):
    ban(project, f"code = [{json.dumps(pattern)}]").write(GODOT | WALLET)
    project.expect("it", body(path, lines))


def test_a_pattern_in_renpy_statements(project):
    script = "label a:\n    $ love += 5  # <-\n    if love == 5:  # <-\n        'love += 5'\n"
    ban(project, 'code = ["love += ?", "love == ?"]')
    project.expect("it", {"game/a.rpy": script})


@pytest.mark.parametrize(
    ("where", "lines"),
    [
        ("type = 'float'", "print(a)  # <-\nprint(0.5)  # <-\nprint(b)\nprint(1)"),
        ("type = 'RefCounted'", "print(w)  # <-\nprint(Wallet)\nprint(a)"),
        ("matches = '^b'", "print('bad')  # <-\nprint(b)  # <-\nprint('ab')"),
        ("not-matches = '^b'", "print(a)  # <-\nprint('bad')"),
        ("literal = true", "print(1)  # <-\nprint(b)"),
    ],
)
def test_where(project, where, lines):
    ban(project, f'code = ["print(?x)"]\nwhere.x.{where}').write(WALLET)
    project.expect("it", body("a.gd", lines))


@pytest.mark.parametrize(
    ("code", "replace", "line", "written"),
    [
        ("pick(?a, ?b)", "Dice.between(?a, ?b)", "pick(a + 1, (b))", "Dice.between(a + 1, b)"),
        ("twice(?x)", "?x * 2", "print(1 / twice(a + b))", "((a + b) * 2)"),
        ("say(...)", "Log.say(1, ...)", "say()", "Log.say(1)"),
        ("say(?, ...)", "Log.say(..., '?a')", "say(1, a, b)", "Log.say(a, b, '?a')"),
    ],
)
def test_replace(project, code, replace, line, written):
    ban(project, f'code = ["{code}"]\nreplace = "{replace}"').write(body("a.gd", line))
    assert [f["replacement"] for f in project.report("--select", "it")["findings"]] == [written]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('code = ["f(a,, b)"]', "column"),
        ('code = ["if ?: pass"]', "one expression or one simple statement"),
        ('code = ["a + ..."]', "only for arguments"),
        ('code = ["$Hud"]\nlanguage = "python"', "not valid"),
        ('code = ["f(?path)"]\nwhere.pth.matches = "a"', "Did you mean `path`"),
        ('code = ["f(?a)"]\nwhere.a.match = "a"', "no option `match`"),
        ('code = ["f(?a)"]\nwhere.a.matches = "("', "not a valid regular expression"),
        ('code = ["f(?a)"]\nreplace = "g(?b)"', "lacks"),
        ('names = ["f"]\naccess = "set"', "write, call, read"),
        ('names = ["Walet.spend"]', "no class `Walet`. Did you mean `Wallet`"),
        ('names = ["Wallet.spent"]', "no member `spent`. Did you mean `spend`"),
        ('names = ["Bank.pay"]', "no member `pay`"),
        ('code = ["Walet.spend(?)"]', "no class `Walet`"),
        ('code = ["f(?a)"]\nwhere.a.type = "Walet"', "no class `Walet`"),
        ("query = '((integer) @a (#is-big? @a))'", "no predicate `#is-big?`"),
    ],
)
def test_a_ban_that_cannot_work_is_refused(project, settings, message):
    project.write(GODOT | WALLET | {"bank.gd": "extends Node\n", "a.py": ""})
    assert message in ban(project, settings).error()


@pytest.mark.parametrize(
    "settings",
    [
        'names = ["Steam.init"]\nallow = ["steam.gd"]',
        'names = ["Old", "Wallet.old"]\nmay-be-absent = ["Old", "Wallet.old"]',
        'names = ["Wallet.new", "Wallet.free", "Wallet.sp*", "Vector2.ONE", "KEY_ESCAPE", "PI"]',
    ],
)
def test_a_name_that_something_knows_is_no_fault(project, settings):
    ban(project, settings).write(GODOT | WALLET | {"steam.gd": "var a = Steam.init()\n"})
    assert project.regressions() == []


@pytest.mark.parametrize(
    ("access", "path", "lines"),
    [
        ("write", "a.gd", "w.coins = []  # <-\nw.coins[0].n += 1  # <-\nw.coins.pop_back()  # <-\n"
         "b[w.coins] = 1\nb = w.coins == []\nw.spend(1)\nw = null"),
        ("call", "a.gd", "w.spend(1)  # <-\nprint(w.coins)\nw.coins = []"),
        ("read", "a.gd", "print(w.coins)  # <-\nw.coins[0] = 1\nw.spend(1)"),
        ("write", "a.py", "import os\nos.environ['a'] = b  # <-\ndel os.environ['a']  # <-\n"
         "os.sep, b = 1, 2  # <-\nprint(os.sep, end=os.sep)"),
    ],
)  # fmt: skip
def test_access(project, access, path, lines):
    ban(project, f'names = ["Wallet", "os"]\naccess = "{access}"').write(WALLET)
    project.expect("it", body(path, lines))
    assert len(project.regressions("--select", "it")) == lines.count("# <-")


@pytest.mark.parametrize("form", ['names = ["*.find"]', 'code = ["?.find()"]', "pattern = 'find'"])
def test_functions(project, form):
    script = "func _process(b):\n\tb.find()  # <-\n\tb.map(func(c): c.find())  # <-\n"
    script += "func _ready(b):\n\tb.find()\nclass A:\n\tfunc _process(b):\n\t\tb.find()  # <-\n"
    ban(project, f'{form}\nfunctions = ["_process"]')
    project.expect("it", {"a.gd": script})


def test_a_regular_expression_may_run_into_a_string(project):
    lines = 'print(\'go("..")\'); go("../a")  # <-\nprint(\'go("..")\')\ngo("a")'
    ban(project, """pattern = 'go\\("\\.\\..*'""")
    project.expect("it", body("a.gd", lines))


@pytest.mark.parametrize(
    "predicate",
    ['not-any-of? @n "1" "2"', 'any-of? @n "3" "30"', 'eq? @n "3"', 'not-match? @n "[12]"'],
)
def test_query_predicates(project, predicate):
    ban(project, f"query = '((integer) @n (#{predicate}))'")
    project.expect("it", body("a.gd", "print(1)\nprint(2)\nprint(3)  # <-"))


def test_layers_see_every_kind_of_dependency(project):
    project.write({"sdscan.toml": '[rules.layers]\norder = ["ui/", "core/"]'})
    project.write(
        {"project.godot": '[autoload]\nMenu="*res://ui/core/menu.gd"\n', "ui/core/menu.gd": ""}
    )
    project.write({"ui/view.py": "", "game/ui/a.rpy": "label shop:\n    return\n"})
    scene = '[gd_scene format=3]\n[ext_resource path="res://ui/core/menu.gd" id="1"]  # <-\n'
    project.expect(
        "layers",
        {
            "core/a.gd": 'extends "res://ui/core/menu.gd"  # <-\nvar a = Menu.size  # <-\n',
            "core/a.tscn": scene,
            "core/a.py": "import os\nfrom ui import view  # <-\n",
            "game/core/a.rpy": "label a:\n    jump shop  # <-\n",
        },
    )
    project.edit("sdscan.toml", '"ui/"', '"gui/"')
    assert "`gui/` in `order` matches no file" in project.error()


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"a/", "b/"', '"b/", "a/"', 1),
        ('"a/", "b/"', '["a/", "b/"]', 0),
        (', "c/"', "", 1),
        ("'^x'", "'^xy'", 1),
        ("where.x.matches = '^x'", "", 0),
        ('"f(?x)"', '"f(?x)", "g()"', 0),
        ('id = "it"', 'id = "it"\nfunctions = ["f"]', 1),
    ],
)
def test_the_gate_tells_which_way_they_changed(project, old, new, code):
    layers = '[rules.layers]\norder = ["a/", "b/", "c/"]'
    ban(project, f"code = [\"f(?x)\"]\nwhere.x.matches = '^x'\n{layers}")
    project.write({"a/a.gd": "", "b/b.gd": "", "c/c.gd": ""}).commit()
    project.edit("sdscan.toml", old, new)
    project.run("gate", code=code)
