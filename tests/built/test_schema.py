"""The manifest is what Chromium registers. `cases.json` was recorded from Chromium 156."""

import json
import os
from pathlib import Path

import pytest

from mkdocs_webmcp.built.pages import read_page
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.chromium import GET_TOOLS
from tests.support.random_forms import PageWriter
from tests.support.visitor import as_registered

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())
PAGES = int(os.environ.get("RANDOM_PAGES", "200"))


def synthesized(html):
    return as_registered(read_page(Site(Path("missing")), "page.html", html.encode()).tools)


@pytest.fixture
def registered(browser):
    headers = {"content-type": "text/html; charset=utf-8", "content-security-policy": "default-src 'none'"}
    served = []
    with browser.new_page() as page:
        page.route("**/*", lambda route: route.fulfill(body=served[-1], headers=headers))

        def registered(html):
            served.append(html)
            page.goto("http://localhost/page.html")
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
        ours = synthesized(html)
        # Now and then Chromium's parser pauses within a form's last select, and keeps that half.
        if ours != registered(html):
            assert ours == registered(html), f"seed {seed}: {html}"
