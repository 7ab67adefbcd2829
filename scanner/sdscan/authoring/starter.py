"""`sdscan init`: a commented configuration, with rules proposed from what the project holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sdscan.authoring.pages import toml_value
from sdscan.config.plan import Plan
from sdscan.config.workspace import Workspace
from sdscan.engine.cache import Cache
from sdscan.engine.scan import Scan
from sdscan.engine.store import Store
from sdscan.errors import ScanError
from sdscan.model.kinds import SCRIPTS, language_of

_THIRD_PARTY = r"(?:^|/)(?:addons|python-packages|vendor|third_party)/"
_TESTS = r"(?i)(?:^|[/_])tests?[/_.]"
_GLOSSARY = r"(?i)(?:glossary|term|vocabulary|words|术语|術語|词汇|词表)[^/]*\.md$"
_RETIRED = r"(?i)retired|deprecated|obsolete|banned|forbidden|退役|废弃|廢棄|弃用|禁用|旧词|旧称"


class Proposal(NamedTuple):
    rule: str
    settings: dict[str, Any]
    found: str = ""  # what in the project suggests it; without that it is written commented out


def proposals(workspace: Workspace) -> list[Proposal]:
    scripts = sorted(path for path in workspace.tree.files if language_of(path) in SCRIPTS)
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
    return "/" * ("/" not in path.rstrip("/")) + re.sub(r"[\[\]]", r"\\\g<0>", path)


def _randomness(workspace: Workspace, own: set[str]) -> Proposal:
    rule = "rng-single-point"
    findings = (
        Scan(plan := Plan(workspace, [rule]), Store(plan, Cache(workspace))).findings if own else []
    )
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
    recipe = workspace.recipes["comment-words"]
    for path in sorted(path for path in workspace.tree.files if re.search(_GLOSSARY, path)):
        with suppress(ScanError):
            text = workspace.tree.text(path)
            headings = re.findall(r"(?m)^[ \t]*(#+)\s*(.*?)[ #]*$", text)
            for _, heading in sorted(headings, key=lambda found: -len(found[0])):
                if re.search(_RETIRED, heading):
                    settings = {"glossary": path, "section": heading}
                    trial = recipe._replace(settings=settings, texts={path: text})
                    trial.verify(trial.prepare(trial.build(workspace.catalogue)))
                    yield Proposal(recipe.id, settings, f"{path} lists retired words")


def render(workspace: Workspace, proposed: list[Proposal]) -> str:
    folders = (re.search(_THIRD_PARTY, path) for path in workspace.tree.files)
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
        table = [
            f"[rules.{rule}]",
            *(f"{key} = {toml_value(value)}" for key, value in settings.items()),
        ]
        lines += ["", f"# {workspace.catalogue.rules[rule]().summary()}"]
        lines += (
            [f"# Proposed because {toml_value(found)[1:-1]}.", *table]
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
