"""A rule's page, for `explain` and the rule reference. It reads well as Markdown and as text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from textwrap import fill
from typing import Any

from sdscan.authoring.examples import as_example, files_of
from sdscan.findings import ENGINE_RULES
from sdscan.languages import language_of
from sdscan.options import Table, options_of, plain
from sdscan.rule import Example, Rule

_WIDTH = 96
_KINDS = {
    "gdscript": "GDScript", "python": "Python", "renpy": "Ren'Py", "resource": "Godot resources",
    "markdown": "Markdown", "json": "JSON", "other": "other source files", "plain": "plain text",
    "asset": "images and sounds",
}  # fmt: skip


def toml_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return (
            "{ " + ", ".join(f"{key} = {toml_value(each)}" for key, each in value.items()) + " }"
            if value
            else "{}"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)


def page(rule: Rule, level: str = "#", *, configured: bool = False) -> str:
    """With `configured`, the options are shown as the project has set them."""
    name = rule.id or f"[[{rule.table}]]"
    parts = [f"{level} {name}", rule.summary(), _wrap(rule.why()), _wrap(_applies(rule))]
    parts += [_wrap(f"**In this project:** {rule.reason}")] * bool(rule.reason)
    parts += [_wrap(f"**To fix:** {rule.fix}")] * bool(rule.fix)
    failing = [*rule.failing, *(() if rule.id else rule.demonstrations)]
    for title, examples in (("Reported, at each `# <-`", failing), ("Fine", rule.passing)):
        if examples:
            parts += [f"**{title}:**", *(_example(as_example(each), rule) for each in examples)]
    if options := list(_options(rule, configured)):
        parts += ["**Options:**", "\n".join(options)]
    return "\n\n".join(filter(None, parts)) + "\n"


def engine_page(name: str, level: str = "#") -> str:
    summary, fix = ENGINE_RULES[name]
    return f"{level} {name}\n\n{summary} This is always checked.\n\n{_wrap(f'**To fix:** {fix}')}\n"


def reference(rules: Iterable[Rule]) -> str:
    ordered = sorted(rules, key=lambda rule: ("/" in rule.id, not rule.id, rule.id or rule.table))
    rows = [
        (rule.id or f"[[{rule.table}]]", not (rule.opt_in or rule.table), rule.summary())
        for rule in ordered
    ]
    rows += [(name, True, summary) for name, (summary, _) in ENGINE_RULES.items()]
    index = [
        f"| [`{name}`](#{re.sub('[^a-z-]', '', name)}) | {'on' if on else 'off'} | {summary} |"
        for name, on, summary in rows
    ]
    introduction = (
        "# Rules\n\n`sdscan rules --markdown` writes this page from the rules themselves.\n"
        "Every rule also takes the [common options](configuration.md#rule-tables).\n"
    )
    table = "\n".join(["| rule | default | wants |", "|---|---|---|", *index, ""])
    pages = [
        *(page(rule, "##") for rule in ordered),
        *(engine_page(name, "##") for name in ENGINE_RULES),
    ]
    return "\n".join([introduction, table, *pages])


def _wrap(text: str, indent: str = "") -> str:
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    return "\n\n".join(
        fill(p, _WIDTH, subsequent_indent=indent, break_on_hyphens=False) for p in paragraphs
    )


def _applies(rule: Rule) -> str:
    if rule.table:
        return ""
    kinds = ", ".join(label for kind, label in _KINDS.items() if kind in rule.languages)
    state = "Off until it is configured or selected" if rule.opt_in else "On by default"
    return f"{state}. Checks {kinds or 'file names'}."


def _example(example: Example, rule: Rule) -> str:
    files, blocks = files_of(example, rule), []
    if example.options:
        settings = "\n".join(
            f"{key} = {toml_value(value)}" for key, value in example.options.items()
        )
        blocks.append(f"With the options\n\n```toml\n{settings}\n```")
    is_project = len(files) > 1 or example.reported or "paths" in example.options
    for name, content in files.items():
        title = f"`{name}`" + " is reported" * (name in example.reported)
        if isinstance(content, bytes) or not content:
            blocks.append(title + f" (it starts with `{content[:8]!r}`)" * bool(content))
        else:
            fenced = f"```{language_of(name)}\n{content.rstrip()}\n```"
            blocks.append(f"{title}:\n\n{fenced}" if is_project else fenced)
    return "\n\n".join(blocks)


def _options(table: Table, configured: bool) -> Iterator[str]:
    common = options_of(Rule)
    for name, option in options_of(type(table)).items():
        value = plain(table.settings[name])
        is_set = configured and value != plain(option.default)
        if is_set or option is not common.get(name):
            state = "required" if option.required and not is_set else f"`{toml_value(value)}`"
            yield _wrap(f"- `{name}` ({state}): {option.help}", "  ")
