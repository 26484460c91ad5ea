"""Only a deliberate act confirms a review. Every key and click here is a real one."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.sites import block
from tests.support.visitor import on_every_path

AROUND = """<input id="search" aria-label="Search"><div style="height: 150vh"></div>

{}

<div style="height: 150vh"></div>
<script>sent = []; document.addEventListener("submit", (event) => {{
  event.preventDefault();
  sent.push(event.target.a.value);
  if (event.agentInvoked) event.respondWith(Promise.resolve("sent"));
}})</script>"""
FORMS = {
    "generated": block("fields: [{name: a}]"),
    "hand-written": '<form toolname="t" tooldescription="d">'
    '<input name="a"><button type="submit">Go</button></form>',
}


@pytest.fixture(params=FORMS)
def tab(request, open_page):
    return open_page(AROUND.format(FORMS[request.param]))


def review(tab, text="agent"):
    call = tab.start({"a": text})
    tab.expect_state("review")
    return call


def sent(tab):
    return tab.page.evaluate("sent")


@contextmanager
def stopped_clock(tab):
    """Whatever begins meanwhile has only just begun, however slow this machine is."""
    tab.page.evaluate("() => { const later = performance.now() + 1e6; performance.now = () => later; }")
    yield
    tab.page.evaluate("delete performance.now; document.activeElement.blur()")


def point_at_button(tab):
    tab.page.locator("[type=submit]").hover(force=True)


@on_every_path
def test_typing_elsewhere_goes_on_and_show_me_needs_a_rest(tab):
    tab.page.locator("#search").press_sequentially("tyre")
    call = review(tab)
    tab.settle()
    tab.page.keyboard.type(" size\n")
    expect(tab.page.locator("#search")).to_have_value("tyre size")
    expect(tab.page.locator(".webmcp-notice")).to_contain_text("is waiting for you")
    show = tab.notice().get_by_role("button", name="Show me")
    with stopped_clock(tab):
        show.press("Enter")
    expect(tab.notice()).to_contain_text("came too soon")
    tab.press_by_key(show)
    expect(tab.message()).to_be_focused()
    expect(tab.message()).to_be_in_viewport()
    assert sent(tab) == []
    tab.press_by_key(tab.page.locator("[type=submit]"), "Space")
    assert (tab.answer(call), sent(tab)) == ("sent", ["agent"])


@pytest.mark.parametrize("focus", [None, "[name=a]", "[type=submit]"])
def test_no_key_confirms_from_where_the_focus_was(tab, focus):
    if focus:
        tab.page.focus(focus)
    call = review(tab)
    tab.settle()
    for key in ("Enter", "Space", "Enter"):
        tab.page.keyboard.press(key)
    assert sent(tab) == []
    tab.press()
    assert tab.answer(call).startswith("sent")


def test_a_click_that_began_before_the_review_does_not_count(tab):
    point_at_button(tab)
    tab.page.mouse.down()
    call = review(tab)
    tab.settle()
    point_at_button(tab)
    tab.page.mouse.up()
    assert sent(tab) == []
    tab.press()
    assert tab.answer(call) == "sent"


def test_a_click_just_after_the_page_scrolled_does_not_count(tab):
    with stopped_clock(tab):
        review(tab)
        point_at_button(tab)
        tab.page.mouse.down()
        tab.page.mouse.up()
    expect(tab.status()).to_contain_text("came too soon")
    assert sent(tab) == []


@on_every_path
def test_a_cancel_brings_the_draft_back_and_no_key_sends_it(tab):
    tab.page.fill("[name=a]", "mine")
    call = review(tab)
    tab.page.focus("[type=submit]")
    tab.abort(call)
    expect(tab.page.locator("[name=a]")).to_have_value("mine")
    tab.settle()
    for key in ("Space", "Enter"):
        tab.page.keyboard.press(key)
    assert sent(tab) == []
    tab.page.fill("[name=a]", "more")
    expect(tab.message()).to_have_text("The agent cancelled its request.")


def test_a_call_that_is_refused_leaves_focus_and_place_alone(open_page):
    form = '<form toolname="t" tooldescription="d" toolautosubmit><input name="a" required></form>'
    for markup in (form, block("fields: [{name: a, required: true}]")):
        tab = open_page(AROUND.format(markup))
        tab.page.focus("#search")
        assert "alidation failed" in tab.call()
        expect(tab.page.locator("#search")).to_be_focused()
        assert tab.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("draft", ["", "mine"])
def test_after_decline_no_key_sends_anything(open_page, draft):
    tab = open_page(AROUND.format(FORMS["generated"]))
    tab.page.fill("[name=a]", draft)
    call = review(tab)
    tab.page.focus(".webmcp-decline")
    for _ in range(3):
        tab.page.keyboard.down("Enter")
    tab.settle()
    tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    tab.page.keyboard.press("Space")
    assert (tab.answer(call), sent(tab)) == ("Error: the person declined", [])
    expect(tab.page.locator("[name=a]")).to_have_value(draft)


def test_a_held_enter_sends_once(tab):
    review(tab)
    tab.page.focus("[type=submit]")
    expect(tab.page.locator("[type=submit]")).to_have_attribute("data-webmcp-key", "ready")
    for _ in range(4):
        tab.page.keyboard.down("Enter")
    tab.expect_state("done")
    assert sent(tab) == ["agent"]


def test_a_button_that_is_out_of_sight_takes_no_key_but_a_screen_readers_click(tab):
    call = review(tab)
    button = tab.page.locator("[type=submit]")
    button.focus()
    expect(button).to_have_attribute("data-webmcp-key", "ready")
    expect(tab.page.locator("body > [aria-live]")).to_contain_text("ready")
    tab.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    tab.page.keyboard.press("Enter")
    expect(tab.status()).to_contain_text("did not count")
    assert sent(tab) == []
    button.dispatch_event("click")
    assert tab.answer(call) == "sent"


def test_values_that_stay_after_their_call_are_not_sent_again_from_a_field(tab):
    call = review(tab)
    tab.press()
    assert tab.answer(call) == "sent"
    tab.page.press("[name=a]", "End")
    tab.page.keyboard.type("s\n")
    expect(tab.message()).to_contain_text("An agent filled in this form.")
    assert sent(tab) == ["agent"]


@on_every_path
def test_a_second_call_keeps_what_the_person_edits_in_a_review(tab):
    review(tab)
    tab.page.fill("[name=a]", "mine")
    call = review(tab, "second")
    tab.press()
    assert tab.answer(call).startswith("sent")
    assert sent(tab) == ["mine"]


def test_a_call_that_lacks_a_token_goes_to_review(open_page):
    form = """action: /send
fields: [{name: token, private: true, required: true}, {name: a}]
fetch: {headers: {X-Token: "{{ token }}"}}"""
    tab = open_page(block(form))
    tab.page.route("**/send", lambda route: route.fulfill(status=204))
    call, token = review(tab), tab.page.get_by_label("Token")
    expect(token).to_have_attribute("aria-invalid", "true")
    expect(tab.message()).to_be_focused()
    token.press_sequentially("k-123\n")
    expect(tab.status()).to_contain_text("did not count")
    assert tab.is_open(call)
    call = review(tab)
    expect(token).to_be_focused()
    tab.press()
    assert not tab.answer(call).startswith(("Error", "Validation"))
    tab.expect_state("done")


def test_a_notice_does_not_divert_the_next_tab(open_page):
    tab = open_page('<a href="#a">One</a> <a href="#b">Two</a>\n\n' + FORMS["generated"])
    tab.page.get_by_role("link", name="One").focus()
    review(tab)
    expect(tab.notice()).to_be_visible()
    tab.page.keyboard.press("Tab")
    expect(tab.page.get_by_role("link", name="Two")).to_be_focused()
