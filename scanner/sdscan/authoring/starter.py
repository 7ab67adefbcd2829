"""`sdscan init`: a commented configuration, with rules proposed from what the project holds."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sdscan.authoring.toml_text import toml_lines, toml_value
from sdscan.engine.project_stage import open_project
from sdscan.engine.scan import plan_for, scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable
from sdscan.files.reading import read_text
from sdscan.languages.front_ends import open_source
from sdscan.model.findings import Finding
from sdscan.model.godot.api import ancestry
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.model.paths import folder_of, name_of
from sdscan.model.request import Request
from sdscan.patterns import as_pattern
from sdscan.printable import printable
from sdscan.semantic.project import Project
from sdscan.tuples import NamedTuple

_THIRD_PARTY = (
    r"(?i)(?:.*?/)??(?:addons/(?P<addon>[^/]+)"
    r"|python-packages|site-packages|vendor(?:ed)?|third[_-]?party|3rd[_-]?party)/"
)
_RANDOM_SERVICE = (
    r"(?i)(?:(?<![a-z])(?:rng|rand|dice)|random|随机|隨機|骰)[^/]*$|(?-i:[a-z]R(?:NG|ng))[^/]*$"
)
_NAMED = "is named like one"
_GENERATORS = ("RandomNumberGenerator", "random.Random", "renpy.random.Random")
_MOST_SCREENS = 0.2  # of the scripts in a folder that may still be a logic core
_TESTS = r"(?i)(?:^|[/_])tests?[/_.]"
_GLOSSARY = r"(?i)(?:glossary|term|vocabulary|words|术语|術語|词汇|词表)[^/]*\.md$"
_RETIRED = r"(?i)retired|deprecated|obsolete|banned|forbidden|退役|废弃|廢棄|弃用|禁用|旧词|旧称"


class Proposal(NamedTuple):
    rule: str
    settings: dict[str, Any]
    found: str = ""  # what in the project suggests it; without that it is written commented out


def starter(workspace: Workspace) -> tuple[str, list[Proposal], list[str]]:
    """The text of the configuration, the rules that it proposes, and the folders it excludes."""
    scripts = sorted(path for path in workspace.files.listing.paths if language_of(path) in SCRIPTS)
    vendored = _vendored(workspace, scripts)
    own = [path for path in scripts if not path.startswith(tuple(vendored))]
    proposed = [
        _randomness(workspace, set(own)),
        _core(workspace, own),
        Proposal("type-annotations", {}),
        Proposal("header", {"pattern": "Purpose: .+"}),
        next(_glossaries(workspace), None)
        or Proposal("comment-words", {"glossary": "docs/glossary.md", "section": "Retired words"}),
        Proposal("retired-symbols", {"symbols": ["old_function"], "strings": ["old_key"]}),
    ]
    return _render(workspace, proposed, vendored), proposed, vendored


def _vendored(workspace: Workspace, scripts: list[str]) -> list[str]:
    """Each add-on stands alone, since a team may have written some of them."""
    found = [re.match(_THIRD_PARTY, path) for path in scripts]
    if all(found):
        return []
    project = _letters(os.path.basename(workspace.files.root))
    return sorted(
        {
            each[0]
            for each in found
            if each and not (each["addon"] and _letters(each["addon"]) == project)
        }
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _anchored(path: str) -> str:
    escaped = as_pattern(path)
    return escaped if "/" in path.rstrip("/") else f"/{escaped}"


def _randomness(workspace: Workspace, own: set[str]) -> Proposal:
    rule = "rng-single-point"
    trial = workspace._replace(request=Request(select=[rule]))
    signs = {}
    if own:
        found_by_rule = scan(trial, plan := plan_for(trial)).findings
        draws = [f for f in found_by_rule if f.rule == rule and f.file in own]
        signs = _signs_of_a_service(draws, _autoloads(open_project(trial, plan)))
    likely = [path for path, shown in signs.items() if _NAMED in shown or len(shown) > 1]
    if not likely:
        return Proposal(rule, {"allow": ["core/rng_service.gd"]})
    path = max(likely, key=lambda path: len(signs[path]))
    found = f"{path} looks like the random service: it {' and '.join(signs[path])}"
    return Proposal(rule, {"allow": [_anchored(path)]}, found)


def _signs_of_a_service(draws: list[Finding], autoloads: dict[str, str]) -> dict[str, list[str]]:
    """The file that draws the most is usually the worst offender, so the count is no sign."""
    generators = {f.file for f in draws if f.subject.startswith(_GENERATORS)}
    signs = {}
    for path in sorted({f.file for f in draws if not re.search(_TESTS, f.file)}):
        holds = {
            _NAMED: any(re.search(_RANDOM_SERVICE, n) for n in (path, autoloads.get(path, ""))),
            "holds a generator": path in generators,
            "is an autoload": path in autoloads,
        }
        signs[path] = [sign for sign in holds if holds[sign]]
    return signs


def _autoloads(project: Project) -> dict[str, str]:
    """The name of each, by its path."""
    godot = project.godot
    return {
        path: name
        for settings in project.files_in("resource")
        if name_of(settings) == "project.godot"
        for name, link in godot.autoloads(folder_of(settings)).items()
        if (path := godot.locate(settings, link))
    }


def _core(workspace: Workspace, scripts: list[str]) -> Proposal:
    by_folder: dict[str, list[str]] = {}
    for path in scripts:
        if (found := re.match(r"(?i)(?:.*?/)??core/", path)) and not re.search(_TESTS, path):
            by_folder.setdefault(found[0], []).append(path)
    folders = [
        folder
        for folder, paths in sorted(by_folder.items())
        if sum(_draws_a_screen(workspace, path) for path in paths) < len(paths) * _MOST_SCREENS
    ]
    if not folders:
        return Proposal("core-purity", {"paths": ["core/"], "may-use": ["shared/"]})
    settings = {"paths": list(map(_anchored, folders)), "may-use": []}
    return Proposal("core-purity", settings, f"{folders[0]} looks like a logic core")


def _draws_a_screen(workspace: Workspace, path: str) -> bool:
    with suppress(Unreadable):
        source = open_source(path, workspace.files.read(path))
        base = re.search(rb"(?m)^(?:class_name \w+ )?extends (\w+)", source.code)
        is_control = base is not None and "Control" in ancestry(base[1].decode())
        return is_control or any(scope.kind == "screen" for scope in source.scopes)
    return False


def _glossaries(workspace: Workspace) -> Iterator[Proposal]:
    """Only a table of retired words will do: a glossary of current ones would ban them all."""
    recipe = workspace.recipes()["comment-words"]
    for path in sorted(
        path for path in workspace.files.listing.paths if re.search(_GLOSSARY, path)
    ):
        with suppress(ScanError):
            text = read_text(workspace.files, path)
            headings = re.findall(r"(?m)^[ \t]*(#+)\s*(.*?)[ #]*$", text)
            for _, heading in sorted(headings, key=lambda found: -len(found[0])):
                if re.search(_RETIRED, heading):
                    settings = {"glossary": path, "section": heading}
                    trial = recipe._replace(settings=settings, texts={path: text})
                    trial.verify(trial.prepare(trial.build(workspace.catalogue)))
                    yield Proposal(recipe.id, settings, f"{path} lists retired words")


def _render(workspace: Workspace, proposed: list[Proposal], vendored: list[str]) -> str:
    exclude = f"exclude = {toml_value(list(map(_anchored, vendored)) or ['addons/'])}"
    lines = [
        "# sdscan's configuration. `sdscan rules` lists the rules; `sdscan explain ID` shows one.",
        "# Paths are gitignore-style patterns, relative to this file.",
        "",
        "# All that git does not ignore is scanned. Leave out code that is not yours:",
        exclude if vendored else f"# {exclude}",
        "",
        "# The quality rules and the defect rules are on already. To change one:",
        '# [rules."quality/max-function-length"]',
        "# max = 60",
    ]
    for rule, settings, found in proposed:
        table = [f"[rules.{rule}]", *toml_lines(settings)]
        lines += ["", f"# {workspace.catalogue.rule_class(rule)().summary()}"]
        lines += (
            [f"# Proposed because {printable(found)}.", *table]
            if found
            else [f"# {line}" for line in table]
        )
    lines += [
        "",
        "# A rule of your own needs no code:",
        "# [[ban]]",
        '# id = "no-shell"',
        '# names = ["OS.execute", "os.system"]',
        '# reason = "The game must run in a sandbox."',
    ]
    return "\n".join(lines) + "\n"
