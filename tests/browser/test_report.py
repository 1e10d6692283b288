"""The report, as Chromium shows it."""

import csv
import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

ODD_NAMES = ["<b>", "a_b", '"; system("x")', "=1+1", "粒子法", '"1']
STUDIES = ["sph/wall-density:dx", "sph/static-drop:disc", "mpm/bar:volume", "mpm/scenes:balls"]


def pmv(folder, *words, status=0):
    done = subprocess.run([os.environ["PMV"], *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    assert "could not draw" not in done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """With one result turned into a failure, beside the run as it was."""
    folder = tmp_path_factory.mktemp("report")
    pmv(folder, "run", *STUDIES, "--set", "time=0.5", "--out", ".")
    document = json.loads((folder / "results.json").read_text())
    (folder / "before.json").write_text(json.dumps(document))
    document["results"][-1] |= {"verdict": "fail", "reason": "planted"}
    (folder / "results.json").write_text(json.dumps(document))
    pmv(folder, "report", ".", "--since", "before.json", status=1)
    return folder


@pytest.fixture(scope="session")
def odd_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    levels = [{"h": h, "value": h * h} for h in (0.4, 0.2, 0.1)]
    shared = {"quantity": "e", "levels": levels, "verdict": "pass", "round_off": 1e-12}
    results = [
        {"study": study, "variant": {"wall": wall, "shape": str(shape)}, **shared}
        for study in ODD_NAMES
        for wall in ODD_NAMES
        for shape in range(5 if study == "a_b" else 1)
    ]
    columns = [f"a-long-method-{n}" for n in range(20)]
    wide = {"name": "wide", "title": "Wide", "columns": columns, "rows": [list(range(20))]}
    document = {"format": 1, "results": results, "tables": [wide]}
    (folder / "results.json").write_text(json.dumps(document))
    (folder / "terminal.txt").write_text(pmv(folder, "report", ".", "--verbose"))
    return folder


def visit(browser, file, width=1280):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.troubles = []
    note = page.troubles.append
    page.on("console", lambda message: note(message.text))
    page.on("pageerror", lambda error: note(error))
    page.on("requestfailed", lambda request: note(request.url))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or note(r.url))
    page.goto(file if isinstance(file, str) else file.as_uri())
    return page


@pytest.mark.parametrize("width", [1280, 375])
def test_every_page_is_whole_and_fits(browser, report, odd_report, width):
    files = [*report.glob("*.html"), *odd_report.glob("*.html")]
    assert len(files) == 2 + len(STUDIES) + 2 + len(ODD_NAMES)
    for file in files:
        page = visit(browser, file, width)
        page.evaluate("""async () => {
            for (const part of document.querySelectorAll('details')) part.open = true;
            await Promise.all([...document.images].map(i => (i.loading = 'eager', i.decode())));
            await document.fonts.ready;
        }""")
        for link in map(urlparse, set(page.evaluate("[...document.links].map(a => a.href)"))):
            assert link.scheme == "file" and Path(unquote(link.path)).stat().st_size > 0
            if link.fragment and link.path == urlparse(page.url).path:
                assert page.locator(f"[id='{link.fragment}']").count() == 1
        assert page.evaluate("document.documentElement.scrollWidth") <= width, file
        assert page.troubles == [], file
        page.close()


def test_the_first_screen_answers(browser, report):
    page = visit(browser, report / "index.html")
    for words in ["Failed", "planted", "something got worse", "Best wall:", "Best tension:"]:
        assert page.get_by_text(words).first.bounding_box()["y"] < 780, words
    assert page.locator(".studies a").first.inner_text() == "mpm/scenes"


def test_every_formula_is_typeset(browser, report):
    page = visit(browser, next(report.glob("study-mpm-bar*")))
    assert page.locator(".formula .katex").count() == 1
    manual = pmv(report, "list", "studies", "--markdown")
    studies = manual.split("\n## ")[1:]
    assert studies and all("```math" in study for study in studies)
    for block in manual.split("```math\n")[1:]:
        page.evaluate("tex => katex.renderToString(tex)", block.split("\n")[0])


def test_results_are_filtered_and_failures_come_first(browser, report):
    results = json.loads((report / "results.json").read_text())["results"]
    page = visit(browser, report / "results.html")
    shown = page.locator("tr[data-verdict]:visible")
    assert shown.count() == len(results) and "planted" in shown.first.inner_text()
    page.select_option("[name=verdict]", "known-limit")
    page.select_option("[name=method]", "wall=symmetric")
    limits = [r for r in results if r["verdict"] == "known-limit"]
    assert shown.count() == sum(r["variant"].get("wall") == "symmetric" for r in limits) > 0
    page = visit(browser, (report / "results.html").as_uri() + "#fail")
    assert page.locator("tr[data-verdict]:visible").count() == 1


def output_of(*command, folder):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_shows_as_it_is(browser, odd_report, name):
    page = visit(browser, odd_report / "index.html")
    page.get_by_role("link", name=name, exact=True).click()
    assert page.locator("h1").inner_text() == name
    assert f"wall={name} shape=0" in page.locator("td").all_text_contents()
    assert f"wall={name}" in (odd_report / "terminal.txt").read_text()
    suites = ElementTree.parse(odd_report / "junit.xml").getroot()
    assert name in [suite.get("name") for suite in suites]
    with (odd_report / "results.csv").open() as table:
        assert name in [row["study"].removeprefix("'") for row in csv.DictReader(table)]
    figures = list((odd_report / "figures").glob("a-b-*.svg"))
    assert len(figures) == 2
    for figure in figures:
        assert name in [text.strip() for text in ElementTree.parse(figure).getroot().itertext()]
        words = output_of("pdftotext", "-raw", figure.with_suffix(".pdf"), "-", folder=odd_report)
        assert "".join(name.split()) in "".join(words.split())


def test_latex_compiles(report, odd_report, tmp_path):
    tables = [*report.glob("tables/*.tex"), *odd_report.glob("tables/*.tex")]
    body = "".join(table.read_text() + "\\clearpage\n" for table in tables)
    (tmp_path / "all.tex").write_text(
        "\\documentclass{article}\\begin{document}\n" + body + "\\end{document}\n"
    )
    assert "Overfull" not in output_of("pdflatex", "-halt-on-error", "all.tex", folder=tmp_path)
    words = "".join(output_of("pdftotext", "-raw", "all.pdf", "-", folder=tmp_path).split())
    for shown in ["wall=<b>", 'wall=";system("x")', "wall==1+1", "wall=[U+7C92][U+5B50][U+6CD5]"]:
        assert shown in words
    assert all(f"a-long-method-{n}" in words for n in range(20))
