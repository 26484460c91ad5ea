import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site, manifest_of

TEXT = "a b&c#d\n+é%20/"
ENCODED = "a%20b%26c%23d%0A%2B%C3%A9%2520%2F"


def link(template, more="autosubmit: true"):
    return block(f"{more}\nfields: [{{name: q, type: textarea}}]\nlink: |\n  {template}")


def test_an_autosubmitted_call_shows_the_link_and_stays(open_page):
    tab = open_page(link("https://example.com/?q={{ q }}"))
    assert tab.call({"q": TEXT}) == f"https://example.com/?q={ENCODED}"
    expect(tab.result().get_by_role("link")).to_have_attribute("href", f"https://example.com/?q={ENCODED}")
    assert tab.page.url == tab.root


@pytest.mark.parametrize("target", ["../search.md", "/search.md", "../../search/"])
def test_a_local_target_works_under_a_sub_path(visit, tmp_path, target):
    docs = {"guide/form.md": link(target + "?q={{ q }}"), "search.md": "Search"}
    site = build_site(tmp_path, docs, site_url="https://example.com/docs/", strict=True)
    assert manifest_of(site)["tools"][0]["target"] == "search/?q="
    tab = visit(site).go("guide/form/")
    assert tab.call({"q": "a b"}) == tab.root + "search/?q=a%20b"
    tab.press()
    expect(tab.page).to_have_url(tab.root + "search/?q=a%20b")


def test_a_confirmed_call_is_answered_and_opens_the_link(open_page):
    tab = open_page(link("next.md#{{ q }}", "attributes: {target: _blank}"), {"next.md": "Next"})
    call = tab.start({"q": "top"})
    with tab.page.context.expect_page() as opened:
        tab.press()
    assert tab.answer(call) == tab.root + "next/#top"
    expect(opened.value).to_have_url(tab.root + "next/#top")


def test_a_value_cannot_leave_the_authors_path_or_host(open_page):
    tab = open_page(
        link("https://example.com/{{ 1 }}/docs/{{ q }}/x")
        + link("/{{ q }}/example.org").replace(": t\n", ": u\n")
    )
    assert tab.call({"q": ".."}) == "Error: A value would lead the link out of its path."
    assert tab.call({}, "u") == tab.root + "/example.org"
