"""Times `sdscan check` after each of a Godot project's last commits, beside gdstyle.

    python benchmarks/commits.py REPOSITORY [--commits 100]

Real commits change several files, and members that other files use, as no made-up edit does.
"""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from replay import git, last_commits
from run import ANY_VERDICT, bare_parse, every_rule, gdstyle
from timing import Run, measure
from workbench import Workbench


def ratios_in(bench, repository, count):
    """Of each commit that changes a script or a scene."""
    shutil.rmtree(bench.root)
    git(".", "clone", "--shared", "--no-checkout", repository, bench.root)
    first, *rest = last_commits(bench.root, count)
    git(bench.root, "checkout", "--detach", first)
    bench.write("sdscan.toml", every_rule(bench))
    [peer] = gdstyle(bench) or [bare_parse()]
    check = Run("sdscan", "sdscan check", codes=ANY_VERDICT)
    for commit in rest:
        bench.call("sdscan baseline accept")
        bench.call("sdscan check")
        changed = git(bench.root, "diff", "--name-only", "HEAD", commit, "--", "*.gd", "*.tscn")
        git(bench.root, "checkout", "--force", "--detach", commit)
        if changed:
            yield measure(check, bench.root)[0] / measure(peer, bench.root)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--commits", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Workbench(Path(scratch) / "bench")
        ratios = list(ratios_in(bench, options.repository, options.commits))
    ninth_decile = statistics.quantiles(ratios, n=10)[-1]
    print("| commits | median | nine in ten are under | slowest |\n|--:|--:|--:|--:|")
    figures = (statistics.median(ratios), ninth_decile, max(ratios))
    print(f"| {len(ratios)} | {' | '.join(f'{each:.2f}' for each in figures)} |")


if __name__ == "__main__":
    main()
