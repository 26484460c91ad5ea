"""A browser that is too old for the runtime, imitated by taking features away from Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site

OUTPUT = block("autosubmit: true\nshare: true\nfields: [{name: q}]\noutput: '{{ q }}'")
PLAIN = block(
    """action: thanks.md
method: get
fields: [{name: q, required: true}, {name: more, group: Extra, show_if: q}]""",
    "plain",
)
DOCS = {"index.md": OUTPUT + PLAIN, "thanks.md": "# Thanks"}
FEATURES = [
    "AbortSignal.any",
    "URL.canParse",
    "Element.prototype.checkVisibility",
    "HTMLElement.prototype.showPopover",
    "Array.prototype.toSorted",
    "RegExp.prototype.unicodeSets",
]


def make_old(tab, lack):
    if lack == "syntax":
        tab.page.route("**/runtime.js", lambda route: route.fulfill(body="@", content_type="text/javascript"))
    else:
        tab.page.add_init_script(f"delete {lack}")
    tab.page.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    return tab


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("old"), DOCS)


@pytest.mark.parametrize("lack", ["syntax", *FEATURES])
def test_a_form_says_so_and_a_plain_one_still_submits(visit, site, lack):
    tab = make_old(visit(site), lack).go()
    expect(tab.status()).to_have_text(
        "This browser is too old for this form. Update it, or use another browser."
    )
    expect(tab.status("plain")).to_contain_text("you can still submit it")
    expect(tab.page.get_by_text("Check your connection")).to_have_count(0)
    expect(tab.page.get_by_text("Copy link")).to_have_count(0)
    tab.form("plain").get_by_label("Q").fill("a")
    tab.form("plain").get_by_label("More").fill("b")
    tab.form("plain").get_by_role("button").click()
    expect(tab.page).to_have_url(f"{tab.root}thanks/?q=a&more=b")


def test_a_form_that_instant_navigation_brings_says_so_in_the_pages_language(visit, tmp_path):
    theme = {"name": "material", "font": False, "language": "fr", "features": ["navigation.instant"]}
    docs = {"index.md": OUTPUT, "next.md": "# Next\n\n" + OUTPUT}
    site = build_site(tmp_path, docs, theme=theme, site_url="https://example.com/")
    tab = make_old(visit(site), FEATURES[0]).as_deployed_at("https://example.com/").go()
    tab.navigate("Next")
    expect(tab.status()).to_contain_text("trop ancien")


def test_a_lost_connection_is_not_blamed_on_the_browser(visit, site):
    tab = visit(site).expect_error("/runtime.js")
    tab.page.route("**/runtime.js", lambda route: route.abort())
    expect(tab.go().page.get_by_text("Check your connection")).to_be_visible(timeout=15_000)
    expect(tab.page.get_by_text("too old")).to_have_count(0)


def test_without_scripts_a_plain_form_shows_a_group_that_a_condition_hides(visit, site):
    expect(visit(site, java_script_enabled=False).go().page.get_by_label("More")).to_be_visible()
