"""`sdscan fix`."""

import sys
from functools import partial

from sdscan.cli.terminal import run_in_project
from sdscan.model.request import Fixing, Request
from sdscan.printable import printable
from sdscan.reporting.shared import count


def run_fix(request: Request, fixing: Fixing) -> int:
    from sdscan.fixes import run

    done = run_in_project(request, partial(run.fix, fixing=fixing))
    sys.stdout.buffer.write(done.diff)
    lines = [f"{number:>6,} {rule}" for rule, number in sorted(done.counts.items())]
    lines += [
        f"Not fixed, since that would make another finding: {each.file}:{each.line} {each.rule}"
        for each in done.dropped
    ]
    lines += [f"{sentence}." for sentence in done.left_alone]
    extent = f"{count(done.counts.total(), 'finding')} in {count(len(done.files), 'file')}"
    verb = "Would fix" if fixing.diff else "Fixed"
    lines.append(f"{verb} {extent}." if done.files else "There is nothing that can be fixed.")
    lines += [f"Pruned {done.pruned}. Commit it with the code."] if done.pruned else []
    print(*map(printable, lines), sep="\n", file=sys.stderr if fixing.diff else sys.stdout)
    return 0
