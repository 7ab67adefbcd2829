"""Plants defects one at a time, and counts how many each tool notices."""

import json
import random
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from workbench import Workbench


class Plant(NamedTuple):
    kind: str
    game: Path
    file: Path
    what: str
    spoil: Callable[[str], str]  # from the file's text


def read(path):
    return path.read_text("utf-8-sig", "replace")


def output_of(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    return done.returncode, done.stdout


def senpy_findings(folder):
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        output_of(
            ["senpy", "--no-cache", "--output-format", "json", "--output-file", report], folder
        )
        return json.loads(read(report))["diagnostics"] if report.exists() else []


def chosen(plants, count, seed):
    """Equally many of each kind, as far as there are enough."""
    by_kind = {}
    for plant in plants:
        by_kind.setdefault(plant.kind, []).append(plant)
    for each in by_kind.values():
        random.Random(seed).shuffle(each)
    ranked = ((rank, plant) for each in by_kind.values() for rank, plant in enumerate(each))
    return [plant for _, plant in sorted(ranked, key=lambda pair: pair[0])[:count]]


def trial(projects, find_plants, options, rules, peer):
    """`peer` gives the set of complaints that another tool has of a game, or is `None`."""
    with tempfile.TemporaryDirectory() as scratch:
        benches = [Workbench(Path(scratch) / str(number)) for number in range(len(projects))]
        for bench, project in zip(benches, projects, strict=True):
            bench.add(project)
            bench.settle(options.config.read_text("utf-8") if options.config else "")
        found = [plant for bench in benches for plant in find_plants(bench.root)]
        tally, before = Counter(), {}
        for plant in chosen(found, options.count, options.seed):
            if peer and plant.game not in before:
                before[plant.game] = peer(plant.game)
            saved = plant.file.read_bytes()
            plant.file.write_text(plant.spoil(read(plant.file)), "utf-8")
            code, _ = output_of(["sdscan", "check", "--select", rules], plant.game)
            tally[plant.kind, "planted"] += 1
            tally[plant.kind, "sdscan"] += code == 1
            tally[plant.kind, "peer"] += bool(peer and peer(plant.game) - before[plant.game])
            plant.file.write_bytes(saved)
            if code != 1:
                print(f"missed: {plant.file.relative_to(scratch)}: {plant.what}", flush=True)
    return tally


def print_tally(tally, peer_name):
    columns = ["planted", "sdscan", *(["peer"] if shutil.which(peer_name) else [])]
    print(f"\n| kind | {' | '.join(columns).replace('peer', peer_name)} |")
    print("|---" + "|--:" * len(columns) + "|")
    kinds = sorted({kind for kind, _ in tally})
    for name, summed in [*((kind, [kind]) for kind in kinds), ("all", kinds)]:
        sums = (sum(tally[kind, column] for kind in summed) for column in columns)
        print(f"| {name} | {' | '.join(map(str, sums))} |")


def add_options(parser, count):
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=count)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--config", type=Path, help="an sdscan.toml for every project")
