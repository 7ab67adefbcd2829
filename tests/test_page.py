"""The HTML report in Chromium, as a team lead uses it. Without the `system` extra these skip."""

import os
import re
import shutil

import pytest
from conftest import Project

SAME, LONG = "quality/self-comparison", "quality/max-function-length"
CONFIG = f'''[rules."{LONG}"]
max = 5
reason = "Short `func`s read better."
'''


def slips(count):
    return "".join(f"def f{n}(a):\n    a == a\n" for n in range(count))


def function(lines):
    return "def long(a):\n" + "".join(f"    a.step{n}()\n" for n in range(lines - 1))


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=os.path.realpath(chromium))


@pytest.fixture
def game(project):
    """Its baseline grew from 70 to 153, and then moved."""
    project.write({"sdscan.toml": CONFIG, "src/Autoload/a.py": slips(60), "src/UI/a.py": slips(10)})
    project.accept()
    project.commit()
    project.write({"src/UI/面板/a.py": slips(80), "other.py": function(30)})
    project.write({"src/Tools/a.py": function(7), "src/Tools/brush/b.py": function(12)})
    project.accept()
    project.commit()
    project.git("mv", "baselines/sdscan.txt", "src/debt.txt")
    project.write({"sdscan.toml": 'baseline = "src/debt.txt"\n' + CONFIG}).commit()
    return project


@pytest.fixture
def report(browser):
    context, surprises = browser.new_context(has_touch=True), []

    def opened(project: Project, *arguments, address=""):
        project.run("report", *arguments, "--output", "report.html", code=0)
        page = context.new_page()
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda happening: surprises.append(happening))
        page.goto(address or (project.root / "report.html").as_uri())
        return page

    yield opened
    context.close()
    assert surprises == []


def texts(page, selector):
    return [" ".join(each.split()) for each in page.locator(selector).all_inner_texts()]


def places(page):
    return texts(page, "#findings li > div > b:first-child")


def test_how_debt_changed_for_keys_and_fingers(game, report):
    page = report(game)
    assert "up 83, from 70 to 153" in page.inner_text("#change")
    head = game.git("rev-parse", "--short", "HEAD").strip()
    assert re.match(rf"Made on \d{{4}}-\d\d-\d\d at commit {head}\.", page.inner_text("#made"))
    page.tap("#chart", position={"x": 60, "y": 80})
    assert page.inner_text("#point").endswith(": 70 accepted")
    page.press("#chart", "ArrowRight")
    assert page.inner_text("#point").endswith(": 153 accepted")


def test_the_folder_with_most_debt(game, report):
    page = report(game)
    assert texts(page, "#by-folder .bar")[:2] == ["src/ 152", "UI/ 90"]
    page.click("[aria-label='Inside src/Tools']")
    assert "brush/ 1" in texts(page, "#by-folder .bar")


def test_a_rule_and_a_folder_through_reload_back_and_a_sent_address(game, report):
    page = report(game)
    page.click(f"#by-rule .bar[title='{LONG}']")
    page.click(".bar[title='src/Tools']")
    sent = report(game, address=page.url)
    page.reload()
    for each in (page, sent):
        assert places(each) == ["src/Tools/brush/b.py:1", "src/Tools/a.py:1"]
        assert re.search("Why: Short func.*Fix: ", each.inner_text("#advice"), re.DOTALL)
        assert texts(each, "#by-rule .bar") == [f"{LONG} 2"]
    page.go_back()
    assert (page.inner_text("#count"), page.input_value("#rule")) == ("3 of 153", LONG)
    page.go_back()
    assert (page.inner_text("#count"), page.input_value("#rule")) == ("153 of 153", "")


def test_regressions_come_first(game, report):
    page = report(game.write({"src/Tools/a.py": function(9), "z.py": slips(1)}))
    assert places(page)[:2] == ["src/Tools/a.py:1", "z.py:2"]
    page.click("#totals button:has-text('2 regressions')")
    worse, _ = texts(page, "#findings li")
    assert "is 8 statements or rows, and the baseline allows 6" in worse


@pytest.mark.parametrize(
    ("arguments", "change", "accepted"),
    [
        (["src/UI"], "up 80, from 10 to 90", 90),
        (["--select", LONG], "up 3, from 0 to 3", 3),
        ([], "up 23, from 70 to 93", 93),
    ],
)
def test_title_chart_and_totals_agree(game, report, arguments, change, accepted):
    page = report(game.write({"src/Autoload/a.py": ""}), *arguments)
    assert all(each in page.title() for each in arguments[-1:])
    assert change in page.inner_text("#change")
    assert f"{accepted} accepted" in texts(page, "#totals button")
    assert ("still lists 60 findings" in page.inner_text("#notes")) == (not arguments)


def test_the_keyboard(game, report):
    page = report(game)
    page.keyboard.press("Tab")
    page.keyboard.type("brush\n")
    assert places(page) == ["src/Tools/brush/b.py:1"]
    assert page.evaluate("document.activeElement.id") == "results"
    page.press("#by-rule .bar", "Enter")
    assert page.evaluate("document.activeElement.id") == "results"


def test_text_stays_text_and_what_is_cut_says_so(game, report):
    markup = "</script><img src=x onerror=alert(1)> 中文"
    wide = "a = [" + "1, " * 30 + f"b == b]  # {markup}" + " and so on" * 20
    page = report(game.write({"new.py": wide + "\n"}))
    excerpt = page.inner_text("#findings pre")
    assert (excerpt[0], markup in excerpt, excerpt[-1]) == ("…", True, "…")
    assert page.inner_text("#findings code") == "b"
    assert "54 findings not shown" in page.inner_text("#more")
    page.click("#more")
    assert len(places(page)) == 154
    page.click("#by-function :text('141 more…')")
    assert len(texts(page, "#by-function .bar")) == 60
