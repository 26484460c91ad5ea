"""axe-core on the sample site's forms, in each state and theme."""

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from tests.support.sites import ROOT, block, manifest_of, run_build

THEMES = {
    "material": {"name": "material", "font": False},
    "material-dark": {"name": "material", "font": False, "palette": {"scheme": "slate"}},
    "mkdocs": {"name": "mkdocs", "highlightjs": False},
    "mkdocs-dark": {"name": "mkdocs", "color_mode": "dark"},
    "readthedocs": {"name": "readthedocs", "highlightjs": False},
}
# Each generated form's arguments: some that fail, and some that are answered.
CALLS = {
    "search-cars": ({}, {"make": "BMW", "model": "3"}),
    "browse-stock": ({"budget": -1}, {}),
    "contact-dealer": ({"email": "x"}, {"email": "a@example.com", "message": "Is it still there?"}),
    "estimate-payment": ({"price": 1}, {"price": 22000}),
    "install-command": ({"system": "macos", "installer": "docker"}, {}),
    "plan-test-drive": ({}, {"car": "BMW 330i", "day": "2030-01-07"}),
    "report-problem": ({}, {"problem": "A typo"}),
    "search-manual": ({}, None),
    "write-logger-config": ({"signals": []}, {}),
}
AXE = """async (form) => (await axe.run(form)).violations.flatMap(({ id, nodes }) =>
  nodes.map(({ html, failureSummary }) => `${id}: ${html}: ${failureSummary}`))"""


def states_of_sample_forms(tab, site):
    """Takes each form through its states, and yields the form's name and the state's."""
    tab.page.route("**/api/contact", lambda route: route.fulfill(json={"ok": True}))
    tools = {tool["name"]: tool for tool in manifest_of(site)["tools"]}
    for name, (failing, valid) in CALLS.items():
        tab.go(tools[name]["pages"][0], wait_until="networkidle")
        yield name, "idle"
        assert tab.call(failing, name).startswith("Validation failed")
        yield name, "failed"
        if valid is not None:
            tab.start(valid, name)
            if not tools[name]["autosubmit"]:
                tab.expect_state("review", name)
                yield name, "review"
                tab.press(name)
            tab.expect_state("done", name)
            yield name, "answered"


@pytest.mark.parametrize("theme", THEMES)
def test_axe_finds_nothing_in_any_state(visit, tmp_path, node_modules, theme):
    site = run_build(ROOT / "sample_site/mkdocs.yml", site_dir=str(tmp_path), theme=dict(THEMES[theme]))
    tab = visit(site)
    tab.page.add_init_script(path=node_modules / "axe-core/axe.min.js")
    found = {state: tab.form(state[0]).evaluate(AXE) for state in states_of_sample_forms(tab, site)}
    assert {state: problems for state, problems in found.items() if problems} == {}
    assert {state for _, state in found} == {"idle", "failed", "review", "answered"}


def test_axe_finds_nothing_in_any_type_of_field(open_page, node_modules):
    fields = [
        {"name": name, "type": name}
        | ({"description": "A hint"} if name != "hidden" else {})
        | ({"options": ["a", "b"]} if "options" in kind.keys else {})
        | (
            {"fields": [{"name": "a"}, {"name": "b", "type": "list", "of": "text"}]}
            if "fields" in kind.keys
            else {}
        )
        | ({"default": [{"b": ["x"]}, {}]} if name == "list" else {})
        for name, kind in FIELD_TYPES.items()
    ]
    tab = open_page(block(f"action: /in\nfetch: true\nfields: {fields}"), theme="material")
    expect(tab.form().locator(".webmcp-item")).to_have_count(3)
    tab.page.add_script_tag(path=node_modules / "axe-core/axe.min.js")
    assert tab.form().evaluate(AXE) == []
    tab.form().locator("label").first.evaluate("(label) => label.remove()")
    assert tab.form().evaluate(AXE)[0].startswith("label")


def test_english_and_addresses_read_left_to_right_on_a_right_to_left_page(open_page):
    theme = {"name": "material", "font": False, "language": "he"}
    tab = open_page(block("fields: [{name: q, type: url, required: true}]"), theme=theme)
    tab.press()
    expect(tab.form()).to_have_css("direction", "rtl")
    expect(tab.form().locator("input")).to_have_css("direction", "ltr")
    stop_is_last = """({ firstChild: text }) => {
      const range = new Range();
      range.selectNode(text);
      const sentence = range.getBoundingClientRect();
      range.setStart(text, text.length - 1);
      return range.getBoundingClientRect().left > sentence.left;
    }"""
    assert tab.form().locator(".webmcp-fault").evaluate(stop_is_last)


def test_problems_and_answers_stand_out_in_forced_colours(open_page):
    tab = open_page(block("autosubmit: true\nfields: [{name: q, required: true}]\noutput: text"))
    tab.page.emulate_media(forced_colors="active")
    tab.call()
    expect(tab.form().locator(".webmcp-field")).to_have_css("border-left-style", "solid")
    tab.call({"q": "x"})
    expect(tab.form().locator(".webmcp-field")).to_have_css("border-left-style", "none")
    expect(tab.form().locator(".webmcp-output")).to_have_css("border-left-style", "solid")
