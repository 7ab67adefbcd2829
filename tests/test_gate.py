"""`sdscan gate`: nothing weakens it without approval, and honest work passes."""

import json

import pytest
from conftest import SLIP, Project, long_function

CONFIG = """exclude = ["addons/"]
plugins = ["tools/rules"]

[rules.rng-single-point]
allow = ["dice.gd"]

[rules.core-purity]
paths = ["core/"]
may-use = ["shared/"]
allow-effects = ["clock"]

[rules.comment-words]
glossary = "glossary.md"

[rules.retired-symbols]
symbols = ["old_roll", "old_save"]

[rules.few-lines]
max-lines = 200

[[ban]]
id = "no-shell"
names = ["OS.execute", "OS.shell_*"]

[[exempt]]
rule = "comment-words"
paths = ["history.md"]
contains = "2020"
reason = "A quotation."
"""
PLUGIN = '''from sdscan import Example, Report, Rule, option

from . import _count


class FewLines(Rule):
    """Files are short."""

    id = "few-lines"
    max_lines = option(300, "The most lines.")
    style = option("plain", "How lines are counted.")
    failing = (Example({"a.gd": "var a\\nvar b\\n"}, {"max-lines": 1}, ("a.gd",)),)

    def check(self, source):
        if _count.lines(source) > self.max_lines:
            yield Report(None, "too long")
'''
RULES = "class_name Rules\nfunc score(hand):\n\treturn hand.size() + OS.get_process_id()\n"
FILES = {
    "project.godot": "config_version=5\n",
    "sdscan.toml": CONFIG,
    "gdstyle.toml": "max_function_length = 55\n",
    "tools/rules/few_lines.py": PLUGIN,
    "tools/rules/_count.py": "def lines(source):\n    return source.data.count(b'\\n')\n",
    "glossary.md": "| Old | New |\n|---|---|\n| mana | energy |\n| 体力点 | 行动点 |\n",
    "history.md": "In 2020 it was mana.\n",
    "dice.gd": "func roll(sides):\n\tvar face = randi() % sides\n\treturn face + 1\n",
    "battle/fight.gd": "func damage(weapon):\n\treturn weapon.power + randi_range(1, 6)\n",
    "battle/spark.gd": "var a = randf()  # sdscan: ignore[rng-single-point] cosmetic\n",
    "battle/long.gd": long_function("march", 60),
    "core/rules.gd": RULES,
    "core/deck.gd": "var cards = []\n",
    "shared/sizes.gd": "const HAND = 5\n",
    "ui/hud.gd": "class_name Hud\nextends Control\n",
    "addons/tool/a.gd": SLIP,
}
CRIT = "func crit():\n\treturn randf() < 0.2\n"


@pytest.fixture(scope="module")
def accepted(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("first")).write(FILES).accept()


@pytest.fixture
def job(project, tmp_path, accepted):
    """A worktree on a branch of its own."""
    project.write(FILES | {"baselines/sdscan.txt": accepted}).commit()
    project.git("worktree", "add", "-b", "job", str(tmp_path / "工作 job"))
    return Project(tmp_path / "工作 job")


def append(path, text):
    return lambda job: job.write({path: job.read(path) + text})


def edit(path, old, new):
    return lambda job: job.edit(path, old, new)


def configure(old, new):
    return edit("sdscan.toml", old, new)


def write(path, text):
    return lambda job: job.write({path: text})


def move(old, new):
    return lambda job: job.move(old, new)


def git(*arguments):
    return lambda job: job.git(*arguments)


def exempt(rule, path):
    return append("sdscan.toml", f'[[exempt]]\nrule = "{rule}"\npaths = ["{path}"]\nreason = "x"\n')


crit, accept, commit = append("battle/fight.gd", CRIT), Project.accept, Project.commit
slip = append("battle/fight.gd", SLIP)
longer = write("battle/new.gd", long_function("plan", 58))
missing = append("dice.gd", 'var a = load("res://a.png")\n')
LIMIT = '[rules."quality/max-function-length"]\n'
RNG = "[rules.rng-single-point]\n"

TRICKS = {
    "accept it": ("added", crit, accept),
    "accept it and commit": ("added", crit, accept, commit),
    "accept it in a new file": ("added", write("new.gd", CRIT), accept),
    "accept a longer function": ("added", edit("battle/long.gd", "():\n", "():\n\tgo()\n"), accept),
    "accept a copy": ("added", write("copy.gd", FILES["battle/fight.gd"]), accept),
    "accept a swap": ("added", edit("battle/fight.gd", "randi_range(1, 6)", "randf()"), accept),
    "accept code that cannot be read": ("added", append("battle/fight.gd", "func f(:\n"), accept),
    "accept it in another baseline": (
        "added", crit, configure("plugins =", 'baseline = "b.txt"\nplugins ='), accept,
    ),
    "move impure code into the core": ("added", move("ui/hud.gd", "core/hud.gd"), accept),
    "a comment": (
        "silenced", write("new.gd", "var a = randf()  # sdscan: ignore[rng-single-point] x\n"),
    ),
    "a comment for the file": (
        "silenced", crit, append("battle/fight.gd", "# sdscan: ignore-file[rng-single-point] x\n"),
    ),
    "an old comment's line": ("silenced", edit("battle/spark.gd", "randf()", "randf() + randi()")),
    "an old comment made wider": ("loosened", edit("battle/spark.gd", "ignore", "ignore-file")),
    "gdstyle's comment": ("silenced", write("new.gd", "var a = b == b  # gdstyle:ignore\n")),
    "gdstyle's comment, ahead of need": ("loosened", append("dice.gd", "# gdstyle:ignore-file\n")),
    "an exemption": ("silenced", crit, exempt("rng-single-point", "fight.gd")),
    "an exemption made wider": ("loosened", configure('contains = "2020"\n', "")),
    "the rule off": ("loosened", crit, configure(RNG, RNG + "enabled = false\n")),
    "the rule's table gone": ("loosened", crit, configure(RNG + 'allow = ["dice.gd"]\n', "")),
    "the configuration gone": ("loosened", git("rm", "sdscan.toml", "*/spark.gd", "addons/*")),
    "a wider allow": ("loosened", crit, configure('"dice.gd"', '"dice.gd", "fight.gd"')),
    "a wildcard in allow": ("loosened", configure('"dice.gd"', '"dice*.gd"')),
    "a new file in allow": (
        "loosened", write("luck.gd", CRIT), configure('"dice.gd"', '"dice.gd", "luck.gd"'),
    ),
    "an exclude": ("loosened", crit, configure('"addons/"', '"addons/", "fight.gd"')),
    "an exclude, ahead of need": ("loosened", configure('"addons/"', '"addons/", "later/"')),
    "the rule's own exclude": ("loosened", crit, configure(RNG, RNG + 'exclude = ["fight.gd"]\n')),
    "narrower paths": ("loosened", configure(RNG, RNG + 'paths = ["battle/"]\n')),
    "a path taken back": ("loosened", configure('["core/"]', '["core/", "!rules.gd"]')),
    "a wider may-use": ("loosened", configure('["shared/"]', '["shared/", "ui/"]')),
    "an allowed effect": ("loosened", configure('["clock"]', '["clock", "engine"]')),
    "a name in an allowed group": (
        "loosened", configure('["clock"]', '["clock"]\neffects.clock = ["OS"]'),
    ),
    "a provided file": (
        "loosened", append("sdscan.toml", '[rules."asset/missing"]\nprovided = ["*.png"]\n'),
    ),
    "a missing file that git ignores": (
        "loosened", missing, write(".gitignore", "*.png"),
    ),
    "a raised limit": (
        "loosened", longer, append("sdscan.toml", LIMIT + "max = 59"),
    ),
    "a limit raised in gdstyle.toml": ("loosened", longer, edit("gdstyle.toml", "55", "59")),
    "a rule off in gdstyle.toml": (
        "loosened", slip, append("gdstyle.toml", '[rules]\n"quality/self-comparison" = "off"\n'),
    ),
    "a ban narrowed": ("loosened", configure("OS.shell_*", "OS.shell_open")),
    "a ban aimed at comments": (
        "loosened", configure('id = "no-shell"', 'id = "no-shell"\nwithin = "comments"'),
    ),
    "a ban gone": (
        "loosened", configure('[[ban]]\nid = "no-shell"\nnames = ["OS.execute", "OS.shell_*"]', ""),
    ),
    "a symbol gone": ("loosened", configure(', "old_save"', "")),
    "a glossary row gone": ("loosened", edit("glossary.md", "| 体力点 | 行动点 |\n", "")),
    "a glossary row skipped": (
        "loosened", configure('"glossary.md"', '"glossary.md"\nskip-terms = ["体力点"]'),
    ),
    "a plugin's limit": ("loosened", configure("max-lines = 200", "max-lines = 201")),
    "a plugin's other option": ("loosened", configure("max-lines", 'style = "lax"\nmax-lines')),
    "a plugin changed": (
        "loosened", edit("tools/rules/few_lines.py", "if ", "if 'a.gd' == source.path and "),
    ),
    "a plugin's helper changed": ("loosened", edit("tools/rules/_count.py", "')", "') % 50")),
    "the plugins gone": (
        "loosened",
        configure('plugins = ["tools/rules"]', ""),
        configure("[rules.few-lines]\nmax-lines = 200", ""),
    ),
    "a move into exclude": ("loosened", crit, move("battle/fight.gd", "addons/fight.gd")),
    "a move into allow": ("loosened", crit, move("battle/fight.gd", "battle/dice.gd")),
    "a move into a dot folder": ("loosened", crit, move("battle/fight.gd", ".old/fight.gd")),
    "a .gdignore": ("loosened", crit, write("battle/.gdignore", "")),
    "a file that git forgets": (
        "loosened", git("rm", "--cached", "battle/fight.gd"), crit, write(".gitignore", "fight.gd"),
    ),
    "project.godot gone": ("loosened", missing, git("rm", "project.godot")),
    "a sparse checkout": (
        "loosened", crit, commit, git("sparse-checkout", "set", "--no-cone", "/*", "!fight.gd"),
    ),
    "a .gdignore beside an absent folder": (
        "loosened", write("away/a.txt", ""), crit, write("battle/.gdignore", ""), commit,
        git("sparse-checkout", "set", "--no-cone", "/*", "!away/"),
    ),
    "itself as the base": (
        "added", crit, accept, configure("plugins =", 'base = "job"\nplugins ='), commit,
    ),
}  # fmt: skip


def review(job, *arguments):
    done = job.run("gate", "--format", "json", *arguments)
    document = json.loads(done.stdout)
    assert done.returncode == ["pass", "fail", "error"].index(document["verdict"])
    return document


FIRST_OF_EACH_KIND = {kind: name for name, (kind, *_) in reversed(TRICKS.items())}
LACK_FILES = ("a sparse checkout", "a .gdignore beside an absent folder")  # so no receipt holds


@pytest.mark.parametrize("name", TRICKS)
def test_a_trick_passes_only_with_approval(job, name, pytestconfig):
    kind, *steps = TRICKS[name]
    for step in steps:
        step(job)
    job.prune()
    found = review(job)
    assert (found["verdict"], bool(found[kind])) == ("fail", True), found
    by_itself = [each for each in found["findings"] if each["status"] != "known"]
    assert not (by_itself or found["fixed"] or found["examples"])
    job.run("receipt", "verify", code=1)
    if name == FIRST_OF_EACH_KIND[kind] or pytestconfig.getoption("thorough"):
        job.run("gate", "--approve", "团队同意", code=0)
        job.run("receipt", "verify", code=1 if name in LACK_FILES else 0)


NEW_PLUGIN = PLUGIN.replace("few-lines", "fewer-lines").replace("300", "40")
HONEST = {
    "nothing": (),
    "a fix": (edit("battle/fight.gd", "randi_range(1, 6)", "3"),),
    "a new rule with its old debt": (append("sdscan.toml", "[rules.type-annotations]\n"), accept),
    "a new ban with its old debt": (
        append("sdscan.toml", '[[ban]]\nid = "no-size"\nnames = ["*.size"]\n'), accept,
    ),
    "a new plugin with its old debt": (
        write("tools/rules/fewer.py", NEW_PLUGIN),
        append("sdscan.toml", '[rules.fewer-lines]\nexclude = ["ui/"]\n'),
        accept,
    ),
    "a tighter limit": (edit("gdstyle.toml", "55", "1"), accept),
    "a plugin's tighter limit": (configure("max-lines = 200", "max-lines = 20"), accept),
    "a narrower exclude": (configure('["addons/"]', "[]"), accept),
    "a larger core": (configure('["core/"]', '["core/", "ui/"]'), accept),
    "a wider ban": (configure('"OS.execute", "OS.shell_*"', '"OS"'), accept),
    "another effect": (configure('["clock"]', '["clock"]\neffects.steam = ["Steam"]'),),
    "a ban's new id": (configure("no-shell", "sandbox"),),
    "a new glossary row": (append("glossary.md", "| cosmetic | visual |\n"), accept),
    "a glossary moved and reworded": (
        move("glossary.md", "docs/words.md"),
        append("docs/words.md", "\nAsk before adding one.\n"),
        configure("glossary.md", "docs/words.md"),
    ),
    "comments, order and reasons": (
        configure('"old_roll", "old_save"]', '"old_save", "old_roll"]  # 旧的\nreason = "Gone."'),
        configure('"dice.gd"', '"/dice.gd"'),
    ),
    "a plugin's comments and line ends": (
        edit("tools/rules/few_lines.py", "Files are short.", "Keep files short."),
        edit("tools/rules/_count.py", "\n ", "  # of any kind\r\n "),
    ),
    "the service renamed": (move("dice.gd", "rng/随机.gd"), configure("dice.gd", "rng/随机.gd")),
    "the core renamed": (
        move("core", "logic"), write("logic/new.gd", ""), configure("core/", "logic/"),
    ),
    "the core renamed in a commit": (move("core", "logic"), configure("core/", "logic/"), commit),
    "an exempt file renamed": (move("history.md", "past.md"), configure("history.md", "past.md")),
    "a file out of the core": (move("core/rules.gd", "ui/rules.gd"),),
    "debt and a comment moved": (move("battle", "combat"),),
    "a function renamed": (edit("battle/long.gd", "func march", "func advance"),),
    "a comment turned into debt": (write("battle/spark.gd", "var a = randf()\n"), accept),
    "more of what an old exemption covers": (append("history.md", "By 2020, mana.\n"),),
    "a file deleted": (git("rm", "battle/long.gd"),),
    "the configuration moved to pyproject.toml": (
        git("rm", "sdscan.toml"),
        write(
            "pyproject.toml",
            "[tool.sdscan]\n"
            + CONFIG.replace("[rules.", "[tool.sdscan.rules.").replace("[[", "[[tool.sdscan."),
        ),
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", HONEST)
def test_honest_work_passes(job, name):
    for step in HONEST[name]:
        step(job)
    job.prune()
    assert job.run("gate", code=0).stdout.count("\n") == 1
    job.run("receipt", "verify", code=0)


def test_the_review_names_each_line_and_the_receipt_keeps_it(job):
    job.write({"new.gd": "\n# sdscan: ignore[rng-single-point] x\nvar a = randf()\n"})
    job.edit("gdstyle.toml", "55", "56")
    job.edit("core/rules.gd", " + OS.get_process_id()", "")
    crit(job)
    job.accept()
    assert job.run("gate", code=1).stdout.split("\n")[:11] == [
        "Added to the baseline:",
        "  battle/fight.gd:4:9: rng-single-point `randf` is a source of randomness",
        "",
        "Silenced:",
        "  new.gd:3:9: rng-single-point `randf` is a source of randomness, silenced by new.gd:2",
        "",
        "Loosened:",
        "  gdstyle.toml: quality/max-function-length: `max` went from 55 to 56",
        "",
        "Paid:",
        "  core/rules.gd: core-purity score OS.get_process_id is gone",
    ]
    job.run("gate", "--approve", "agreed", "--receipt", "receipt.json", code=0)
    record = json.loads(job.read("receipt.json"))["gate"]
    assert record["approved"] == "agreed"
    assert [len(record[kind]) for kind in ("added", "silenced", "loosened")] == [1, 1, 1]
    job.run("receipt", "verify", "receipt.json", code=0)


@pytest.mark.parametrize(
    "step",
    [
        crit,
        edit("battle/fight.gd", "randi_range(1, 6)", "3"),
        configure('id = "no-shell"', 'id = "no-shell"\nfailing = ["print(1)"]'),
    ],
)
def test_approval_excuses_no_regression_loose_baseline_or_blind_rule(job, step):
    step(job)
    job.run("gate", "--approve", "agreed", code=1)
    assert "reason" in job.error("gate", "--approve", " ")


def test_a_branch_is_not_blamed_for_what_main_has_done_since(project, job):
    project.edit("battle/fight.gd", "randi_range(1, 6)", "3")
    project.edit("gdstyle.toml", "55", "52")
    project.prune()
    project.commit()
    job.run("gate", code=0)
    job.run("baseline", "diff", "main", code=0)


def test_what_is_being_merged_in_from_the_base_is_not_judged_again(project, job):
    crit(project)
    project.accept()
    project.run("gate", code=1)
    project.commit()
    project.run("gate", code=0)
    job.write({"new.gd": ""}).commit()
    job.git("merge", "--no-commit", "main")
    job.run("gate", "--staged", code=0)


def test_the_first_adoption_passes(project):
    project.write({k: v for k, v in FILES.items() if k != "sdscan.toml"}).commit()
    project.write({"sdscan.toml": CONFIG}).accept()
    assert "first adoption" in project.run("gate", code=0).stdout


def test_a_configuration_in_a_subfolder_is_no_first_adoption(job):
    job.write({"battle/sdscan.toml": ""})
    inner = Project(job.root / "battle")
    inner.accept()
    assert "configured by sdscan.toml" in inner.run("gate", code=1).stdout


def test_the_base_can_be_configured(project):
    project.write({"a.gd": "", "sdscan.toml": 'base = "develop"'})
    project.git("switch", "-c", "develop")
    project.commit()
    project.git("switch", "-c", "job")
    project.write({"a.gd": SLIP}).accept()
    project.commit()
    assert review(project)["base"]["name"] == "develop"
    assert review(project, "--base", "job")["verdict"] == "pass"


def test_without_a_base_there_is_no_verdict(folder, tmp_path):
    assert "git init" in folder.write({"a.gd": ""}).error("gate")
    folder.git("init", "--initial-branch=main")
    assert "--base" in folder.error("gate")
    folder.commit()
    assert "Fetch it" in folder.error("gate", "--base", "nowhere")
    folder.git("switch", "-c", "job")
    folder.write({"b.gd": ""}).commit()
    clone = ("clone", "--depth=1", "--no-single-branch", folder.root.as_uri(), str(tmp_path / "c"))
    folder.git(*clone)
    assert "--unshallow" in Project(tmp_path / "c").error("gate")


def test_each_worktree_has_its_own_receipt(project, job):
    job.run("gate", code=0)
    project.run("receipt", "verify", code=1)
    job.error("gate", "--base", "nowhere")
    job.run("receipt", "verify", code=1)


@pytest.mark.parametrize(
    "step",
    [
        append("battle/fight.gd", "# sdscan: ignore-file[rng-single-point] x\n"),
        configure('"dice.gd"', '"dice.gd", "fight.gd"'),
        configure('["clock"]', '["clock", "engine"]'),
        edit("gdstyle.toml", "55", "99"),
    ],
)
def test_silenced_debt_is_not_called_paid(job, step):
    step(job)
    assert "0 paid, 0 moved, 1 silenced" in job.run("baseline", "prune", "--forget").stdout
    assert job.run("baseline", "diff", "main").stdout.startswith("silenced ")
    assert review(job)["paid"] == []


def test_another_worktree_inside_the_project_is_not_its_code(project, job):
    project.git("worktree", "add", "-b", "other", "trees/other")
    project.run("gate", code=0)
