"""A large form starts small, and a reader adds fields to it from its reference."""

import json

import pytest
from playwright.sync_api import expect

from tests.forms.markup.test_reference import FILLERS, KILN, fence
from tests.support import openapi
from tests.support.sites import build_site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    body = {"type": "object", "properties": {"note": {"type": ["string", "null"]}, **FILLERS}}
    docs = {
        "index.md": fence(),
        "kiln.json": json.dumps(KILN),
        "empty.md": fence().replace("kiln.json", "empty.json").replace("name: t", "name: e"),
        "empty.json": json.dumps(KILN | {"required": []}),
        "api.md": openapi.fence("name: patch"),
        "api.yaml": openapi.with_body(json.dumps(body), route="patch /kilns"),
    }
    return build_site(tmp_path_factory.mktemp("folding"), docs)


def field(tab, name):
    return tab.page.locator(f".webmcp-field:has(> [name='{name}'])")


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def test_a_reader_adds_a_field_removes_it_and_undoes_that(visit, site):
    tab = visit(site).go()
    tab.page.fill("[name=name]", "Ada")
    expect(field(tab, "cone")).to_be_hidden()
    button(tab, "Add cone").click()
    tab.page.keyboard.type("9")
    expect(tab.result()).to_contain_text("cone = 9")
    expect(button(tab, "Show cone")).to_be_visible()

    button(tab, "Remove cone").click()
    expect(field(tab, "cone")).to_be_hidden()
    expect(tab.result()).not_to_contain_text("cone")
    button(tab, "Undo").click()
    expect(tab.page.locator("[name=cone]")).to_have_value("9")
    expect(field(tab, "cone")).to_be_visible()

    tab.page.fill("[name=cone]", "")
    tab.page.fill("[name=name]", "Bea")
    expect(tab.result()).to_contain_text("Bea")
    expect(field(tab, "cone")).to_be_visible()
    button(tab, "Reset to defaults").click()
    expect(field(tab, "cone")).to_be_hidden()


def test_a_field_shows_while_a_call_or_a_draft_fills_it(visit, site):
    tab = visit(site).go()
    tab.call({"name": "Ada", "shelf-1": 2})
    expect(field(tab, "shelf-1")).to_be_visible()
    tab.call({"name": "Ada", "shelf-2": 2})
    expect(field(tab, "shelf-1")).to_be_hidden()
    tab.page.fill("[name=shelf-2]", "3")
    expect(tab.result()).to_contain_text("shelf-2 = 3")
    tab.page.reload()
    expect(field(tab, "shelf-2")).to_be_visible()


def test_an_empty_generator_has_no_buttons_and_keeps_the_focus(visit, site):
    tab = visit(site).go("empty/")
    expect(button(tab, "Submit")).to_be_hidden()
    button(tab, "Add cone").click()
    button(tab, "Reset to defaults").press("Enter")
    expect(tab.page.locator(".webmcp-caption")).to_be_focused()


def test_a_review_shows_a_value_that_looks_empty(visit, site):
    tab = visit(site).go("api/")
    tab.start({"note": None}, "patch")
    tab.expect_state("review", "patch")
    expect(field(tab, "note")).to_be_visible()
    expect(field(tab, "shelf-0")).to_be_hidden()


def test_the_filter_puts_names_first_and_a_link_opens_its_row(visit, site):
    tab = visit(site).go()
    search, names = tab.page.get_by_role("searchbox"), tab.page.locator(".webmcp-name:visible")
    search.fill("fuel")
    expect(names).to_have_text(["fuel", "cone"])
    search.fill("Shelf_3")
    expect(names).to_have_text(["shelf-3"])
    expect(tab.page.locator(".webmcp-filter")).to_have_text("1 of 14")
    search.press("Enter")
    expect(button(tab, "Add shelf-3")).to_be_focused()
    assert tab.form().get_attribute("data-webmcp-state") is None
    search.fill("thermocouple")
    expect(names).to_have_text(["probes", "probes[].port"])

    tab.page.evaluate("location.hash = 't-fuel'")
    expect(tab.page.get_by_text("Needs a flue.").locator("visible=true")).to_be_in_viewport()
    expect(field(tab, "fuel")).to_be_hidden()


def test_without_scripts_nothing_is_folded(visit, site):
    tab = visit(site, java_script_enabled=False).go("api/")
    expect(field(tab, "note")).to_be_visible()
