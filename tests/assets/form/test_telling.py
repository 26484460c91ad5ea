"""The page's words stay true, and reach the person where they are."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import ECHO, block, build_site

FAR = '<input id="search" aria-label="Search"><div style="height: 300vh"></div>\n\n'
OUTPUT = block("autosubmit: true\nfields: [{name: q}]\noutput: is {{ q }}")
LOOKUP = {"index.md": block("autosubmit: true\nlookup: t.csv"), "t.csv": "n\n" + "a long row\n" * 900}


@pytest.mark.parametrize(
    "page",
    [FAR + OUTPUT, f'<input id="search">\n\n<details markdown><summary>s</summary>\n\n{OUTPUT}\n</details>'],
)
def test_a_call_out_of_sight_is_told_and_one_step_away(open_page, page):
    tab = open_page(page, markdown_extensions=["md_in_html"])
    tab.page.focus("#search")
    tab.call({"q": "x"})
    expect(tab.page.locator(".webmcp-notice")).to_contain_text("An agent used")
    expect(tab.page.locator("#search")).to_be_focused()
    assert tab.page.evaluate("scrollY") == 0
    tab.page.get_by_role("button", name="Show me").click()
    expect(tab.page.get_by_text("is x")).to_be_in_viewport()
    tab.call({"q": "y"})
    expect(tab.page.locator(".webmcp-notice")).to_have_count(0)


def test_a_link_out_of_sight_opens_in_one_step(open_page):
    tab = open_page(FAR + block("autosubmit: true\nlink: next.md"), {"next.md": "Next"})
    tab.call()
    tab.page.get_by_role("link", name="Open the link").click()
    expect(tab.page).to_have_url(tab.root + "next/")


def test_a_mended_field_leaves_the_list_of_those_to_check(open_page):
    form = block("handler: h.js\nfields: [{name: car, required: true}, {name: day, required: true}]")
    tab = open_page(form, {"h.js": ECHO})
    tab.press()
    expect(tab.status()).to_have_text("Check these fields: Car, Day")
    tab.page.fill("[name=day]", "x")
    expect(tab.status()).to_have_text("Check these fields: Car")
    tab.page.fill("[name=car]", "x")
    expect(tab.status()).to_be_empty()
    tab.press()
    expect(tab.result()).not_to_be_empty()
    tab.page.fill("[name=car]", "y")
    expect(tab.result()).to_be_empty()


def test_copied_goes_away_by_itself(open_page):
    tab = open_page(OUTPUT)
    tab.page.context.grant_permissions(["clipboard-write"])
    tab.page.clock.install()
    tab.page.fill("[name=q]", "x")
    expect(tab.result()).to_contain_text("is x")
    tab.page.get_by_role("button", name="Copy").click()
    expect(tab.status()).to_have_text("Copied.")
    tab.page.clock.run_for(5000)
    expect(tab.status()).not_to_contain_text("Copied.")


@pytest.mark.parametrize("is_submitted", [False, True])
def test_copied_does_not_move_its_button(open_page, is_submitted):
    tab = open_page(OUTPUT, theme="material")
    tab.page.context.grant_permissions(["clipboard-write"])
    if is_submitted:
        tab.call({"q": "x"})
    button = tab.result().locator("[data-webmcp-do=copy]")
    place = button.bounding_box()
    button.click()
    expect(tab.status()).to_contain_text("Copied.")
    assert button.bounding_box() == place


def test_a_handler_that_failed_to_load_is_tried_again(visit, tmp_path):
    script = "**/h.js*"
    tab = visit(build_site(tmp_path, {"index.md": block("autosubmit: true\nhandler: h.js"), "h.js": ECHO}))
    tab.page.route(script, lambda route: route.abort())
    assert tab.go().call().startswith("Error: Failed to fetch")
    expect(tab.status()).to_contain_text("Check your connection and try again")
    expect(tab.status()).not_to_contain_text("fetch")
    tab.page.unroute(script)
    assert tab.call() == "{}"


@pytest.mark.parametrize(
    ("reply", "told"),
    [({"status": 404, "json": {"error": "gone"}}, "Reload it."), ({"json": {}}, "could not be loaded")],
)
def test_rows_that_are_no_rows_are_tried_again(visit, tmp_path, reply, told):
    tab = visit(build_site(tmp_path, LOOKUP)).go()
    tab.expect_error("/rows/")
    tab.page.route("**/rows/*", lambda route: route.fulfill(**reply), times=1)
    assert told in tab.call()
    assert tab.call_json()["total"] == 900


def test_rows_that_hang_end_in_an_answer_and_a_fresh_try(visit, tmp_path):
    tab, held = visit(build_site(tmp_path, LOOKUP)).go(wait_until="networkidle"), []
    tab.page.clock.install()
    tab.page.route("**/rows/*", lambda route: route.continue_() if held else held.append(route))
    with tab.page.expect_request("**/rows/*"):
        call = tab.start()
    tab.page.clock.run_for(10_000)
    assert "could not be loaded" in tab.answer(call)
    assert tab.call_json()["total"] == 900


def test_a_form_without_its_runtime_says_so(visit, tmp_path):
    tab = visit(build_site(tmp_path, {"index.md": OUTPUT})).go()
    expect(tab.page.get_by_text("has not loaded")).to_have_count(0)
    tab.expect_error("/runtime.js")
    tab.page.route("**/runtime.js", lambda route: route.abort())
    expect(tab.go().page.get_by_text("has not loaded")).to_be_visible(timeout=15_000)


def test_a_handlers_url_changes_with_its_code(open_page):
    urls = set()
    for code in (ECHO, ECHO + "// New"):
        tab = open_page(block("autosubmit: true\nhandler: h.js"), {"h.js": code})
        tab.call()
        urls |= {url.removeprefix(tab.root) for url in tab.requests if "/h.js" in url}
    assert len(urls) == 2
