"""The "Try as an agent" panel, under a real `mkdocs serve`."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.serving import eventually_shows, mkdocs_serve
from tests.support.sites import block, build_site, write_project
from tests.support.visitor import Visitor

ECHO = "fields: [{name: q, required: true}]\noutput: You said {{ q }}\n"
HAND_WRITTEN = """<form toolname="h" tooldescription="&lt;b&gt;Hi" toolautosubmit
onsubmit="event.preventDefault(); event.respondWith({got: this.n.value})"><input name="n"></form>"""
WITH_DEFAULTS = """autosubmit: true
fields:
  - {name: host, required: true, default: example.com}
  - {name: ratio, type: number, min: 0.5, required: true, default: 2.5}
  - {name: workers, type: integer, default: 4}
  - {name: size, options: [small, large], required: true, default: large}
  - {name: os, type: radio, options: [linux, macos], default: macos}
  - {name: extras, type: checkboxes, options: [a, b, c], default: [a, c]}
  - {name: tls, type: checkbox, default: true}
  - {name: motd, type: textarea, default: Hello}
  - {name: distro, default: debian, show_if: os == 'linux'}
  - {name: comment}
  - {name: tier, options: [basic, plus], required: true}
  - {name: nodes, type: integer, min: 2, required: true}
output: "{{ workers }} workers on {{ host }}"
"""
HAND_WRITTEN_DEFAULTS = """<form toolname="h" tooldescription="Hi">
<input name="n" type="number" value="7" required><input name="broken" type="number" value="NaN">
<select name="size"><option>small<option selected> very  large </select><button>Go</button></form>"""
OPENS = "fields: [{name: q, required: true}]\n"
DOCS = {
    "index.md": "# Start",
    "rows.md": block(
        "autosubmit: true\nfields: [{name: ports, type: list, of: integer, default: [80]}]\n"
        'output: "{{ ports | tojson }}"'
    ),
    "defaults.md": f"{block(WITH_DEFAULTS)}\n{HAND_WRITTEN_DEFAULTS}",
    "opens.md": "\n".join(
        [
            block(OPENS + "autosubmit: true\naction: index.md", "away"),
            block(OPENS + "action: index.md", "reviewed"),
            block(OPENS + "autosubmit: true\naction: opens.md", "here"),
        ]
    ),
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


def panel_of(tab, name):
    return tab.page.locator(f"[data-webmcp-name={name}] + .webmcp-inspector")


def call_from(tab, name, arguments=None):
    panel = panel_of(tab, name)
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


def test_the_first_arguments_are_the_defaults_and_blanks_for_what_is_required(tab):
    def first_arguments(name):
        return json.loads(panel_of(tab, name).get_by_label("Arguments").input_value())

    tab.go("defaults/")
    assert first_arguments("t") == {
        "host": "example.com",
        "ratio": 2.5,
        "workers": 4,
        "size": "large",
        "os": "macos",
        "extras": ["a", "c"],
        "tls": True,
        "motd": "Hello",
        "tier": "basic",
        "nodes": 2,
    }
    assert first_arguments("h") == {"n": 7, "size": "very large"}
    expect(call_from(tab, "t").get_by_role("status")).to_have_text("4 workers on example.com")


@pytest.mark.parametrize("name", ["away", "reviewed", "here"])
def test_the_answer_outlasts_the_page_that_a_form_opens(tab, name):
    panel = call_from(tab.go("opens/"), name, '{"q": "kiln"}')
    if name == "reviewed":
        tab.expect_state("review", name)
        tab.press(name)
    tab.page.wait_for_url("**/?q=kiln")
    if name != "here":
        tab.page.go_back()
    expect(panel.get_by_role("status")).to_contain_text("Submitted. The browser is now opening")
    expect(panel.get_by_label("Arguments")).to_have_value('{"q": "kiln"}')
    expect(tab.page.get_by_text("The answer to your last call")).to_have_count(1)


def test_a_reload_keeps_the_panel_open_but_forgets_the_answer_since_the_form_may_have_been_edited(tab):
    panel = call_from(tab, "t", '{"q": "old"}')
    expect(panel.get_by_role("status")).to_have_text("You said old")
    tab.page.reload()
    expect(panel.get_by_label("Arguments")).to_be_visible()
    expect(panel_of(tab, "slow").get_by_label("Arguments")).to_be_hidden()
    expect(panel.get_by_label("Arguments")).to_have_value('{\n  "q": "hi"\n}')
    expect(panel.get_by_role("status")).to_be_empty()


def test_a_built_site_has_none_of_it(tmp_path):
    files = [path for path in build_site(tmp_path, DOCS).rglob("*") if path.is_file()]
    assert [path for path in files if "inspector" in path.name or b"inspector" in path.read_bytes()] == []


def test_a_form_with_a_list_has_a_panel_that_calls_it(tab):
    panel = call_from(tab.go("rows/"), "t")
    expect(panel.get_by_role("status")).to_have_text("[80]")
