import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site, form_of

TABLE = "name,page\n" + "".join(f"<b>{number}</b>,next.md\n" for number in range(600))
LOOKUP = block("fields: [{name: name}]\nlookup: {data: t.csv, limit: 2, columns: [{name: name, link: page}]}")
OUTPUT = block("fields: [{name: q, default: '<a> &amp; [TOC]'}]\noutput: \"\\n {{ q }}\"", "u")
DOCS = {"index.md": LOOKUP + OUTPUT, "t.csv": TABLE, "next.md": "Next"}


def test_a_reader_without_scripts_has_the_answers(visit, tmp_path):
    tab = visit(build_site(tmp_path, DOCS, strict=True), java_script_enabled=False).go()
    assert tab.result("u").locator("pre").text_content() == "\n <a> &amp; [TOC]"
    expect(tab.result().locator("td")).to_have_text(["<b>0</b>", "<b>1</b>"])
    expect(tab.page.get_by_role("button", name="Copy")).to_have_count(0)
    tab.page.get_by_role("link", name="<b>0</b>").click()
    expect(tab.page).to_have_url(tab.root + "next/")


def test_the_page_does_not_jump_when_its_scripts_load(visit, tmp_path):
    tab, held = visit(build_site(tmp_path, DOCS)), []
    tab.page.route("**/runtime.js", lambda route: held.append(route))
    tab.go(wait_until="commit")
    expect(tab.result("u").locator(".webmcp-output")).to_have_css("display", "flex")
    tab.result("u").locator("pre").evaluate("(node) => node.classList.add('first')")
    before = tab.result("u").bounding_box()
    held[0].continue_()
    expect(tab.page.locator(".first")).to_have_count(0)
    assert tab.result("u").bounding_box() == before


def test_show_more_works_before_the_rows_have_loaded(visit, tmp_path):
    tab = visit(build_site(tmp_path, DOCS)).go()
    tab.page.get_by_role("button", name="Show more").click()
    expect(tab.result().locator("td")).to_have_count(4)


@pytest.mark.parametrize(
    "body",
    [
        "fields: [{name: q, required: true}]\noutput: is {{ q }}",
        "fields: [{name: n, type: number, default: 0}]\noutput: '{{ 1 / n }}'",
        "link: https://example.com/",
    ],
)
def test_a_form_may_have_no_first_answer(body):
    assert form_of(body).select_one(".webmcp-result").contents == []
