"""What the person must be able to see: outcomes, the focus, a choice, the last answer and rows."""

import pytest
from playwright.sync_api import expect

from tests.assets.views.test_layout import IS_UNCOVERED, PHONE, SPLIT
from tests.support.sites import ROOT, block, build_site

SPACE = "\nText\n" * 40
ROWS = "".join(
    f'| <span id="r{n}">tool{n}x</span> | {"even" if n % 2 == 0 else "odd"} |\n' for n in range(400)
)
TEXTS = "".join(f"  - {{name: f{number}}}\n" for number in range(14))
USERS = """autosubmit: true
fields:
  - {name: host, default: kiln, required: true}
  - {name: os, type: buttons, options: [linux, macos], default: linux}
  - {name: users, type: list, fields: [{name: login, required: true}, {name: role}]}
output: [{file: a.txt, template: "host={{ host }} {{ users | tojson }}"}]"""
DOCS = {
    "index.md": (ROOT / "docs/gallery/feedback.md").read_text("utf-8").partition("form-services.md).")[2],
    "long.md": block(f"effect: communication\naction: /sent\nfetch: true\nfields:\n{TEXTS}") + SPACE,
    "split.md": SPLIT + SPACE,
    "users.md": block(USERS),
    "links.md": "[Row](table.md#r301) [Section](table.md#tools) [Page](table.md)",
    "table.md": "# Table\n\n[Jump](#r301) [Contents](#tools)\n\n## Tools\n\n"
    + block("autosubmit: true\nfields: [{name: kind}]\nlookup: {table: next}")
    + f"\n| name | kind |\n|---|---|\n{ROWS}",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
    return build_site(tmp_path_factory.mktemp("sight"), DOCS, theme=theme, site_url="https://example.com/")


@pytest.fixture
def tab(visit, site):
    tab = visit(site, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    return tab.as_deployed_at("https://example.com/")


def test_the_gallerys_feedback_takes_one_click_on_a_home_page(tab):
    tab.page.route("**/api/feedback", lambda route: route.fulfill(json={}))
    with tab.go(wait_until="networkidle").page.expect_request("**/api/feedback") as sent:
        tab.page.get_by_label("Yes").click()
    assert sent.value.post_data_json == {"url": "/", "helpful": "yes"}
    expect(tab.status("send-page-feedback")).to_have_text("Thank you!")


def test_a_success_is_seen_from_the_button_and_from_a_field(tab):
    page = tab.go("long/", wait_until="networkidle").page
    page.route("**/sent", lambda route: route.fulfill(json={}))
    button = tab.form().locator("[type=submit]")
    button.evaluate("(button) => scrollBy(0, button.getBoundingClientRect().bottom - innerHeight)")
    button.click()
    expect(tab.status()).to_have_text("Sent.")
    expect(tab.status()).to_be_in_viewport(ratio=1)
    page.get_by_label("F0").fill("more")
    page.keyboard.press("Enter")
    expect(tab.notice()).to_contain_text("Sent.")


@pytest.mark.parametrize("path_in_site", ["long/", "split/"])
def test_a_field_under_the_header_comes_clear_with_its_label(tab, path_in_site):
    page = tab.go(path_in_site, wait_until="networkidle").page
    page.add_style_tag(content=".md-header { height: 170px }")
    field = page.get_by_label("F5", exact=True)
    field.evaluate("(field) => scrollBy(0, field.getBoundingClientRect().top - 120)")
    field.focus()
    page.wait_for_function(IS_UNCOVERED, arg=page.get_by_text("F5", exact=True).element_handle())


def test_the_pinned_answer_opens_and_gives_way_to_a_field(tab):
    page = tab.go("split/").page
    pane = page.locator(".webmcp-pane")
    page.get_by_role("button", name="Show more of the answer").click()
    expect(pane).to_be_in_viewport(ratio=0.99)
    assert pane.bounding_box()["height"] > PHONE["height"] * 0.8
    assert page.get_by_role("button", name="Back to the fields").evaluate(IS_UNCOVERED)
    page.get_by_label("F9", exact=True).focus()
    page.wait_for_function(IS_UNCOVERED, arg=page.locator(":focus").element_handle())
    page.get_by_role("tab", name="Run v1").click()
    expect(page.locator(".webmcp-expand")).to_be_hidden()


def test_the_last_answer_stays_but_cannot_be_taken(tab):
    page = tab.go("users/", wait_until="networkidle").page
    last = page.locator(".webmcp-outdated")
    page.get_by_role("button", name="Add a row").click()
    expect(tab.result()).to_contain_text("Still to fill in")
    page.get_by_label("Host").fill("")
    expect(tab.result()).to_contain_text("Host")
    expect(last).to_contain_text("Out of date")
    expect(last.get_by_text("host=kiln")).to_be_visible()
    expect(tab.form().locator("[data-webmcp-do=copy], [data-webmcp-do=download]")).to_have_count(0)
    assert "host=" not in tab.form().aria_snapshot()
    page.locator("h1").click()
    for keys in ("Control+a", "Control+c"):
        page.keyboard.press(keys)
    copied = page.evaluate("navigator.clipboard.readText()")
    assert ("Still to fill in" in copied, "host=" in copied) == (True, False)
    page.get_by_label("Host").fill("new")
    page.get_by_label("Login").fill("ann")
    expect(tab.result()).to_contain_text("ann")
    expect(last).to_have_count(0)


def test_a_choice_has_a_tick_and_copied_stays_within_its_button(tab):
    page = tab.go("users/", wait_until="networkidle").page
    marks = "(all) => all.map((one) => getComputedStyle(one, '::before').borderBottomWidth)"
    assert page.locator(".webmcp-buttons .webmcp-choice").evaluate_all(marks) == ["2px", "0px"]
    copy = tab.result().locator("[data-webmcp-do=copy]")
    height = copy.bounding_box()["height"]
    copy.click()
    expect(copy).to_have_attribute("data-webmcp-said", "Copied.")
    said_width = copy.evaluate("(button) => parseFloat(getComputedStyle(button, '::after').width)")
    assert said_width <= copy.bounding_box()["width"]
    assert copy.bounding_box()["height"] == pytest.approx(height, abs=1)


def test_a_filter_gives_way_to_a_link_to_a_row(tab):
    page = tab.go("table/").page
    rows, kind = page.locator("tbody tr"), page.get_by_label("Kind", exact=True)

    def filter_rows():
        kind.fill("even")
        expect(page.locator(".webmcp-filtered")).to_contain_text("Showing 200 of 400")

    filter_rows()
    page.get_by_role("button", name="Show all rows").click()
    expect(rows).to_have_count(400)
    expect(page.locator(".webmcp-filtered")).to_have_count(0)
    filter_rows()
    page.get_by_role("link", name="Contents").click()
    expect(kind).to_have_value("even")
    page.get_by_role("link", name="Jump").click()
    expect(page.locator("#r301")).to_be_in_viewport()
    for link, count in [("Row", 400), ("Section", 400), ("Page", 200)]:
        filter_rows()
        tab.go("links/", wait_until="networkidle").page.get_by_role("link", name=link, exact=True).click()
        page.wait_for_selector("form[data-webmcp-name] .webmcp-status", state="attached")
        expect(page.locator("th button")).to_have_count(2)
        expect(rows).to_have_count(count)
    tab.go("table/?h=tool301x", wait_until="networkidle")
    expect(rows).to_have_count(400)
    filter_rows()
    page.reload()
    expect(rows).to_have_count(200)
