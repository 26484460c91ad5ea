import re

import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site, command, manifest_of
from tests.support.visitor import as_registered

PLUGINS = ["search", {"webmcp": {"site_tools": True}}]
CODE = "\n".join(f"    step({number})  # <b>" for number in range(200))
DOCS = {
    "index.md": "# Home\n\nWelcome. Brakes are mentioned here, among other things.\n\n[Guide](guide.md)",
    "guide.md": """# Guide

Read [the home page](index.md) and run `a < b`.

## Brakes

Check the brake fluid for `List<T>` every year.

1. First
2. Second

| Part | Life |
|---|---|
| Pad | 2 years |

```sh
check --all
```
""",
    "ja.md": "# 整備\n\n## 空気圧\n\nタイヤの空気圧は毎月点検してください。\n\n"
    "## オイル\n\nエンジンのオイルを交換します。",
    "long.md": f"# Long\n\n```\n{CODE}\n```\n\n{'語' * 3000}\n\n## End\n\nThe last words.",
}


@pytest.fixture(scope="module", params=["material", "mkdocs", "readthedocs"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    return build_site(
        folder, DOCS, theme=request.param, plugins=PLUGINS, site_url="https://example.com/docs/"
    )


def test_read_page(visit, site):
    tab = visit(site).expect_error("/redirects.json").go()
    assert tab.call({"url": "guide/"}, "read_page") == (
        f"# Guide\n\nRead [the home page]({tab.root}) and run `a < b`.\n\n## Brakes\n\n"
        "Check the brake fluid for `List<T>` every year.\n\n1. First\n\n2. Second\n\n"
        "| Part | Life |\n| --- | --- |\n| Pad | 2 years |\n\n```sh\ncheck --all\n```"
    )
    assert tab.call({}, "read_page").startswith("# Home\n")
    for outside in (
        "http://localhost:1/docs/",
        "//localhost:1/docs/",
        "../",
        "../docs-private/",
        "data:text/html,x",
    ):
        assert tab.call({"url": outside}, "read_page") == f"Error: only pages under {tab.root} can be read"
    assert tab.call({"url": "/guide/"}, "read_page") == tab.call({"url": "/docs/guide/"}, "read_page")
    for missing in ("nowhere/", "webmcp.json"):
        assert tab.call({"url": missing}, "read_page") == f"Error: there is no page at {tab.root}{missing}"


def test_a_long_page_comes_in_parts_that_lose_nothing(visit, site):
    tab = visit(site).go()
    count = int(re.search(r"\[Part 1 of (\d+)\.", tab.call({"url": "long/"}, "read_page"))[1])
    parts = [tab.call({"url": "long/", "part": number + 1}, "read_page") for number in range(count)]
    assert all(len(part) <= 1500 for part in parts)
    assert (
        "\n".join(code for part in parts for code in re.findall(r"```\n(.*?)\n```", part, re.DOTALL)) == CODE
    )
    assert "".join(parts).count("語") == 3000
    assert tab.call({"url": "long/#end"}, "read_page") == "## End\n\nThe last words."
    assert tab.call({"url": "long/", "part": 99}, "read_page").startswith("Error: there is no part 99")


def test_they_register_once_across_instant_navigation(visit, sample_site):
    tab = visit(sample_site).as_deployed_at("https://example.com/manual/").go()
    for title in ("Find a car", "Contact us"):
        tab.navigate(title)
    names = sorted(tool["name"] for tool in tab.tools())
    assert names == ["contact-dealer", "list_pages", "read_page", "search_docs"]
    assert "Form\n\n[A form: on this page, it is the tool" in tab.call({"url": "cars/"}, "read_page")


def test_a_browser_without_webmcp_downloads_nothing_more(visit, sample_site, browser_without_webmcp):
    tab = visit(sample_site, browser_without_webmcp).go("nowhere/at/all/", wait_until="networkidle")
    expect(tab.page.locator("h1")).to_contain_text("404")
    loaded = sorted(url.rpartition("/")[2] for url in tab.requests if "/webmcp/" in url)
    assert loaded == ["page-menu.css", "page-menu.js", "site-tools.js"]


def test_without_a_search_index_the_build_says_so(open_page, caplog):
    tab = open_page("Text", plugins=PLUGINS[1:])
    assert "the site has no search index" in caplog.text
    assert [tool["name"] for tool in tab.tools()] == ["read_page"]


def test_a_form_of_the_same_name_is_a_duplicate_and_wins(open_page, tmp_path):
    tab = open_page(block("autosubmit: true\noutput: mine", "read_page"), plugins=PLUGINS)
    assert "a site tool has this name" in command("audit", tmp_path / "site").stdout
    assert as_registered(tab.tools()) == as_registered(manifest_of(tmp_path / "site")["tools"])
    assert tab.call({}, "read_page") == "mine"
