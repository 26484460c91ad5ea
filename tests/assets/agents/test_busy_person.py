"""A call never takes a form from a person who is at work in it."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import ECHO, block
from tests.support.visitor import on_every_path

FORM = """title: Plan a drive
handler: h.js
fields:
  - {name: message}
  - {name: route, options: [coast, hills], default: coast}
  - {name: seat, type: checkbox}
  - {name: day, default: 20}
"""
FILES = {"h.js": ECHO}


def field(tab, name):
    return tab.form().locator(f"[name={name}]")


@on_every_path
def test_keys_for_the_persons_own_work_confirm_nothing(open_page):
    tab = open_page(block(FORM), FILES)
    field(tab, "route").focus()
    call = tab.start({"route": "hills"})
    expect(tab.notice()).to_contain_text("Plan a drive")
    tab.settle()
    for key in ("Tab", "Space"):
        tab.page.keyboard.press(key)
    expect(field(tab, "seat")).to_be_checked()
    expect(field(tab, "route")).to_have_value("coast")
    assert tab.is_open(call)

    tab.notice().get_by_role("button", name="Show me").click()
    expect(field(tab, "route")).to_have_value("hills")
    tab.press()
    assert tab.answer(call) == '{"route":"hills","seat":false,"day":"20"}'


@on_every_path
@pytest.mark.parametrize("autosubmit", ["false", "true"])
def test_typing_goes_on_through_a_call(open_page, autosubmit):
    tab = open_page(block(f"autosubmit: {autosubmit}\n{FORM}"), FILES)
    field(tab, "message").press_sequentially("Dear sr")
    tab.page.keyboard.press("ArrowLeft")
    call = tab.start({"message": "agent"})
    if autosubmit == "true":
        assert '"agent"' in tab.answer(call)
    else:
        tab.abort(call)
    tab.page.keyboard.type("i")
    expect(field(tab, "message")).to_have_value("Dear sir")


@pytest.mark.parametrize("act", ["notice", "own submission"])
def test_a_review_behind_its_notice_can_be_declined(open_page, act):
    tab = open_page(block(FORM), FILES)
    field(tab, "message").fill("mine")
    call = tab.start({"message": "agent"})
    decline = tab.notice().get_by_role("button", name="Decline")
    expect(decline).to_be_visible()
    if act == "notice":
        decline.click()
    else:
        tab.press()
        expect(tab.result()).to_contain_text("mine")
    assert tab.answer(call) == "Error: the person declined"
    expect(field(tab, "message")).to_have_value("mine")
    expect(tab.notice()).to_have_count(0)


def test_a_notices_buttons_stay_where_they_appear(open_page):
    tab = open_page(block(FORM), FILES)
    field(tab, "message").fill("mine")
    tab.page.evaluate(
        """() => {
          window.place = () =>
            document.querySelector(".webmcp-notice button")?.getBoundingClientRect().toJSON();
          new MutationObserver(() => { window.first ??= place(); })
            .observe(document.body, { childList: true, subtree: true });
        }"""
    )
    tab.start({"message": "agent"})
    expect(tab.notice().get_by_role("status")).to_match_aria_snapshot("- status: /Plan a drive/")
    assert tab.page.evaluate("first") == tab.page.evaluate("place()")


def test_a_call_gets_the_outcome_if_the_person_sends_its_very_values(open_page):
    tab = open_page(block(FORM), FILES)
    field(tab, "message").fill("same")
    call = tab.start({"message": "same"})
    expect(tab.notice()).to_be_visible()
    tab.press()
    assert tab.answer(call) == '{"message":"same","route":"coast","seat":false,"day":"20"}'
    expect(tab.notice()).to_have_count(0)


@on_every_path
def test_decline_forgets_edits_to_the_proposal(open_page):
    tab = open_page(block(FORM), FILES)
    call = tab.start({"day": "3"})
    tab.expect_state("review")
    field(tab, "day").select_text()
    tab.page.keyboard.type("15")
    tab.form().get_by_role("button", name="Decline").click()
    assert tab.answer(call) == "Error: the person declined"
    expect(field(tab, "day")).to_have_value("20")
    call = tab.start()
    tab.press()
    assert tab.answer(call) == '{"route":"coast","seat":false,"day":"20"}'


def test_an_autosubmitted_call_does_not_hide_a_waiting_review(open_page):
    far = '\n<div style="height: 300vh"></div>\n\n'
    tab = open_page(block(FORM) + far + block("autosubmit: true\ntitle: Greet\noutput: hi", "u"), FILES)
    field(tab, "message").focus()
    tab.start()
    assert tab.call(name="u") == "hi"
    expect(tab.notice()).to_have_count(2)
    for title in ("Plan a drive", "Greet"):
        tab.notice().filter(has_text=title).get_by_role("button", name="Show me").click(trial=True)


def test_show_me_closes_the_sites_search(open_page):
    tab = open_page(block(FORM), FILES, theme="material", plugins=["search", "webmcp"])
    tab.page.locator(".md-search__input").press_sequentially("drive")
    expect(tab.page.locator("#__search")).to_be_checked()
    call = tab.start({"route": "hills"})
    tab.notice().get_by_role("button", name="Show me").click()
    expect(tab.page.locator("#__search")).not_to_be_checked()
    tab.press()
    assert "hills" in tab.answer(call)
