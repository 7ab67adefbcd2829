"""Times sdscan beside whichever of gdstyle, gdlint, senpy and ruff are on PATH.

    python benchmarks/run.py FOLDER [--only PATTERN] [--rounds N]

Each subfolder of FOLDER is a project; none is changed. The Godot projects are timed together, as
one repository, and the others one by one.
"""

import argparse
import itertools
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from keystrokes import time_server
from timing import Run, compare
from workbench import BARE_PARSE, Workbench

QUALITY = "sdscan check --select quality/"
SIX = "rng-single-point,core-purity,type-annotations,header,comment-words,retired-symbols"
GLOSSARY = (
    "| old | new |\n|---|---|\n| colour | color |\n| hack / todo* | issue |\n| 体力 | 行动 |\n"
)
SCENE_RULES = """missing-node missing-member signal-arguments missing-action missing-animation
broken-scene duplicate-uid duplicate-class load-cycle editor-only"""
ANY_VERDICT = (0, 1)


def peers(*runs):
    return [run for run in runs if shutil.which(run.name.split()[0])]


def gdstyle(bench, target="."):
    bench.write("peer.toml", "exclude = []")
    command = f"gdstyle check --select quality --config peer.toml {target}"
    return peers(Run("gdstyle", command, codes=ANY_VERDICT))


def bare_parse(grammar="tree_sitter_gdscript", pattern="*.gd"):
    return Run("bare parse, one core", [sys.executable, "-c", BARE_PARSE, grammar, pattern])


def every_rule(bench, glossary=GLOSSARY):
    """The core is the folder of about 30 scripts, and may use the one that follows it."""
    sizes = {}
    for path in sorted(bench.root.rglob("*.gd")):
        folder = path.parent.relative_to(bench.root).as_posix()
        sizes[folder] = sizes.get(folder, 0) + 1
    core, shared = sorted(sizes, key=lambda folder: abs(sizes[folder] - 30))[:2]
    bench.write("glossary.md", glossary)
    return f"""
        [rules.rng-single-point]
        [rules.core-purity]
        paths = ["{core}/"]
        may-use = ["{shared}/"]
        [rules.type-annotations]
        [rules.header]
        [rules.comment-words]
        glossary = "glossary.md"
        [rules.retired-symbols]
        symbols = ["get_used_rect", "_on_Timer_*"]
        strings = ["ui_accept"]
    """


def headline(bench):
    bench.settle()
    runs = gdstyle(bench) or [bare_parse()]
    runs += [Run("nothing changed", QUALITY), Run("one file edited", QUALITY, bench.editor("*.gd"))]
    yield "quality rules", runs
    yield "quality rules, cold", [runs[0], Run("cold", QUALITY, bench.drop_cache)]
    one = bench.files("*.gd")[-len(bench.files("*.gd")) // 10].relative_to(bench.root)
    alone = Run("sdscan", f"{QUALITY} --no-cache --no-baseline {one}", codes=ANY_VERDICT)
    yield "one file alone", [*gdstyle(bench, one), alone]


def default_rules(bench):
    bench.settle()
    cold = Run("cold", "sdscan check", bench.drop_cache)
    yield "default rules", [bare_parse(), cold, Run("nothing changed", "sdscan check")]


def all_rules(bench):
    bench.settle(every_rule(bench))
    changes = {
        "nothing changed": lambda: None,
        "a comment added": bench.editor("*.gd"),
        "a declaration added": bench.declarer(),
        "a scene edited": bench.scene_editor(),
        "a new script": bench.new_script,
    }
    peer = gdstyle(bench) or [bare_parse()]
    for name, change in changes.items():
        yield "every rule", [*peer, Run(name, "sdscan check", change)]
    bench.settle(every_rule(bench))

    def add_worktree():
        shutil.rmtree(bench.root.parent / "other", ignore_errors=True)
        bench.call("git worktree add --force --detach ../other")

    fresh = Run("a new worktree", "sdscan check --config ../other", add_worktree)
    yield "every rule", [*peer, fresh]
    shutil.rmtree(bench.root.parent / "other")
    yield "every rule", [*peer, Run("cold", "sdscan check", bench.drop_cache)]
    cold = "sdscan check --no-cache --select"
    runs = [Run("quality rules", f"{cold} quality/"), Run("the six", f"{cold} {SIX}")]
    yield "cold, by selection", [*runs, Run("both", f"{cold} quality/,{SIX}")]


def godot_rules(bench):
    off = "".join(f'[rules."godot/{name}"]\nenabled = false\n' for name in SCENE_RULES.split())
    bench.write("without.toml", off)
    bench.settle()
    cold = "sdscan check --no-cache"
    yield "cold", [Run("without", f"{cold} --config without.toml"), Run("with Godot's rules", cold)]


def fixes(bench):
    bench.settle(every_rule(bench))
    edit, one = bench.editor("*.gd"), bench.larger("*.gd")[0].relative_to(bench.root)
    commands = {"`check`": "check", "`fix` of one file": f"fix --diff {one}"}
    commands["`fix` of all"] = "fix --diff"
    yield "every rule", [Run(name, f"sdscan {each}", edit) for name, each in commands.items()]


def server(bench):
    bench.settle(every_rule(bench))
    time_server(bench)
    yield from ()


def glossaries(bench):
    words = "".join(f"| word{n} | a |\n| 词{chr(0x4E00 + n)} | b |\n" for n in range(1000))
    serial = itertools.count()
    for title, text in (("glossary of 4 words", GLOSSARY), ("of 2,000 words", GLOSSARY + words)):
        bench.settle(every_rule(bench, text))

        def add_row(text=text):
            bench.write("glossary.md", f"{text}| added{next(serial)} | c |\n")

        runs = [Run("glossary edited", "sdscan check", add_row)]
        yield title, [Run("one file edited", "sdscan check", bench.editor("*.gd")), *runs]


def interfaces(bench):
    bench.settle()
    edit = bench.editor("*.gd")

    def stage():
        edit()
        bench.call("git add --all")

    commands = ["check --tracked", "baseline accept", "baseline prune", "baseline diff HEAD"]
    commands += [
        f"check --format {name} --show-known"
        for name in ("json", "sarif", "github", "gitlab", "junit")
    ]
    commands += ["check --receipt .git/receipt", "report --output .git/report.html"]
    runs = [Run(f"`{command}`", f"sdscan {command}", edit) for command in ["check", *commands]]
    runs.append(Run("`check --staged`", "sdscan check --staged", stage))
    if shutil.which("pre-commit"):
        hook = "{id: a, name: a, entry: sdscan check --tracked, language: system, "
        hook += "pass_filenames: false}"
        bench.write(".pre-commit-config.yaml", f"repos: [{{repo: local, hooks: [{hook}]}}]")
        runs.append(Run("`pre-commit run`", "pre-commit run", stage))
    yield "default rules, one file edited", runs
    bench.commit()
    bench.call("git checkout -b other")
    for _ in range(100):
        edit()
    bench.commit()
    switch = Run("100 files differ", "sdscan check", lambda: bench.call("git checkout -"))
    yield "branch switch", [Run("nothing changed", "sdscan check"), switch]


def gate(bench):
    for title, config in (("default rules", ""), ("every rule", every_rule(bench))):
        bench.settle(config)
        edit = bench.editor("*.gd")
        # The edit may give a file a header, and so leave the baseline loose.
        runs = [Run(f"`{c}`", f"sdscan {c}", edit, codes=ANY_VERDICT) for c in ("check", "gate")]
        yield f"the gate, {title}, one file edited", runs


def patterns(bench):
    """Fifty calls that the corpus makes, each with a hole."""
    text = "".join(path.read_text("utf-8", "replace") for path in bench.files("*.gd"))
    called = [name for name, _ in Counter(re.findall(r"\.([a-z]\w{5,})\(", text)).most_common()]
    chosen = [f'"?.{name}(?, ...)"' for name in called[50:550:10]]
    tables = [f'[[ban]]\nid = "each/{n}"\ncode = [{code}]' for n, code in enumerate(chosen)]
    bench.settle("\n".join([*tables, f'[[ban]]\nid = "all"\ncode = [{", ".join(chosen)}]']))
    choices = {"one pattern": "each/0", "fifty in one ban": "all", "fifty bans": "each/"}
    check = "sdscan check --select"
    yield "patterns, cold", [Run(k, f"{check} {v} --no-cache") for k, v in choices.items()]
    edit = bench.editor("*.gd")
    yield "patterns, one file edited", [Run(k, f"{check} {v}", edit) for k, v in choices.items()]


def ten_times(bench):
    bench.settle()
    cold = Run("cold", "sdscan check", bench.drop_cache)
    yield "the corpus", [cold, Run("one file edited", "sdscan check", bench.editor("*.gd"))]
    projects = [path for path in bench.root.iterdir() if any(path.rglob("*.gd"))]
    for copy, project in itertools.product(range(9), projects):
        bench.add(project, f"{project.name}-{copy}")
    bench.settle()
    yield (
        "ten times the corpus",
        [cold, Run("one file edited", "sdscan check", bench.editor("*.gd"))],
    )


def small(bench):
    for path in bench.files("*"):
        if path.suffix != ".gd":
            path.unlink()
    scripts = bench.files("*.gd")
    for path in set(scripts) - set(scripts[len(scripts) // 20 :: len(scripts) // 10]):
        path.unlink()
    bench.settle()
    bench.call("git clean -d --force")
    runs = [
        Run("cold", QUALITY, bench.drop_cache),
        Run("one file edited", QUALITY, bench.editor("*.gd")),
    ]
    yield "ten files", [*gdstyle(bench), *runs]


def large_baselines(bench):
    """Made-up code, with ten findings in each file."""
    for entries in (10_000, 100_000):
        for number in range(entries // 10):
            names = (f"{number}_{index}" for index in range(10))
            text = "".join(
                f"func f{n}(a{n}):\n\tstep{n}(a{n})\n\treturn a{n} == a{n}\n" for n in names
            )
            bench.write(f"old/{number // 100}/{number}.gd", text)
        bench.settle()
        edit = bench.editor("*.gd")
        runs = [Run(f"`{name}`", f"sdscan {name}", edit) for name in ("check", "baseline prune")]
        yield f"{entries:,} entries, one file edited", runs

        def move(old, new):
            return lambda: (
                (bench.root / old).exists() and (bench.root / old).rename(bench.root / new)
            )

        cold = f"{QUALITY} --no-cache"
        runs = [
            Run("in place", cold, move("new", "old")),
            Run("all moved", cold, move("old", "new")),
        ]
        yield f"{entries:,} entries, cold", runs
        move("new", "old")()


def slow_peer(bench):
    bench.settle()
    runs = peers(Run("gdlint", "gdlint .", codes=ANY_VERDICT))
    yield "gdlint", [Run("sdscan, cold", QUALITY, bench.drop_cache), *runs]


def other_language(bench, pattern):
    bench.settle()
    [project] = [path.name for path in bench.root.iterdir() if any(path.rglob(pattern))]
    runs = peers(Run("senpy", f"senpy --no-cache {project}", codes=ANY_VERDICT))
    if pattern == "*.py":
        ruff = Run("ruff", "ruff check --isolated --no-cache --select PL,RET,F", codes=ANY_VERDICT)
        runs = [bare_parse("tree_sitter_python", pattern), *peers(ruff)]
    runs.append(Run("cold", "sdscan check", bench.drop_cache))
    yield project, [*runs, Run("one file edited", "sdscan check", bench.editor(pattern))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a regular expression for the scenarios' names")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    kinds = {"*.gd": [], "*.rpy": [], "*.py": []}
    for project in sorted(path for path in options.folder.iterdir() if path.is_dir()):
        if kind := next((pattern for pattern in kinds if any(project.rglob(pattern))), None):
            kinds[kind].append(project)
    on_corpus = (
        headline,
        default_rules,
        all_rules,
        godot_rules,
        fixes,
        server,
        glossaries,
        interfaces,
        gate,
        patterns,
        small,
        ten_times,
        slow_peer,
    )
    plans = [(scenario, kinds["*.gd"], ()) for scenario in on_corpus if kinds["*.gd"]]
    plans += [(other_language, [p], (kind,)) for kind in ("*.rpy", "*.py") for p in kinds[kind]]
    for scenario, projects, arguments in [*plans, (large_baselines, [], ())]:
        if re.search(options.only, scenario.__name__):
            time_scenario(scenario, projects, arguments, options.rounds)


def time_scenario(scenario, projects, arguments, rounds):
    is_long = scenario in (ten_times, large_baselines, slow_peer, fixes)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Workbench(Path(scratch) / "bench")
        for project in projects:
            bench.add(project)
        for title, runs in scenario(bench, *arguments):
            compare(title, bench.root, runs, 1 + rounds // 5 if is_long else rounds)


if __name__ == "__main__":
    main()
