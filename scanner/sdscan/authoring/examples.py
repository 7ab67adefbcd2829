"""Runs a rule's examples, each as a small project through the real engine."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from textwrap import dedent
from typing import Any

from sdscan.config.catalogue import Catalogue
from sdscan.config.location import FILE_NAME
from sdscan.config.selection import Recipe
from sdscan.config.settings import parse_config
from sdscan.engine.cache import Caches
from sdscan.engine.scan import plan_for, scan
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable
from sdscan.files.overlay import Memory
from sdscan.fixes.offers import Offers, side_by_side
from sdscan.languages.document import Document
from sdscan.languages.front_ends import open_source
from sdscan.model.findings import UNREADABLE, Finding, in_order
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.model.request import Request
from sdscan.options import options_of
from sdscan.rule import AnyRule, Example

MARK = re.compile(r"[ \t]*# <-[ \t]*$", re.MULTILINE)
_FILE_NAMES = {
    "gdscript": "example.gd",
    "python": "example.py",
    "renpy": "game/script.rpy",
    "resource": "example.tscn",
    "markdown": "example.md",
    "json": "example.json",
    "other": "example.sh",
    "plain": "example.txt",
}
_ABOUT_THE_PROJECT = ("allow", "enabled", "exclude", "paths")


def as_example(written: str | Example) -> Example:
    return written if isinstance(written, Example) else Example(written)


def files_of(example: Example, rule: AnyRule) -> dict[str, str | bytes]:
    """A bare string is one file, in the first of the rule's languages that can read it."""
    if not isinstance(example.files, str):
        return {n: _tidy(t) if isinstance(t, str) else t for n, t in example.files.items()}
    names = [name for language, name in _FILE_NAMES.items() if language in rule.languages]
    text = _tidy(example.files)
    readable = (name for name in names if _can_read(name, MARK.sub("", text)))
    return {next(readable, names[0] if names else "example.gd"): text}


def _tidy(text: str) -> str:
    """Text in triple quotes may be indented with the code around it."""
    return dedent(text).removeprefix("\n")


def _can_read(name: str, text: str) -> bool:
    try:
        source = open_source(name, text.encode())
        return source.language not in SCRIPTS or not source.unread
    except Unreadable:
        return False


def faults(workspace: Workspace, recipe: Recipe, rule: AnyRule) -> Iterator[str]:
    """What is wrong with the rule, by its own examples."""
    for kind, examples in (("passing", rule.passing), ("failing", rule.failing)):
        for number, written in enumerate([examples] if isinstance(examples, str) else examples, 1):
            for fault in judge(workspace, recipe, rule, as_example(written), kind == "failing"):
                yield f"{kind} example {number}: {fault}"


def judge(
    workspace: Workspace, recipe: Recipe, rule: AnyRule, example: Example, must_fail: bool
) -> Iterator[str]:
    expected = {_location(text) for text in example.reported}
    files = files_of(example, rule)
    for name, content in files.items():
        lines = content.split("\n") if isinstance(content, str) else []
        expected |= {(name, number) for number, line in enumerate(lines, 1) if MARK.search(line)}
    try:
        findings, offers = _scan(workspace, recipe, files, example.options)
        wrong_fixes = list(_wrong_fixes(example, files, offers, findings))
    except ScanError as error:
        yield str(error)
        return
    found = {(finding.file, finding.line): finding.message for finding in findings}
    yield from _wrong_messages(example, findings)
    yield from wrong_fixes
    if must_fail and not expected and found and rule.table:
        return  # a one-line example in the configuration needs no mark
    if must_fail and not expected:
        yield (
            "mark each line that must be reported with `# <-`"
            if found
            else "blind, nothing was reported"
        )
        return
    for name, line in sorted(expected - found.keys()):
        yield f"blind, nothing was reported at {name}:{line}"
    for name, line in sorted(found.keys() - expected):
        yield f"noisy, it reported {name}:{line}: {found[name, line]}"


def _wrong_messages(example: Example, findings: list[Finding]) -> Iterator[str]:
    wanted = [example.messages] if isinstance(example.messages, str) else example.messages
    if wanted and len(wanted) != len(findings):
        yield f"it expects {len(wanted)} messages, and got {len(findings)}"
    for text, finding in zip(wanted, findings, strict=False):
        if text not in finding.message:
            yield f"the message at {finding.file}:{finding.line} lacks {text!r}: {finding.message}"


def _wrong_fixes(
    example: Example, files: Mapping[str, str | bytes], offers: Offers, findings: list[Finding]
) -> Iterator[str]:
    fixed = example.fixed
    wanted = {next(iter(files)): fixed} if isinstance(fixed, str) else fixed or {}
    for name, text in wanted.items():
        if not isinstance(files.get(name), str):
            yield f"`fixed` names {name}, which is no text file of the example"
            continue
        chosen = side_by_side(offers.to(each for each in findings if each.file == name))
        document = Document(MARK.sub("", str(files[name])).encode(), language_of(name))
        got = document.apply(edit for offer in chosen for edit in offer.edits).decode()
        if got.strip() != _tidy(text).strip():
            yield f"the fixed {name} is {got!r}"


def _location(text: str) -> tuple[str, int]:
    path, _, line = text.rpartition(":")
    return (path, int(line)) if line.isdecimal() else (text, 1)


def _scan(
    workspace: Workspace, recipe: Recipe, files: dict[str, str | bytes], options: Mapping[str, Any]
) -> tuple[list[Finding], Offers]:
    contents = {}
    for name, content in files.items():
        if (path := posixpath.normpath(name)).startswith(("/", "../")):
            raise ScanError(f"the file name {name} leaves the example")
        contents[path] = MARK.sub("", content).encode() if isinstance(content, str) else content
    example = workspace._replace(
        files=Memory("the example", contents),
        config=parse_config({"timeout": workspace.config.settings.timeout}, FILE_NAME),
        request=Request(select=[recipe.id], no_cache=True),
        caches=Caches(),
    )
    settings = _settings(workspace.catalogue, recipe) | dict(options)
    recipes = {recipe.id: recipe._replace(settings=settings, named=True)}
    found = scan(example, plan_for(example, recipes)._replace(is_own_project=False))
    problems = [failure.message for failure in found.failures]
    problems += [f"{f.file}:{f.line}: {f.message}" for f in found.findings if f.rule == UNREADABLE]
    if problems:
        raise ScanError(problems[0])
    own = sorted((f for f in found.findings if f.rule == recipe.id), key=in_order)
    return own, Offers(example, found)


def _settings(catalogue: Catalogue, recipe: Recipe) -> dict[str, Any]:
    """What defines the rule, without what places it in the project."""
    kind = catalogue.rule_class(recipe.kind)
    declared = options_of(kind)
    return {"paths": []} | {
        name: value
        for name, value in recipe.settings.items()
        if name not in _ABOUT_THE_PROJECT
        and (kind.table or declared[name.replace("_", "-")].required)
    }
