"""A page loads only the features that its forms need, and instant navigation brings the others."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site

SITE_URL = "https://example.com/docs/"
DOCS = {
    "index.md": "# Home\n\n" + block("autosubmit: true\nfields: [{name: q}]\noutput: 'home {{ q }}'"),
    "rows.md": "# Rows\n\n" + block("autosubmit: true\nfields: [{name: a}, {name: b}]\nlookup: t.csv"),
    "t.csv": "a,b\nant,x\nbee,y",
}
# A tab's `start` would wait until the runtime has taken up the call.
START_CALL = """async (input) => {
  const heard = new Promise((resolve) => document.modelContext.addEventListener("toolactivated", resolve));
  window.lastAnswer = execute(await findTool("t"), input).catch(String);
  await inTime(heard, "the browser did not announce the call");
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
    return build_site(tmp_path_factory.mktemp("features"), DOCS, theme=theme, site_url=SITE_URL)


@pytest.fixture
def tab(visit, site):
    return visit(site).as_deployed_at(SITE_URL).go()


def test_a_later_page_brings_its_feature_to_the_same_runtime(tab):
    assert tab.call({"q": "1"}) == "home 1"
    tab.navigate("Rows")
    assert "bee" in tab.call({"a": "bee"})
    tab.navigate("Home")
    assert tab.call({"q": "2"}) == "home 2"
    assert tab.heard() == ["activated t", "result t"] * 3


def test_the_last_call_that_comes_before_a_feature_is_answered_with_its_own_values(tab):
    held = []
    tab.page.route("**/with-lookups.js", lambda route: held.append(route))
    tab.page.get_by_role("link", name="Rows").first.click()
    tab.page.wait_for_selector("form[novalidate] [name=b]")
    for arguments in ({"a": "ant"}, {"b": "y"}):
        tab.page.evaluate(START_CALL, arguments)
    held[0].continue_()
    answer = tab.page.evaluate("inTime(lastAnswer, 'no answer came')")
    assert ("bee" in answer, "ant" in answer) == (True, False)


@pytest.mark.parametrize("script", ["with-lookups.js", "phrases/*.js"])
def test_a_call_reports_a_script_that_failed_and_the_next_tries_again(visit, site, script):
    tab = visit(site).expect_error("with-lookups|phrases")
    tab.page.route(f"**/{script}", lambda route: route.abort())
    tab.go("rows/")
    assert tab.answer(tab.start({"a": "ant"})) == "Error: the form's script did not load"
    tab.page.unroute(f"**/{script}")
    assert "bee" in tab.answer(tab.start({"a": "bee"}))
    expect(tab.result()).to_contain_text("bee")


def test_an_edit_hides_the_first_answer_until_a_failed_script_has_loaded(visit, site):
    tab = visit(site).expect_error("with-lookups")
    tab.page.route("**/with-lookups.js", lambda route: route.abort())
    tab.go("rows/")
    tab.page.fill("[name=a]", "be")
    expect(tab.form()).to_have_attribute("data-webmcp-failed", "")
    expect(tab.form().locator(".webmcp-late")).to_be_visible()
    expect(tab.result()).to_be_hidden()
    tab.page.unroute("**/with-lookups.js")
    tab.page.fill("[name=a]", "bee")
    expect(tab.result()).to_be_visible()
    expect(tab.result()).to_contain_text("bee")
    expect(tab.result()).not_to_contain_text("ant")
