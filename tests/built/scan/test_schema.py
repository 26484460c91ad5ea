"""The manifest is what Chromium registers. `cases.json` was recorded from Chromium 156."""

import json
import os
from pathlib import Path

import pytest

from mkdocs_webmcp.browser.chromium import GET_TOOLS
from mkdocs_webmcp.built.scan.pages import read_page
from mkdocs_webmcp.built.site import Site
from tests.support.random_forms import PageWriter
from tests.support.sites import write
from tests.support.visitor import as_registered

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())
PAGES = int(os.environ.get("RANDOM_PAGES", "200"))
FORM_START = "<!doctype html><form toolname=t tooldescription=d><select name=s>"


def synthesized(html):
    return as_registered(read_page(Site(Path("missing")), "page.html", html.encode()).tools)


@pytest.fixture
def registered(browser):
    headers = {"content-type": "text/html; charset=utf-8", "content-security-policy": "default-src 'none'"}
    with browser.new_page() as page:
        page.route("**/*", lambda route: route.fulfill(body="", headers=headers))

        def registered(html):
            page.goto("http://localhost/page.html")
            # Chromium derives a schema when the parser pauses after a control, and not again for the
            # options or label text that follow. A page from the network pauses by the clock; this never.
            page.evaluate("(html) => { document.write(html); document.close(); }", html)
            return as_registered(json.loads(page.evaluate(GET_TOOLS)))

        yield registered


@pytest.mark.parametrize(
    "case", [case for case in CASES if not case["id"].startswith("misnested/")], ids=lambda case: case["id"]
)
def test_recorded_case(case):
    assert synthesized(case["html"]) == as_registered(case["tools"])


@pytest.mark.parametrize("half", [0, 1])
def test_random_pages_against_chromium(registered, half):
    for seed in range(half, PAGES, 2):
        html = PageWriter(seed).page()
        assert synthesized(html) == registered(html), f"seed {seed}: {html}"


def test_a_form_that_ends_in_a_long_select(registered):
    html = FORM_START + "<option>a" * 3000
    assert synthesized(html) == registered(html)


@pytest.mark.parametrize(("end", "is_whole"), [("", False), ("<button></button>", True)])
def test_chromium_misses_options_after_a_pause_unless_a_control_follows(visit, tmp_path, end, is_whole):
    """The manual's advice. The parser waits for the script, which waits for the form's registration."""
    html = f'{FORM_START}<option>a</option><script src="pause.js"></script><option>b</select>{end}'
    tab, held = visit(write(tmp_path, {"index.html": html})), []
    tab.page.route("**/pause.js", lambda route: held.append(route))
    with tab.page.expect_request("**/pause.js"):
        tab.go(wait_until="commit")
    tab.page.wait_for_selector("option", state="attached")
    assert len(tab.tools()) == 1
    held[0].fulfill(body="", content_type="text/javascript")
    tab.page.wait_for_load_state()
    # On a busy machine the parser also pauses by the clock, so Chromium may miss "a" too.
    options = tab.tools()[0]["inputSchema"]["properties"]["s"]["enum"]
    assert options in ([["a", "b"]] if is_whole else [["a"], []])
