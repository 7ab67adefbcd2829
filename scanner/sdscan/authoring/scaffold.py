"""`sdscan new`: writes a working plugin and registers it."""

from __future__ import annotations

import os
import re
from typing import Any

import tomlkit

from sdscan.config.catalogue import check_id
from sdscan.config.location import FILE_NAME, PYPROJECT
from sdscan.engine.workspace import Workspace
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
    config, files = workspace.config, workspace.files
    if check_id(rule_id, "a rule") in workspace.recipes().keys() | workspace.catalogue.kinds.keys():
        raise ScanError(f"there is already a rule `{rule_id}`")
    folder = next((path for path in config.plugins if not path.endswith(".py")), None)
    words = re.findall(r"[^\W_]+", rule_id) or ["rule"]
    path = f"{folder or _FOLDER}/{'_'.join(words).lower()}.py"
    if files.has(path):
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
        contents[file] = _registered(files.read(file).decode() if config.file else "", file)
    for file, text in contents.items():
        write_atomically(os.path.join(files.root, file), text.encode())
    return list(contents)


def _registered(text: str, file: str) -> str:
    """Its comments, byte order mark and line ends stay as they are."""
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    document = tomlkit.parse(text.removeprefix(mark).replace("\r\n", "\n"))
    table: Any = document
    if file == PYPROJECT:
        table = document["tool"]["sdscan"]
    if isinstance(listed := table.get("plugins"), list):
        listed.append(_FOLDER)
    else:
        table["plugins"] = [listed, _FOLDER] if listed else [_FOLDER]
    return mark + tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
