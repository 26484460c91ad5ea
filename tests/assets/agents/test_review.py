"""A form without autosubmit waits for the person."""

from textwrap import indent

import pytest
from playwright.sync_api import expect

from tests.support.sites import block
from tests.support.visitor import on_every_path

COUNTING = "window.runs = 0; export default (values) => ({ ...values, run: ++runs });"
FORM = block("handler: h.js\nfields: [{name: a, required: true}, {name: b}]")


@pytest.fixture
def tab(open_page):
    return open_page(FORM, {"h.js": COUNTING})


@on_every_path
def test_nothing_happens_until_the_person_confirms(tab):
    call = tab.start({"a": "1"})
    tab.expect_state("review")
    assert tab.is_open(call)
    tab.page.fill("[name=b]", "added")
    tab.settle()
    tab.page.locator("button[type=submit]").dblclick(delay=50)
    assert tab.answer(call) == '{"a":"1","b":"added","run":1,"fromPerson":{"b":"added"}}'
    expect(tab.result()).to_contain_text('"run": 1')
    expect(tab.page.get_by_role("button", name="Decline")).to_have_count(0)


@on_every_path
@pytest.mark.parametrize("focus", [None, "[name=b]"])
def test_the_keyboard_confirms(tab, focus):
    call = tab.start({"a": "1"})
    tab.expect_state("review")
    expect(tab.message()).to_be_focused()
    if focus:
        tab.page.press(focus, "Enter")
        expect(tab.status()).to_contain_text("sent only by the button")
    tab.press_by_key(tab.page.locator("button[type=submit]"))
    assert tab.answer(call) == '{"a":"1","run":1}'


@on_every_path
def test_the_person_can_decline(tab):
    call = tab.start({"a": "1", "b": "2"})
    tab.page.get_by_role("button", name="Decline").click()
    assert tab.answer(call) == "Error: the person declined"
    assert tab.heard() == ["activated t", "error t"]
    call = tab.start({"a": "3"})
    tab.press()
    assert tab.answer(call) == '{"a":"3","run":1}'


@on_every_path
def test_invalid_arguments_fail_at_once(tab):
    assert tab.call({"b": "2"}) == "Validation failed: a (Please fill out this field.)"
    assert tab.page.evaluate("window.runs ?? 0") == 0
    expect(tab.page.locator("[name=b]")).to_have_value("")


@on_every_path
def test_the_persons_own_mistake_keeps_the_call_waiting(tab):
    call = tab.start({"a": "1"})
    tab.expect_state("review")
    tab.page.fill("[name=a]", "")
    tab.press()
    expect(tab.page.locator("[name=a]")).to_be_focused()
    assert tab.is_open(call)
    tab.page.fill("[name=a]", "2")
    tab.press()
    assert tab.answer(call) == '{"a":"2","run":1,"fromPerson":{"a":"2"}}'


@on_every_path
def test_a_newer_call_replaces_the_one_in_review(tab):
    first = tab.start({"a": "1", "b": "2"})
    tab.start({"a": "1", "b": "2"})
    last = tab.start({"a": "1"})
    tab.press()
    assert tab.answer(last) == '{"a":"1","run":1}'
    assert tab.was_replaced(first)


@on_every_path
def test_a_call_that_the_browser_refuses_leaves_the_review_as_it_is(tab):
    call = tab.start({"a": "1", "b": "2"})
    assert "no such parameter" in tab.call({"unknown": "x"})
    tab.press()
    assert tab.answer(call) == '{"a":"1","b":"2","run":1}'


@on_every_path
def test_an_abort_ends_the_review(tab):
    call = tab.start({"a": "1"})
    tab.expect_state("review")
    tab.abort(call)
    expect(tab.page.locator("[data-webmcp-state], .webmcp-decline")).to_have_count(0)
    assert tab.page.evaluate("runs") == 0


@pytest.mark.parametrize("alternate_style", [True, False])
def test_a_hidden_form_is_brought_into_view(open_page, alternate_style):
    tabs = f'=== "One"\n\n    Text\n\n=== "Two"\n\n{indent(FORM, "    ")}'
    page = "Text\n\n" * 80 + "??? note\n\n" + indent(tabs, "    ")
    extensions = ["pymdownx.details", {"pymdownx.tabbed": {"alternate_style": alternate_style}}]
    theme = {"theme": "material"} if alternate_style else {}  # Material knows only the newer style.
    tab = open_page(page, {"h.js": COUNTING}, markdown_extensions=extensions, **theme)
    tab.start({"a": "1"})
    expect(tab.page.locator(".webmcp-decline")).to_be_in_viewport()
    assert tab.page.locator(".tabbed-set > input").nth(1).is_checked()


@on_every_path
class TestPlainForm:
    LISTENER = """<script>seen = 0; document.addEventListener("submit", (event) => {
      seen++; event.preventDefault(); event.respondWith(Promise.resolve(`got ${event.target.a.value}`));
    })</script>\n\n"""

    def test_the_sites_script_answers_only_what_is_valid_and_confirmed(self, open_page):
        tab = open_page(self.LISTENER + block("fields: [{name: a, required: true}]"))
        assert tab.call().startswith("Validation failed: a")
        call = tab.start({"a": "1"})
        tab.page.click(".webmcp-decline")
        assert tab.answer(call) == "Error: the person declined"
        call = tab.start({"a": "2"})
        tab.press()
        assert (tab.answer(call), tab.page.evaluate("seen")) == ("got 2", 1)
        tab.expect_state("done")

    def test_decline_never_submits_even_if_the_browser_has_dropped_the_call(self, open_page):
        tab = open_page(self.LISTENER + block("fields: [{name: a}, {name: b}]"))
        call = tab.start({"a": "1"})
        tab.expect_state("review")
        tab.page.evaluate("document.forms[0].b.disabled = true")
        assert tab.path != "declarative" or "definition was updated" in tab.answer(call)
        tab.page.click(".webmcp-decline")
        tab.expect_state("error")
        assert tab.page.evaluate("seen") == 0

    def test_it_submits_natively(self, open_page):
        tab = open_page(block("action: next.md\nfields: [{name: a}]"), {"next.md": "Next"})
        tab.start({"a": "x y"})
        tab.expect_state("review")
        tab.press_by_key(tab.page.locator("button[type=submit]"))
        expect(tab.page).to_have_url(tab.root + "next/?a=x+y")


def test_no_link_carries_a_proposal_past_its_review(open_page):
    tab = open_page(block("share: true\nfields: [{name: a}]\noutput: '{{ a }}'"))
    tab.start({"a": "proposed"})
    tab.expect_state("review")
    tab.page.get_by_role("button", name="Copy link").click()
    expect(tab.form()).to_contain_text("Send or decline the agent's request first.")
    tab.page.evaluate("location.hash = 'webmcp:t&a=linked'")
    expect(tab.form()).to_contain_text("The link was not applied")
    expect(tab.page.locator("[name=a]")).to_have_value("proposed")


def test_a_reset_of_a_hand_written_review_is_told_as_that(open_page):
    controls = "<input name=a required><button type=submit>Go</button><button type=reset>Clear</button>"
    tab = open_page(f"<form toolname=t tooldescription=d>{controls}</form>")
    call = tab.start({"a": "1"})
    tab.expect_state("review")
    tab.page.get_by_role("button", name="Clear").click()
    assert "reset" in tab.answer(call)
    expect(tab.form()).not_to_have_attribute("novalidate", "")
