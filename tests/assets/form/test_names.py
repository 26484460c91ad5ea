"""Which forms lose `toolname`, and that the person does not notice."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site

NUMBER = "fields: [{name: n, type: number}, {name: q}]\n"
SUM = f"autosubmit: true\n{NUMBER}output: 'got {{{{ n }}}}'"
HAND_WRITTEN = '<form toolname="hand" tooldescription="d"><input name="q"><button>Go</button></form>'


def names_in(tab):
    """By `data-webmcp-name`, each form's `toolname`, once all are registered."""
    tab.tools()
    return tab.page.evaluate(
        """Object.fromEntries([...document.querySelectorAll("form[data-webmcp-name]")].map(
          (form) => [form.dataset.webmcpName, form.getAttribute("toolname")]))"""
    )


@pytest.mark.parametrize(("path", "echo"), [("declarative", "echo"), ("imperative", None)])
def test_only_a_form_with_a_behavior_that_registers_at_load_loses_it(open_page, echo):
    blocks = [
        block(SUM),
        block("fields: [{name: q}]\noutput: x", name="echo"),
        block(f"{NUMBER}action: /sent", name="plain"),
    ]
    tab = open_page("\n\n".join([*blocks, HAND_WRITTEN]))
    tab.form("echo").locator("input").first.focus()
    assert names_in(tab) == {"t": None, "echo": echo, "plain": "plain", "hand": "hand"}
    assert [tool["name"] for tool in tab.tools()] == ["echo", "hand", "plain", "t"]
    assert tab.call({"n": 12345.67}) == "got 12345.67"
    assert tab.heard() == ["activated t", "result t"]


def test_a_form_that_html_cannot_describe_is_built_without_it_unless_it_is_plain(tmp_path):
    fields = "fields: [{name: extra, type: json}]\n"
    page = "\n\n".join([block(f"{fields}output: x"), block(f"{fields}action: /sent", name="plain")])
    build_site(tmp_path, {"index.md": page})
    html = (tmp_path / "site/index.html").read_text()
    assert re.findall(r'toolname="(\w+)"', html) == ["plain"]
    assert re.findall(r'data-webmcp-name="(\w+)"', html) == ["t", "plain"]


def test_a_person_who_is_typing_as_the_script_loads_can_go_on(visit, tmp_path):
    tab, held = visit(build_site(tmp_path, {"index.md": block(SUM)})), []
    tab.page.route("**/runtime.js", lambda route: held.append(route))
    tab.go(wait_until="commit")
    field = tab.form().locator("[name=n]")
    field.press_sequentially("12.")
    held[0].continue_()
    expect(tab.form()).not_to_have_attribute("toolname", "t")
    tab.page.keyboard.type("5")
    expect(field).to_have_value("12.5")


def test_fields_may_have_the_names_of_what_moves_a_form(open_page):
    fields = "{name: n, type: number}, {name: replaceWith}, {name: closest}"
    tab = open_page(block(f"autosubmit: true\nfields: [{fields}]\noutput: 'got {{{{ n }}}}'"))
    assert (tab.call({"n": 1}), names_in(tab)) == ("got 1", {"t": None})
