"""`sdscan new`: writes a working plugin and registers it."""

from __future__ import annotations

import os
import re

from sdscan.authoring.pages import toml_value
from sdscan.config.location import FILE_NAME, PYPROJECT
from sdscan.config.plugins import check_id
from sdscan.config.toml import parse_toml
from sdscan.config.workspace import Workspace
from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically

_FOLDER = "tools/rules"
_TEMPLATE = '''\
"""The rule `{id}`."""

from sdscan import Report, Rule


class {name}(Rule):
    """Nothing calls `old_function`.

    Say here why the project has this rule; `sdscan explain {id}` shows it.
    """

    id = "{id}"
    fix = "Call `new_function` instead."

    passing = ('var text = new_function("old_function()")',)
    failing = ("var text = old_function()  # <-",)

    def check(self, source):
        for call in source.calls("old_function"):
            yield Report(call.at, f"`{{call.name}}` must not be called", subject=call.name)
'''


def create_plugin(workspace: Workspace, rule_id: str) -> list[str]:
    """Returns the files that were written."""
    config, tree = workspace.config, workspace.tree
    if check_id(rule_id, "a rule") in workspace.recipes.keys() | workspace.catalogue.rules.keys():
        raise ScanError(f"there is already a rule `{rule_id}`")
    folder = next((path for path in config.plugins if not path.endswith(".py")), None)
    words = re.findall(r"[^\W_]+", rule_id) or ["rule"]
    path = f"{folder or _FOLDER}/{'_'.join(words).lower()}.py"
    if tree.has(path):
        raise ScanError(f"{path} already exists")
    name = "".join(word.capitalize() for word in words)
    name = (
        name
        if name.isidentifier() and name not in ("Rule", "Report", "None", "True", "False")
        else f"Rule{name}"
    )
    contents = {path: _TEMPLATE.format(id=rule_id, name=name)}
    if not folder:
        file = config.file or FILE_NAME
        contents[file] = _registered(tree.read(file).decode() if config.file else "", file)
    for file, text in contents.items():
        write_atomically(os.path.join(workspace.root, file), text.encode())
    return list(contents)


def _registered(text: str, file: str) -> str:
    """Edits the text in place, so that its comments and line ends stay as they are."""
    newline, entry = "\r\n" if "\r\n" in text else "\n", toml_value(_FOLDER)
    start = int(text.startswith("\ufeff"))
    if file == PYPROJECT:
        if not (heading := re.search(r"(?m)^[ \t]*\[tool\.sdscan\].*\n?", text)):
            return f"{text}{newline}[tool.sdscan]{newline}plugins = [{entry}]{newline}"
        start = heading.end()
    else:
        start = re.compile(r"(?:#.*\n)*").match(text, start).end()  # type: ignore[union-attr]
    table = re.split(r"(?m)^[ \t]*\[", text[start:])[0]
    if listed := re.search(r"(?m)^[ \t]*plugins\s*=\s*\[", table):
        edited = f"{text[: start + listed.end()]}{entry}, {text[start + listed.end() :]}"
    else:
        edited = f"{text[:start]}plugins = [{entry}]{newline}{text[start:]}"
    try:
        parse_toml(edited.removeprefix("\ufeff"), file)
    except ScanError as error:
        raise ScanError(f"add {entry} to `plugins` in {file}, and run this again") from error
    return edited
