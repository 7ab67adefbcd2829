"""Debt may stay, shrink and move, and never grow."""

import unicodedata

import pytest
from conftest import CLEAN, SLIP, long_function

LENGTH, SELF = "quality/max-function-length", "quality/self-comparison"
DRAW = long_function("draw", 60)


@pytest.fixture
def debtor(project):
    project.write({"src/a.gd": DRAW + CLEAN, "src/b.gd": CLEAN}).accept()
    return project


def test_the_released_format_still_opens(project):
    """These lines were written by format 1. The hash and the features are part of it."""
    project.write(
        {"b.gd": DRAW.replace("draw()", "paint()") + SLIP, "baselines/sdscan.txt": FORMAT_1}
    )
    assert project.regressions() == []
    project.write({"a.gd": DRAW + SLIP}).delete("b.gd")
    assert project.prune() == FORMAT_2
    project.delete("baselines/sdscan.txt")
    assert project.accept() == FORMAT_2


FORMAT_1 = (
    "# sdscan baseline, format 1\n"
    "a.gd|quality/max-function-length|draw\t=60\t"
    "B8ADySUnX668FQh94ACG54blRze80uyZ_ZA2ZYduCglPW.1Q\n"
    "a.gd|quality/self-comparison|slip\ta*1\t"
    ".............3..................................:FEv....\n"
)
FORMAT_2 = (
    "# sdscan baseline, format 2\n"
    "a.gd|quality/max-function-length|draw\t=60/60\t"
    "B8ADySUnX668FQh94ACG54blRze80uyZ_ZA2ZYduCglPW.1Q;0tW..f7\n"
    "a.gd|quality/self-comparison|slip\t~a*1\t"
    ".............3..................................;cRh....\n"
)


def test_a_metric_may_shrink_but_not_grow(debtor):
    debtor.write({"src/a.gd": "\n\n" + long_function("draw", 61)})
    assert [f["status"] for f in debtor.report()["findings"]] == ["worse"]
    debtor.write({"src/a.gd": long_function("draw", 55)})
    assert [(f["metric"], f["now"]) for f in debtor.report()["fixed"]] == [(60, 55)]
    debtor.run("check", code=0)
    debtor.run("check", "--strict", code=1)
    assert f"src/a.gd|{LENGTH}|draw\t=55/55\t" in debtor.prune()
    debtor.run("check", "--strict", code=0)
    assert debtor.write({"src/a.gd": DRAW}).regressions() == [f"src/a.gd:1 {LENGTH}"]


def test_one_violation_cannot_be_swapped_for_another(project):
    project.write({"a.gd": SLIP}).accept()
    project.edit("a.gd", "a == a", "b == b")
    assert project.regressions() == [f"a.gd:2 {SELF}"]


def test_of_several_alike_the_added_one_is_blamed(project):
    project.write({"a.gd": "func f(a):\n\tone(a == a)\n\ttwo(a == a)\n"}).accept()
    project.edit("a.gd", "\tone", "\tnew(a == a)\n\tone")
    assert project.regressions() == [f"a.gd:2 {SELF}"]


def indented(text):
    return "".join(f"\t{line}\n" for line in text.splitlines())


MOVES = {
    "file": {"src/a.gd": None, "lib/新.gd": DRAW + CLEAN},
    "function": {"src/a.gd": long_function("paint", 60, "draw")},
    "into a class": {"src/a.gd": "class Pen:\n" + indented(DRAW)},
    "to another file": {"src/a.gd": CLEAN, "src/b.gd": CLEAN + DRAW},
    "renamed, edited and partly fixed": {
        "src/a.gd": CLEAN,
        "src/b.gd": long_function("paint", 54, "draw").replace("step_1", "move_1"),
    },
    "behind a wrapper": {
        "src/a.gd": "func draw():\n\t_draw()\n" + long_function("_draw", 60, "draw")
    },
}
NOT_MOVES = {
    "worse": {"src/a.gd": CLEAN, "src/b.gd": long_function("draw", 61)},
    "copy": {"src/b.gd": DRAW},
    "two copies": {"src/a.gd": CLEAN, "src/b.gd": DRAW, "src/c.gd": DRAW},
    "unrelated": {"src/a.gd": long_function("save", 60)},
    "unrelated, of the same name": {
        "src/a.gd": None,
        "lib/a.gd": long_function("draw", 60, "save"),
    },
    "a twin grows as it is fixed": {
        "src/a.gd": long_function("draw", 50) + long_function("twin", 60, "draw")
    },
}


def change(project, files):
    for name, content in files.items():
        project.delete(name) if content is None else project.write({name: content})


@pytest.mark.parametrize("name", MOVES)
def test_debt_follows_its_code(debtor, name):
    debtor.commit()
    change(debtor, MOVES[name])
    assert debtor.regressions() == []
    before = debtor.baseline
    assert debtor.prune() != before
    assert debtor.baseline.count("\n") == 2
    debtor.run("check", "--strict", code=0)
    assert "0 added" in debtor.run("baseline", "diff", "HEAD", code=0).stdout


@pytest.mark.parametrize("name", NOT_MOVES)
def test_debt_follows_nothing_else(debtor, name):
    debtor.commit()
    change(debtor, NOT_MOVES[name])
    [regression] = debtor.regressions()
    debtor.prune()
    assert debtor.regressions() == [regression]
    debtor.accept()
    assert "1 added" in debtor.run("baseline", "diff", "HEAD", code=1).stdout


SETUP = "\tvar deck = build_the_deck()\n\tdeck.shuffle()\n"


@pytest.fixture
def shuffler(project):
    project.write(
        {"sdscan.toml": "[rules.rng-single-point]", "a.gd": long_function("start", 9) + SETUP}
    )
    project.write({"b.gd": long_function("other", 9)}).accept()
    project.commit()
    return project


@pytest.mark.parametrize("only", [[], ["a.gd"], ["b.gd"]])
def test_a_finding_follows_its_lines_into_an_extracted_helper(shuffler, only):
    shuffler.write({"a.gd": long_function("start", 9), "b.gd": f"func deal():\n{SETUP}"})
    assert shuffler.regressions() == []
    assert "\nb.gd|rng-single-point|deal\t" in shuffler.prune(*only)
    assert shuffler.baseline.count("\n") == 2
    assert "0 added, 0 paid, 1 moved" in shuffler.run("baseline", "diff", "HEAD", code=0).stdout


def test_the_same_line_among_other_code_is_new_and_so_is_a_copy(shuffler):
    shuffler.write({"c.gd": f"func deal():\n{SETUP}"})
    assert shuffler.regressions() == ["c.gd:3 rng-single-point"]
    shuffler.write({"a.gd": long_function("start", 9)}).edit("c.gd", "build_the", "find_a")
    assert shuffler.regressions() == ["c.gd:3 rng-single-point"]


def test_names_may_be_swapped_and_shifted(project):
    sizes = {"one": 60, "two": 70, "three": 70}
    project.write({f"{n}.gd": long_function("run", size, n) for n, size in sizes.items()}).accept()
    project.move("three.gd", "four.gd")
    project.move("two.gd", "three.gd")
    project.move("one.gd", "two.gd")
    assert project.regressions() == []


def test_renaming_what_the_core_depends_on_changes_no_subject(project):
    project.write({"sdscan.toml": "[rules.core-purity]\npaths = ['a.gd']", "a.gd": "var a: Kind\n"})
    project.write({"kind.gd": "class_name Kind\n"}).accept()
    project.move("kind.gd", "data/sort.gd")
    project.run("check", "--strict", code=0)


def test_unrelated_one_liners_inherit_nothing(project):
    draw = "import random\ndef {}():\n    return random.randint({})\n".format
    project.write(
        {"sdscan.toml": "[rules.rng-single-point]", "a.py": draw("roll", "1, 6")}
    ).accept()
    assert project.write({"a.py": draw("throw", "1, 6")}).regressions() == []
    assert project.write({"a.py": draw("delay", "30, 90")}).regressions() == [
        "a.py:3 rng-single-point"
    ]


def test_debt_moves_within_a_file_that_is_partly_unread(project):
    project.write({"a.gd": DRAW + "func broken(:\n\t))\n"}).accept()
    project.edit("a.gd", "draw()", "paint()")
    assert project.regressions() == []


@pytest.mark.parametrize("content", ["class_name Hud\n# 中文\n".encode("gbk"), b"\0"])
def test_an_unreadable_dependency_pays_nothing(project, content):
    project.write({"sdscan.toml": "[rules.core-purity]\npaths = ['a.gd']", "a.gd": "var a: Hud\n"})
    before = project.write({"hud.gd": "class_name Hud\n"}).accept()
    assert project.write({"hud.gd": content}).prune() == before


def test_a_file_past_the_size_limit_cannot_be_accepted(project):
    assert "cannot be accepted" in project.write({"a.gd": "#\n" * 1_100_000}).error(
        "baseline", "accept"
    )


def test_a_rename_under_a_raised_limit_erases_nothing(debtor):
    debtor.write({"sdscan.toml": f'[rules."{LENGTH}"]\nmax = 100'}).move("src/a.gd", "src/z.gd")
    debtor.prune()
    debtor.write({"sdscan.toml": ""}).run("check", code=0)


def test_suppression_faults_can_be_selected_and_not_swapped(project):
    idle = f"func f(a):\n\treturn a  # sdscan: ignore[{SELF}] why\n"
    project.write({"a.gd": idle + DRAW})
    assert project.regressions("--select", "scan/suppression") == ["a.gd:2 scan/suppression"]
    project.accept("--select", "scan/suppression")
    assert project.regressions() == [f"a.gd:3 {LENGTH}"]
    project.write({"a.gd": idle.replace("n a", "n a == a").replace(" why", "")})
    assert project.regressions() == ["a.gd:2 scan/suppression"]


def test_reordering_functions_changes_no_key(project):
    first, second = (f'func {name}():\n\tload("a.png")\n' for name in "ab")
    project.write({"a.gd": first + second}).accept()
    project.write({"a.gd": second + first}).run("check", "--strict", code=0)


def test_a_functions_comment_moves_with_it(project):
    commented = "## Spends mana.\n@rpc\n" + long_function("cast", 5)
    project.write(
        {"sdscan.toml": "[rules.retired-symbols]\nsymbols = ['mana']", "a.gd": CLEAN + commented}
    )
    project.accept()
    assert project.write({"a.gd": CLEAN, "b.gd": commented}).regressions() == []


def test_nothing_but_a_change_rewrites_a_line(debtor):
    debtor.write({"src/a.gd": DRAW + SLIP})
    saved = "\ufeff" + debtor.accept().replace("\n", "\r\n")
    debtor.write({"baselines/sdscan.txt": saved, "src/a.gd": "\n" + DRAW + SLIP})
    assert debtor.accept() == debtor.prune() == saved
    debtor.edit("src/a.gd", "a == a", "b == b")
    assert debtor.accept().split("\r\n")[1] == saved.split("\r\n")[1]


@pytest.mark.parametrize(
    ("config", "arguments"),
    [
        (f'[rules."{LENGTH}"]\nmax = 100', []),
        (f'[rules."{LENGTH}"]\nenabled = false', []),
        ('exclude = ["a.gd"]', []),
        ("", ["src/b.gd"]),
        ("", ["--select", SELF]),
    ],
)
def test_what_was_not_scanned_is_not_erased(debtor, config, arguments):
    before = debtor.baseline
    debtor.write({"sdscan.toml": config})
    assert debtor.report(*arguments)["fixed"] == []
    assert debtor.prune(*arguments) == debtor.accept(*arguments) == before
    assert (debtor.prune("--forget", *arguments) == before) == bool(arguments)


def test_debt_in_an_unreadable_file_is_not_fixed(debtor):
    before = debtor.baseline
    assert debtor.write({"src/a.gd": b"\xff\xfe"}).prune() == before


def test_accept_touches_only_what_was_selected(project):
    project.write({"a.gd": DRAW + SLIP, "b.gd": DRAW.replace("draw", "save") + SLIP})
    project.accept("a.gd", "--select", SELF)
    assert project.regressions() == [f"a.gd:1 {LENGTH}", f"b.gd:1 {LENGTH}", f"b.gd:65 {SELF}"]


def test_a_copy_fails_on_its_own_path_too(debtor):
    assert debtor.write({"src/b.gd": DRAW}).regressions("src/b.gd") == [f"src/b.gd:1 {LENGTH}"]
    assert debtor.write({"src/a.gd": CLEAN}).regressions("src/b.gd") == []


def test_it_travels_between_systems(project):
    decomposed = unicodedata.normalize("NFD", "café")
    project.write({f"{decomposed}/中 文.gd": "func f():\n\treturn a['x|%, *1'] == a['x|%, *1']\n"})
    assert "\ncafé/中 文.gd|" in project.accept()
    as_on_windows = project.baseline.replace("café/", f"{decomposed}\\").replace("\n", "\r\n")
    project.write({"baselines/sdscan.txt": "\ufeff" + as_on_windows}).run(
        "check", "--strict", code=0
    )


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: text.replace("format 2", "format 99"), "Upgrade sdscan"),
        (lambda text: text.partition("\n")[2], "is not a baseline"),
        (lambda text: text[:-30], "sdscan.txt:2"),
        (lambda text: text + text.partition("\n")[2], "baseline prune"),
    ],
)
def test_a_broken_baseline_is_refused_and_kept(debtor, edit, cause):
    broken = edit(debtor.baseline)
    debtor.write({"baselines/sdscan.txt": broken})
    assert cause in debtor.error()
    assert cause in debtor.error("baseline", "accept")
    assert debtor.baseline == broken


def branches(project, ours, theirs):
    project.commit()
    project.git("branch", "theirs")
    for branch, files in (("theirs", theirs), ("main", ours)):
        project.git("checkout", branch)
        project.write(files).accept()
        project.commit()


def test_distant_changes_merge_with_plain_git(project):
    project.write({f"{name}.gd": long_function(name, 60) for name in "abcde"}).accept()
    branches(project, {"a.gd": CLEAN}, {"e.gd": long_function("e", 70)})
    project.git("merge", "theirs")
    project.run("check", "--strict", code=0)


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_prune_resolves_a_conflict(project, style):
    project.write({f"{name}.gd": long_function(name, 60) for name in "abc"}).accept()
    branches(
        project, {"a.gd": CLEAN, "c.gd": long_function("c", 55)}, {"b.gd": long_function("b", 70)}
    )
    project.git("-c", f"merge.conflictStyle={style}", "merge", "theirs", code=1)
    assert "sdscan baseline prune" in project.error()
    project.write({"a.gd": long_function("a", 60)}).prune()
    assert [line.split("\t")[1] for line in project.baseline.splitlines()[1:]] == [
        "=70/70",
        "=55/55",
    ]
    assert project.regressions() == [f"a.gd:1 {LENGTH}"]


def test_what_one_side_paid_stays_paid_where_the_other_moved_it(debtor):
    debtor.commit()
    debtor.git("checkout", "-b", "theirs")
    debtor.write({"src/a.gd": long_function("draw", 55) + CLEAN}).prune()
    debtor.commit()
    debtor.git("checkout", "main")
    debtor.move("src/a.gd", "src/z.gd")
    debtor.prune()
    debtor.commit()
    debtor.git("merge", "theirs", code=1)
    assert "z.gd|quality/max-function-length|draw\t=55" in debtor.write({"src/z.gd": DRAW}).prune()


def test_without_a_base_no_entry_is_lost(debtor):
    header, line = debtor.baseline.splitlines()
    conflict = ["<<<<<<< a", line, "=======", line.replace("=60/60", "=58/58"), ">>>>>>> b"]
    assert (
        "\t=60/60\t"
        in debtor.write({"baselines/sdscan.txt": "\n".join([header, *conflict])}).prune()
    )


def test_diff_needs_a_real_revision(debtor):
    debtor.commit()
    assert "no commit `nowhere`" in debtor.error("baseline", "diff", "nowhere")
