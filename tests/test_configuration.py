"""Configuration, self-checks and suppressions."""

import pytest
from conftest import CLEAN, SLIP, Project, long_function

SELF = "quality/self-comparison"


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("exclude = [", "sdscan.toml is not valid TOML"),
        ("exclude = [“a”]", "full-width"),
        ("[rules.quality/max-returns]", "Quote an id"),
        ("exlude = []", "Did you mean `exclude`?"),
        ("[rules.rng-single-pont]", "Did you mean `rng-single-point`?"),
        ("[rules.max-returns]", "Did you mean `quality/max-returns`?"),
        ("[rules.header]\npatern = 'a'", "Did you mean `pattern`?"),
        ('[rules."quality/max-returns"]\nmax = "6"', "must be a whole number"),
        ("[rules.header]\npattern = '('", "not a valid regular expression"),
        ("[rules.core-purity]", "needs `paths`"),
        ("[rules.core-purity]\npaths = ['Src/']", "Did you mean `src/`?"),
        ("[rules.core-purity]\npaths = ['src/']\nmay-use = ['b/']", "`b/` in `may-use`"),
        (
            "[rules.core-purity]\npaths = ['src/']\nallow-effects = ['clok']",
            "Did you mean `clock`?",
        ),
        ("[rules.rng-single-point]\nallow = ['rng.gd']", "matches no file"),
        ('[rules."renpy/missing-label"]', "covers no file"),
        ("[rules.retired-symbols]", "needs `symbols` or `strings`"),
        ("exclude = ['src/']", "no file to scan"),
        ("plugins = ['gone']", "does not exist"),
        ("[ban]\nid = 'a'", "[[ban]]"),
        ("[[bans]]\nid = 'a'", "Did you mean `ban`?"),
        ("[[ban]]\nnames = ['a']", "needs an `id`"),
        ("[[ban]]\nid = 'header'\nnames = ['a']", "that id is taken"),
        ("[[ban]]\nid = 'a'\nquery = '(nothing) @a'", "`query` is not valid"),
        ("[[ban]]\nid = 'a'\nimports = ['gone/']", "matches no file"),
        ("[[exempt]]\nrule = 'header'\npaths = ['src/']", "needs `reason`"),
    ],
)
def test_a_bad_configuration_names_its_cause(project, config, cause):
    assert cause in project.write({"sdscan.toml": config, "src/a.gd": CLEAN}).error()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--select", "quality"], "Did you mean `quality/`?"),
        (["gone.gd"], "does not exist"),
        (["notes.txt"], "nothing was scanned"),
        ([".."], "outside the project"),
        (["--format", "yaml"], "yaml"),
        (["--jobs", "many"], "--jobs"),
        (["--nope"], "--nope"),
    ],
)
def test_bad_usage(project, arguments, cause):
    assert cause in project.write({"a.gd": CLEAN, "notes.txt": ""}).error("check", *arguments)


@pytest.mark.parametrize(
    "pattern",
    ["src/ui/", "src\\\\ui", "./src/ui", "ui", "**/ui/", "src/**/b.gd", " src/ui ", "res://src/ui"],
)
def test_path_patterns_as_people_type_them(project, pattern):
    project.write(
        {"sdscan.toml": f'exclude = ["{pattern}"]', "src/ui/b.gd": SLIP, "src/gui/a.gd": SLIP}
    )
    assert project.regressions() == [f"src/gui/a.gd:2 {SELF}"]


def test_a_later_pattern_takes_a_file_back(project):
    project.write({"sdscan.toml": 'exclude = ["addons/", "!addons/ours/"]'})
    project.write({"addons/a.gd": SLIP, "addons/ours/a.gd": SLIP})
    assert project.regressions() == [f"addons/ours/a.gd:2 {SELF}"]


def test_pyproject_is_found_from_a_subfolder(folder):
    folder.write(
        {"pyproject.toml": "[tool.sdscan]\nexclude = ['b.gd']\n", "src/a.gd": SLIP, "b.gd": SLIP}
    )
    assert Project(folder.root / "src").regressions() == [f"src/a.gd:2 {SELF}"]


def test_a_configuration_that_would_be_missed_is_an_error(project):
    project.write({"game/sdscan.toml": "[rules.header]", "game/a.gd": CLEAN})
    assert "--config game/sdscan.toml" in project.error()
    assert project.regressions("--config", "game") == ["a.gd:1 header"]


def test_a_prefix_turns_no_rule_on_but_an_id_does(project):
    project.write({"a.gd": "func f():\n\tprint(1)\n"})
    assert project.regressions("--select", "quality/") == []
    assert project.regressions("--select=quality/no-debug-print") == [
        "a.gd:2 quality/no-debug-print"
    ]


def test_gdstyle_settings_hold_unless_ours_differ(project):
    project.write(
        {
            "gdstyle.toml": "max_function_length = 5\nmax_line_length = 1\n[rules]\n"
            '"format/x" = "off"\n'
            f'"{SELF}" = "off"\n"quality/no-debug-print" = "warn"\n',
            "a.gd": long_function("a", 6) + SLIP + "\tprint(1)\n".replace("\t", "func p():\n\t"),
        }
    )
    assert project.regressions() == [
        "a.gd:1 quality/max-function-length",
        "a.gd:13 quality/no-debug-print",
    ]
    project.write(
        {"sdscan.toml": f'[rules."quality/max-function-length"]\nmax = 6\n[rules."{SELF}"]\n'}
    )
    assert project.regressions() == [f"a.gd:11 {SELF}", "a.gd:13 quality/no-debug-print"]


def test_suppression_comments(project):
    project.expect(
        SELF,
        {
            "a.gd": f"""\
func f(a):
	a == a  # sdscan: ignore[{SELF}] tests for NaN
	# sdscan：ignore【{SELF}】 检查 NaN

	# another comment
	a == a
	a == a  # <-
	a == a  # gdstyle:ignore
	# gdstyle:ignore=quality/no-self-assign, {SELF}
	a == a
	# gdstyle:ignore

	a == a  # <-
	a == a  # gdstyle:ignore=quality/no-self-assign  # <-
	a == a or "# sdscan: ignore[{SELF}] a string"  # <-
""",
            "b.py": f"a == a\n# sdscan: ignore-file[{SELF}] generated\n",
            "c.gd": "var b = a == a\n# gdstyle:ignore-file\n",
        },
    )


def test_gdstyles_bare_comment_spares_no_house_rule(project):
    project.expect("rng-single-point", {"a.gd": "# gdstyle:ignore-file\nvar a = randi()  # <-\n"})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"a == a  # sdscan: ignore[{SELF}]", "gives no reason"),
        (f"a == b  # sdscan: ignore[{SELF}] why", "finding here to suppress"),
        ("a == b  # sdscan: ignore[self-comparison] why", f"Did you mean `{SELF}`?"),
        ("a == b  # sdscan: ignore why", "names no rule"),
        ("a == b  # sdscan: ignore[scan/unreadable] why", "cannot be suppressed"),
    ],
)
def test_an_idle_suppression_is_a_finding(project, line, cause):
    [finding] = project.write({"a.py": line + "\n"}).report()["findings"]
    assert finding["rule"] == "scan/suppression"
    assert cause in finding["message"]


def test_a_rule_that_did_not_run_judges_no_suppression(project):
    project.write(
        {"a.py": f"a == a  # sdscan: ignore[{SELF}] why\nb = 1  # sdscan: ignore[header] off\n"}
    )
    assert project.regressions("--select", "quality/no-self-assign") == project.regressions() == []


def test_exemptions(project):
    exempt = f'\n[[exempt]]\nrule = "{SELF}"\npaths = ["a.py"]\ncontains = "nan"\nreason = "why"\n'
    project.write({"sdscan.toml": exempt, "a.py": "nan == nan\na == a\n"})
    assert project.regressions() == [f"a.py:2 {SELF}"]
    assert project.write({"a.py": "a = 1\n"}).regressions() == ["sdscan.toml:2 scan/suppression"]
