"""The VS Code extension finds and starts the server. A stand-in plays the editor."""

import json
import os
import shutil

import pytest
from conftest import REPOSITORY, SCRIPTS, SDSCAN

from sdscan.version import VERSION

EXTENSION = REPOSITORY / "editors" / "vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text("utf-8"))
NODE = shutil.which("node")
IN_A_VENV = ".venv/Scripts/sdscan.exe" if os.name == "nt" else ".venv/bin/sdscan"


def activate(folder, *settings, path=SCRIPTS):
    if not NODE:
        pytest.skip("needs Node.js")
    host = REPOSITORY / "tests" / "vscode_host.js"
    done = folder.execute(NODE, host, EXTENSION, folder.root, *settings, env={"PATH": path})
    assert done.returncode == 0, done.stderr
    did = json.loads(done.stdout)
    assert did["commands"] == [each["command"] for each in MANIFEST["contributes"]["commands"]]
    return did["events"]


def test_it_starts_the_sdscan_on_the_path_and_stops_it(folder):
    started, stopped = activate(folder, "")
    command, arguments = started["started"]["command"], started["started"]["args"]
    assert os.path.samefile(command, SDSCAN)
    assert "Language Server Protocol" in folder.run(*arguments, "--help", code=0).stdout
    assert started["options"]["initializationOptions"] == {"showAccepted": False}
    assert stopped == {"stopped": command}


def test_the_folders_own_environment_comes_first(folder):
    started, _ = activate(folder.write({IN_A_VENV: ""}), "")
    assert started["started"]["command"] == str(folder.root / IN_A_VENV)


def test_a_changed_setting_restarts_it_and_a_wrong_one_starts_no_other(folder):
    _, _, started, stopped, missing = activate(folder.write({"工具/a": ""}), "", "工具/a", "gone")
    assert started["started"]["command"] == stopped["stopped"] == str(folder.root / "工具/a")
    assert "names gone, which does not exist" in missing["error"]


def test_it_says_so_if_there_is_no_sdscan(folder):
    [missing] = activate(folder, "", path=str(folder.root))
    assert "Install it with pip" in missing["error"]


def test_it_has_the_version_of_the_package():
    assert MANIFEST["version"] == VERSION
    assert f"sdscan-{VERSION}.vsix" in (REPOSITORY / "docs" / "editors.md").read_text("utf-8")
