"""`sdscan init`: a commented configuration, with rules proposed from what the project holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sdscan.authoring.toml_text import toml_lines, toml_value
from sdscan.engine.scan import plan_for, scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.protocol import read_text
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.model.request import Request
from sdscan.printable import printable

_THIRD_PARTY = r"(?:^|/)(?:addons|python-packages|vendor|third_party)/"
_TESTS = r"(?i)(?:^|[/_])tests?[/_.]"
_GLOSSARY = r"(?i)(?:glossary|term|vocabulary|words|术语|術語|词汇|词表)[^/]*\.md$"
_RETIRED = r"(?i)retired|deprecated|obsolete|banned|forbidden|退役|废弃|廢棄|弃用|禁用|旧词|旧称"


class Proposal(NamedTuple):
    rule: str
    settings: dict[str, Any]
    found: str = ""  # what in the project suggests it; without that it is written commented out


def starter(workspace: Workspace) -> tuple[str, list[Proposal]]:
    """The text of the configuration, and what it proposes."""
    proposed = _proposals(workspace)
    return _render(workspace, proposed), proposed


def _proposals(workspace: Workspace) -> list[Proposal]:
    scripts = sorted(path for path in workspace.files.listing.paths if language_of(path) in SCRIPTS)
    own = [path for path in scripts if not re.search(_THIRD_PARTY, path)] or scripts
    return [
        _randomness(workspace, set(own)),
        _core(own),
        Proposal("type-annotations", {}),
        Proposal("header", {"pattern": "Purpose: .+"}),
        next(_glossaries(workspace), None)
        or Proposal("comment-words", {"glossary": "docs/glossary.md", "section": "Retired words"}),
        Proposal("retired-symbols", {"symbols": ["old_function"], "strings": ["old_key"]}),
    ]


def _anchored(path: str) -> str:
    escaped = re.sub(r"[\[\]]", r"\\\g<0>", path)
    return escaped if "/" in path.rstrip("/") else f"/{escaped}"


def _randomness(workspace: Workspace, own: set[str]) -> Proposal:
    rule = "rng-single-point"
    trial = workspace._replace(request=Request(select=[rule]))
    findings = scan(trial, plan_for(trial)).findings if own else []
    draws = Counter(f.file for f in findings if f.rule == rule and f.file in own)
    if not draws:
        return Proposal(rule, {"allow": ["core/rng_service.gd"]})
    named = r"(?i)(?:rng|random|dice)[^/]*$"
    path = max(
        sorted(draws), key=lambda p: (not re.search(_TESTS, p), draws[p], bool(re.search(named, p)))
    )
    found = f"{path} draws the most ({draws[path]} of {draws.total()} uses in your own scripts)"
    return Proposal(rule, {"allow": [_anchored(path)]}, found)


def _core(scripts: list[str]) -> Proposal:
    matches = (
        re.match(r"(?i)(?:.*?/)??core/", path) for path in scripts if not re.search(_TESTS, path)
    )
    if not (folders := sorted({found[0] for found in matches if found})):
        return Proposal("core-purity", {"paths": ["core/"], "may-use": ["shared/"]})
    settings = {"paths": list(map(_anchored, folders)), "may-use": []}
    return Proposal("core-purity", settings, f"{folders[0]} looks like a logic core")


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


def _render(workspace: Workspace, proposed: list[Proposal]) -> str:
    folders = (re.search(_THIRD_PARTY, path) for path in workspace.files.listing.paths)
    foreign = sorted({found[0].lstrip("/") for found in folders if found}) or ["addons/"]
    lines = [
        "# sdscan's configuration. `sdscan rules` lists the rules; `sdscan explain ID` shows one.",
        "# Paths are gitignore-style patterns, relative to this file.",
        "",
        "# All that git does not ignore is scanned. Leave out code that is not yours:",
        f"# exclude = {toml_value(foreign)}",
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
