"""Each recipe of the cookbook does what its code says."""

import re

import pytest
from conftest import REPOSITORY

_, *RECIPES = (REPOSITORY / "docs/recipes.md").read_text("utf-8").split("\n## ")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda text: text.partition("\n")[0])
def test_a_recipe(project, recipe):
    blocks = re.findall(r"(?s)(?:`([\w./]+)`:\n\n)?```\w+\n(.*?)```", recipe)
    files = {path or "sdscan.toml": text for path, text in blocks}
    plugins = {path: files.pop(path) for path in list(files) if path.endswith(".py")}
    marked = {
        f"{path}:{number}"
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.endswith("# <-")
    }
    project.write({path: text.replace("  # <-", "") for path, text in files.items()} | plugins)
    found = project.write({"project.godot": "config_version=5\n"}).regressions()
    assert {each.split()[0] for each in found if " quality/" not in each} == marked != set()
    for plugin in plugins.values():
        assert plugin.count("\n") <= 20
        project.run("test", code=0)
