import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site, manifest_of

TEXT = "a b&c#d\n+é%20/"
ENCODED = "a%20b%26c%23d%0A%2B%C3%A9%2520%2F"


def link(template, more="autosubmit: true"):
    return block(f"{more}\nfields: [{{name: q, type: textarea}}]\nlink: |\n  {template}")


@pytest.mark.parametrize(
    ("template", "url"),
    [
        (
            "mailto:a@example.com?subject=Hi there&body={{ q }}",
            f"mailto:a@example.com?subject=Hi%20there&body={ENCODED}",
        ),
        ("https://example.com/?a={{ q | urlencode ~ '!' }}", f"https://example.com/?a={ENCODED}!"),
        ("https://example.com/{{ q | urlencode }}", f"https://example.com/{ENCODED[:-3]}/"),
        ("https://example.com/?{{ {'q': q} | urlencode }}", f"https://example.com/?q={ENCODED}"),
        ("https://example.com/main/.{{ q }}", f"https://example.com/main/.{ENCODED}"),
        ("https://example.com/main/..{{ q }}", f"https://example.com/main/..{ENCODED}"),
        ("https://example.com/?{{ {'q': q} | urlencode if q }}", f"https://example.com/?q={ENCODED}"),
        ("https://example.com/{{ q and '?' ~ {'q': q} | urlencode }}", f"https://example.com/?q={ENCODED}"),
        (
            "{% set s = {'q': q} | urlencode %}https://example.com/?{{ s }}",
            f"https://example.com/?q={ENCODED}",
        ),
        (
            "{% set t = q %}\n  {{ config.extra.repo }}/new?t={{ t }}",
            f"https://example.com/r/new?t={ENCODED}",
        ),
    ],
)
def test_each_value_is_encoded_once(open_page, template, url):
    tab = open_page(link(template), extra={"repo": "https://example.com/r"})
    assert tab.call({"q": TEXT}) == url
    expect(tab.result().get_by_role("link")).to_have_attribute("href", url)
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


def test_a_url_too_long_for_servers_is_an_error(open_page):
    answer = open_page(link("https://example.com/?q={{ q }}")).call({"q": "é" * 2000})
    assert answer.startswith(
        "Error: The link would have 12023 characters, and servers refuse more than 8000."
    )
