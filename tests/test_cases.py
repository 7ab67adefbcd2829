"""Small projects whose right findings are marked (model-labelled), and each rule's own examples."""

import re

import pytest
from conftest import REPOSITORY

import sdscan
from sdscan.authoring.examples import faults, judge
from sdscan.config.catalogue import Plugins, built_in_kinds, load_catalogue
from sdscan.config.selection import Recipe

CASES = sorted((REPOSITORY / "tests" / "cases").iterdir())
MARK = re.compile(rb"(?m)[ \t]*# expect: ([\w/, -]+?)[ \t]*(?=\r?$)")
CATALOGUE = load_catalogue(Plugins(), built_in_kinds())
SAVED_AS = {
    "clean": lambda text: text,
    "bom-crlf": lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
    "lone-cr": lambda text: text.replace(b"\n", b"\r"),
    "no-last-newline": lambda text: text.rstrip(b"\n"),
    "trailing-spaces": lambda text: re.sub(rb"(?<!\\)\n", b"  \n", text),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(project, case, saved_as):
    expected = set()
    for path in filter(lambda path: path.is_file(), case.rglob("*")):
        name, content = path.relative_to(case).as_posix(), path.read_bytes()
        if name == "EXPECT":
            expected |= {" ".join(row.rsplit(":", 1)) for row in content.decode().splitlines()}
        elif path.suffix in (".png", ".jpg", ".jpeg", ".rpyc"):
            project.write({name: content})
        else:
            for mark in MARK.finditer(content):
                line = content.count(b"\n", 0, mark.start()) + 1
                expected |= {
                    f"{name}:{line} {rule.strip()}" for rule in mark[1].decode().split(",")
                }
            project.write({name: SAVED_AS[saved_as](MARK.sub(b"", content))})
    assert set(project.regressions("--select", (case / "SELECT").read_text().strip())) == expected


@pytest.mark.parametrize("name", CATALOGUE.kinds)
def test_examples(name, tmp_path):
    rule, recipe = CATALOGUE.rule_class(name)(), Recipe(name, name, {}, name, True, True)
    assert rule.demonstrations or (rule.passing and rule.failing)
    assert rule.fix and rule.why()
    workspace = sdscan.Scanner(tmp_path).run(lambda workspace: workspace)
    assert list(faults(workspace, recipe, rule)) == []
    for example in rule.demonstrations:
        assert list(judge(workspace, recipe, rule, example, must_fail=True)) == []
