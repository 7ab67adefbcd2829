"""Replays a repository's history through the gate: accept, take the next commit, check.

    python benchmarks/replay.py REPOSITORY [--commits 400] [--until REV]

It prints what a person must read to judge the baseline: every entry that was followed to a new
key (a wrong one is a false green), and every regression in a commit that also paid debt of the
same rule (a move that was not followed is a false red).
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from functools import partial

from sdscan import Scanner
from sdscan.engine.judgement import judge
from sdscan.engine.upkeep import settle
from sdscan.engine.verdict import result_of

RULES = ["quality/", "scan/unreadable"]


def git(folder, *arguments):
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    return done.stdout.decode()


def result_and_moves(workspace):
    judgement = judge(workspace)
    moves = [
        (key, origin)
        for key, account in judgement.comparison.accounts.items()
        for origin in {account.origin, *account.sources} - {None, key}
    ]
    return result_of(judgement), moves


def last_commits(folder, count, until="HEAD"):
    """The oldest first."""
    return git(folder, "rev-list", "--first-parent", "--reverse", f"-{count}", until).split()


def review(scanner, folder, commit, totals):
    result, moves = scanner.run(result_and_moves)
    paid = {fixed.rule for fixed in result.fixed if fixed.now is None}
    doubtful = [j for j in result.regressions if j.finding.rule in paid and j.status == "new"]
    totals.update(
        commits=1,
        red_commits=bool(result.regressions),
        regressions=len(result.regressions),
        commits_with_moves=bool(moves),
        moves=len(moves),
        doubtful=len(doubtful),
    )
    if moves or doubtful:
        print(git(folder, "log", "-1", "--format=%h %s", commit).strip())
    for key, origin in sorted(moves):
        print(f"  moved {'|'.join(origin)} -> {key.file}|{key.scope}")
    for finding, _, _ in doubtful:
        gone = {f"{f.file}|{f.scope}" for f in result.fixed if f.rule == finding.rule}
        print(f"  red   {'|'.join(finding.key)}:{finding.line}, paid {sorted(gone)[:4]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository")
    parser.add_argument("--commits", type=int, default=400)
    parser.add_argument("--until", default="HEAD")
    options = parser.parse_args()
    totals = Counter()
    with tempfile.TemporaryDirectory() as folder:
        git(".", "clone", "--shared", "--no-checkout", options.repository, folder)
        git(folder, "sparse-checkout", "set", "--no-cone", "*.gd")
        scanner = Scanner(folder, select=RULES, no_cache=True)
        for number, commit in enumerate(last_commits(folder, options.commits + 1, options.until)):
            git(folder, "checkout", "--force", "--detach", commit)
            if number:
                review(scanner, folder, commit, totals)
            scanner.run(partial(settle, grow=True, forget=True))
    print(dict(totals))


if __name__ == "__main__":
    main()
