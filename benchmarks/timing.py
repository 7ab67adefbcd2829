"""Times commands in turn, and prints their medians as ratios to the first."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple


class Run(NamedTuple):
    name: str
    command: str | list
    before: Callable[[], object] = lambda: None
    codes: tuple = (0,)  # a run that ends otherwise did not do the work that is being timed


def measure(run, folder):
    run.before()
    command = run.command.split() if isinstance(run.command, str) else run.command
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in run.codes:
        sys.exit(f"`{' '.join(command)}` exited with {process.returncode} in {folder}")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def compare(title, folder, runs, rounds):
    """The first round only warms up. Memory is the peak of the largest process."""
    rows = [[measure(run, folder) for run in runs] for _ in range(rounds + 1)][1:]
    print(f"\n| {title} | ms | ratio | MB |\n|---|--:|--:|--:|")
    for index, run in enumerate(runs):
        seconds = statistics.median(row[index][0] for row in rows)
        ratio = statistics.median(row[index][0] / row[0][0] for row in rows)
        memory = max(row[index][1] for row in rows)
        print(f"| {run.name} | {seconds * 1000:,.0f} | {ratio:.2f} | {memory:.0f} |", flush=True)
