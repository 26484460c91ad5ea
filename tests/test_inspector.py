"""The "Try as an agent" panel, under a real `mkdocs serve`."""

import pytest
from playwright.sync_api import expect

from tests.support.serving import eventually_shows, mkdocs_serve
from tests.support.sites import block, build_site, write_project
from tests.support.visitor import Visitor

ECHO = "fields: [{name: q, required: true}]\noutput: You said {{ q }}\n"
HAND_WRITTEN = """<form toolname="h" tooldescription="&lt;b&gt;Hi" toolautosubmit
onsubmit="event.preventDefault(); event.respondWith({got: this.n.value})"><input name="n"></form>"""
DOCS = {
    "index.md": "# Start",
    "a (é).md": block(ECHO + "autosubmit: true\nexamples: [{args: {q: hi}}]")
    + f"\n{block(ECHO, 'slow')}\n{HAND_WRITTEN}",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    config = write_project(tmp_path_factory.mktemp("served"), DOCS, site_url="https://example.com/docs/")
    with mkdocs_serve(config) as address:
        assert eventually_shows(f"{address}docs/", "Start")
        yield f"{address}docs/"


@pytest.fixture(params=["browser", "browser_without_webmcp"])
def tab(request, root):
    with request.getfixturevalue(request.param).new_context() as context:
        yield Visitor(context.new_page(), root).go("a%20(é)/")


def call_from(tab, name, arguments=None):
    panel = tab.page.locator(f"[toolname={name}] + .webmcp-inspector")
    if not panel.get_by_label("Arguments").is_visible():
        panel.get_by_text("Try as an agent").click()
    if arguments:
        panel.get_by_label("Arguments").fill(arguments)
    panel.get_by_role("button", name="Call", exact=True).click()
    return panel


def test_a_call_takes_the_real_path(tab):
    for arguments, answer in [(None, "You said hi"), ('{"x": 1}', "Validation failed"), ("{", "not JSON")]:
        expect(call_from(tab, "t", arguments).get_by_role("status")).to_contain_text(answer)

    panel = call_from(tab, "slow", '{"q": "a"}')
    tab.expect_state("review", "slow")
    panel.get_by_role("button", name="Cancel the call").click()
    expect(panel.get_by_role("status")).to_contain_text("Error:")
    for text in ("replaced", "b"):
        call_from(tab, "slow", f'{{"q": "{text}"}}')
        expect(tab.form("slow").get_by_role("textbox")).to_have_value(text)
        tab.expect_state("review", "slow")
    tab.press("slow")
    expect(panel.get_by_role("status")).to_have_text("You said b")

    panel = call_from(tab, "h", '{"n": "7"}')
    expect(panel.get_by_role("status")).to_have_text('{"got":"7"}')
    expect(panel.get_by_text("h: <b>Hi")).to_be_visible()
    expect(panel.get_by_role("listitem")).to_contain_text(["[undescribed-parameter]"])


def test_a_built_site_has_none_of_it(tmp_path):
    files = [path for path in build_site(tmp_path, DOCS).rglob("*") if path.is_file()]
    assert [path for path in files if "inspector" in path.name or b"inspector" in path.read_bytes()] == []
