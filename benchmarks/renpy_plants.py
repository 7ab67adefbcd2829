"""Puts a writer's slips into Ren'Py games, and counts what sdscan and senpy notice.

    python benchmarks/renpy_plants.py PROJECT... [--count N] [--seed N]

The lines are found by searching the text, with none of sdscan's code. No project is changed.
"""

import argparse
import re
import shutil

from planting import Plant, add_options, print_tally, read, senpy_findings, trial

SAID = r'(?m)^ +(?!old|return|\w*(?:ground|bar|thumb|idle|hover)\b|add)[a-z]\w* "[^"\n]*?'
SHOWN = r"(?m)^ +(?:show|scene) (?!(?:screen|expression|layer|text|example)\b)"
# Each kind of slip: what is looked for, and what its group is replaced with.
SLIPS = {
    "name": [
        (
            r'(?m)^ +(?!(?:new|old|text|add|key|style|voice|font|id)\b)([a-z]{1,8}) "[^"\n]{30,}"$',
            "{}x",
        ),
        (r"(?m)^ +(?:if|elif) (?:not )?(?!not\b)([a-z]\w+)[ :.]", "{}x"),
        (SAID + r"(?<!\[)\[([a-z]\w+)\]", "{}x"),
        (r"(?m)^ +\$ ([a-z]\w+) [-+]= ", "{}x"),
    ],
    "tag": [
        (SAID + r"(?<!\{)\{(i|b|w|color|size|cps)[=}]", "{}x"),
        (SAID + r"(?<!\{)(\{[ib]\})[^\"\n{]*\{/[ib]\}", ""),
        (SAID + r'(?<!\{)\{/\w+(\})[^"\n}]*"', ""),
        (SAID + r'(?<!\[)\[\w+(\])[^"\n\]]*"', ""),
    ],
    "image": [(SHOWN + r"(\w+)", "{}x"), (SHOWN + r"\w+ (?!at|with|as|on|zo|be)(\w+)", "{}x")],
    "arguments": [
        (r"(?m)^ +call (?!screen|expression)(\w+)(?= from|$)", "{}(1, 2, 3, 4, 5, 6)"),
        (r"(?m)^ +(?:call|call screen|show screen|use) \w+\([^\n]*?\b([a-z]\w+)=[^=()]*\)$", "{}x"),
    ],
    "duplicate": [
        (r'(?m)^(image [\w ]+ = )"', '{0}"#123"\n{0}'),
        (r'(?m)^( +old "[^\n]+"\n)', '{0}    new "x"\n{0}'),
    ],
}


def replacing(found, template):
    start, end = found.span(1)
    return lambda text: text[:start] + template.format(found[1]) + text[end:]


def plants_in(game, path):
    text, is_translation = read(path), "tl" in path.parts
    for kind, slips in SLIPS.items():
        for pattern, template in slips:
            matches = list(re.finditer(pattern, text))
            for found in matches[:1] if is_translation else matches:
                what = f"{found[1].strip()!r} in {found[0].strip()[-70:]!r}"
                yield Plant(kind, game, path, what, replacing(found, template))


def find_plants(folder):
    for game in sorted(path.parent for path in folder.rglob("game") if path.is_dir()):
        for path in sorted((game / "game").rglob("*.rpy")):
            yield from plants_in(game, path)


def senpy(game):
    return {(each["file"], each["code"], each["message"]) for each in senpy_findings(game)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, 200)
    options = parser.parse_args()
    peer = senpy if shutil.which("senpy") else None
    print_tally(trial(options.projects, find_plants, options, "renpy/", peer), "senpy")
