"""A rule's page, for `explain` and the rule reference. It reads well as Markdown and as text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from textwrap import fill

from sdscan.authoring.examples import as_example, files_of
from sdscan.authoring.toml_text import toml_lines, toml_value
from sdscan.model.findings import ENGINE_RULES
from sdscan.model.kinds import SCRIPTS, language_of
from sdscan.options import Table, options_of, plain
from sdscan.rule import AnyRule, Example, Rule

_WIDTH = 96
_KINDS = {
    "gdscript": "GDScript", "python": "Python", "renpy": "Ren'Py", "resource": "Godot resources",
    "markdown": "Markdown", "json": "JSON", "other": "other source files", "plain": "plain text",
    "asset": "images and sounds", "archive": "Ren'Py archives",
}  # fmt: skip


def page(rule: AnyRule, level: str = "#", *, configured: bool = False) -> str:
    """With `configured`, the options are shown as the project has set them."""
    name = rule.id or f"[[{rule.table}]]"
    parts = [f"{level} {name}", rule.summary(), _wrap(rule.why()), _wrap(_applies(rule))]
    labelled = {"In this project": rule.reason, "To fix": rule.fix}
    parts += [_wrap(f"**{label}:** {text}") for label, text in labelled.items() if text]
    parts += _examples(rule)
    if options := list(_options(rule, configured)):
        parts += ["**Options:**", "\n".join(options)]
    return "\n\n".join(filter(None, parts)) + "\n"


def engine_page(name: str, level: str = "#") -> str:
    summary, fix = ENGINE_RULES[name]
    return f"{level} {name}\n\n{summary} This is always checked.\n\n{_wrap(f'**To fix:** {fix}')}\n"


def reference(rules: Iterable[AnyRule]) -> str:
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


def _applies(rule: AnyRule) -> str:
    if rule.table:
        return ""
    kinds = ", ".join(label for kind, label in _KINDS.items() if kind in rule.languages)
    state = "Off until it is configured or selected" if rule.opt_in else "On by default"
    return f"{state}. Checks {kinds or 'file names'}."


def _examples(rule: AnyRule) -> Iterator[str]:
    """Options, and files that several examples share, are shown when they change."""
    failing = [*rule.failing, *(() if rule.id else rule.demonstrations)]
    before = Example({})
    for title, examples in (("Reported, at each `# <-`", failing), ("Fine", rule.passing)):
        if examples:
            yield f"**{title}:**"
        for example in map(as_example, examples):
            if example.options != before.options:
                lines = "\n".join(toml_lines(example.options))
                yield f"With the options\n\n```toml\n{lines}\n```" if lines else "With no options:"
            shown = files_of(before, rule).items()
            files = {n: c for n, c in files_of(example, rule).items() if (n, c) not in shown}
            yield from (_file(example, name, content) for name, content in files.items())
            before = example


def _file(example: Example, name: str, content: str | bytes) -> str:
    title = f"`{name}` is reported" if name in example.reported else f"`{name}`"
    if isinstance(content, bytes) or not content:
        return f"{title} (it starts with `{content[:8]!r}`)" if content else title
    language = language_of(name) if language_of(name) in SCRIPTS else name.rpartition(".")[2]
    fenced = f"```{language}\n{content.rstrip()}\n```"
    return fenced if isinstance(example.files, str) else f"{title}:\n\n{fenced}"


def _options(table: Table, configured: bool) -> Iterator[str]:
    common = options_of(Rule)
    for name, option in options_of(type(table)).items():
        value = plain(table.settings[name])
        is_set = configured and value != plain(option.default)
        if is_set or option is not common.get(name):
            state = "required" if option.required and not is_set else f"`{toml_value(value)}`"
            yield _wrap(f"- `{name}` ({state}): {option.help}", "  ")
