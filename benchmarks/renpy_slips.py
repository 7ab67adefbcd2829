"""Makes one-character slips in real scripts, and asks Ren'Py, sdscan and senpy about each.

    python benchmarks/renpy_slips.py PROJECT... [--count N] [--seed N] [--engine COMMAND]

The engine rejects a script if its parser does, or if a piece of its Python does not compile.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from planting import add_options, output_of, read, senpy_findings

TYPED = [*"\"\"''::  \t$#()[]{}=,.-\\aeinst1", *"：“”（，\u3000"]
ASK_THE_ENGINE = """
init 999 python hide:
    import glob, json, os
    script, verdicts = renpy.game.script, {}
    for path in glob.glob(os.environ["SCRIPTS"] + "/*.rpy"):
        script.all_pycode, script.all_pyexpr, script.record_pycode = [], [], True
        renpy.parser.parse_errors = []
        try:
            verdict = "accepted" if renpy.parser.parse(path) is not None else "rejected"
        except Exception:
            verdict = "rejected"
        pieces = [(each.source, each.mode) for each in script.all_pycode]
        for source, mode in pieces + [(each, "eval") for each in script.all_pyexpr]:
            try:
                renpy.python.py_compile(source, mode, ast_node=False, cache=False)
            except Exception:
                verdict = "bad Python" if verdict == "accepted" else verdict
        verdicts[os.path.basename(path)] = verdict
    with open(os.environ["VERDICTS"], "w") as file:
        json.dump(verdicts, file)
    os._exit(0)
"""


def write_game(folder, texts):
    (folder / "game").mkdir(parents=True)
    for number, text in enumerate(texts):
        (folder / "game" / f"{number}.rpy").write_text(text, "utf-8")
    return folder


def ask_engine(engine, project):
    with tempfile.TemporaryDirectory() as scratch:
        asker, answer = write_game(Path(scratch), [ASK_THE_ENGINE]), Path(scratch, "verdicts")
        settings = {"SCRIPTS": str(project / "game"), "VERDICTS": str(answer), "HOME": scratch}
        settings |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        subprocess.run([engine, asker, "compile"], env=os.environ | settings, capture_output=True)
        return json.loads(answer.read_text())


def failed_by_sdscan(project):
    command = "sdscan check --no-cache --select renpy/syntax --format json".split()
    return {
        Path(each["file"]).name for each in json.loads(output_of(command, project)[1])["findings"]
    }


def senpy_errors(project):
    errors = (each for each in senpy_findings(project) if each["severity"] == "error")
    return Counter((Path(each["file"]).name, each["code"]) for each in errors)


def slipped(text, chance):
    """In a line of code, and twice as likely outside its strings."""
    lines = text.split("\n")
    number = chance.choice([n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#")])
    line = lines[number]
    masked = re.sub(r'(?<=")[^"]{8,}(?=")', lambda found: "\0" * len(found[0]), line)
    at = chance.choices(range(len(line)), [1 if c == "\0" else 2 for c in masked])[0]
    new, dropped = chance.choice([("", 1), (chance.choice(TYPED), 0), (chance.choice(TYPED), 1)])
    lines[number] = line[:at] + new + line[at + dropped :]
    return "\n".join(lines), lines[number]


def scripts_of(projects):
    scripts = (path for project in projects for path in sorted(project.rglob("*.rpy")))
    texts = (read(path).replace("\r", "") for path in scripts if "tl" not in path.parts)
    # All scripts are put in one game, where this setting of one would hold for the others too.
    return [re.sub(r"define config.check_conflicting_properties.*", "", text) for text in texts]


def main(options, scratch):
    texts = scripts_of(options.projects)
    verdicts = ask_engine(options.engine, write_game(scratch / "real", texts))
    sound = [
        t
        for n, t in enumerate(texts)
        if verdicts[f"{n}.rpy"] == "accepted" and re.search(r"(?m)^\w", t)
    ]
    chance = random.Random(options.seed)
    picked = chance.choices(sound, [min(text.count("\n"), 400) for text in sound], k=options.count)
    slips = [slipped(text, chance) for text in picked]
    project = write_game(scratch / "slipped", [text for text, _ in slips])
    verdicts, failed = ask_engine(options.engine, project), {"sdscan": failed_by_sdscan(project)}
    if shutil.which("senpy"):
        more = senpy_errors(project) - senpy_errors(write_game(scratch / "unchanged", picked))
        failed["senpy"] = {name for name, _ in more}
    for number, (_, line) in enumerate(slips):
        name = f"{number}.rpy"
        if (verdicts[name] == "accepted") == (name in failed["sdscan"]):
            print(f"differs: {verdicts[name]}: {line[:150]!r}")
    print(f"\n{len(sound)} of {len(texts)} scripts load unchanged.\n")
    print_tally(verdicts, failed)


def print_tally(verdicts, failed):
    print(f"| Ren'Py | slips | {' | '.join(f'{tool} fails' for tool in failed)} |")
    print("|---|--:" + "|--:" * len(failed) + "|")
    for verdict in ("accepted", "rejected", "bad Python"):
        names = {name for name in verdicts if verdicts[name] == verdict}
        counts = [len(names), *(len(names & each) for each in failed.values())]
        print(f"| {verdict} | {' | '.join(map(str, counts))} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, 1000)
    parser.add_argument("--engine", default="renpy")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
