"""The button that takes a form back to its defaults."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import block, form_of

FORM = """action: URL
share: true
fields:
  - {name: token, private: true}
  - {name: size, options: [small, large], default: small}
  - {name: disk, options: [hdd, ssd], default_from: "'ssd' if size == 'large' else 'hdd'"}
  - {name: title, default: Untitled}
  - {name: remark}
fetch: {headers: {X-Token: "{{ token }}"}}"""


def reset_button(page):
    return page.get_by_role("button", name="Reset to defaults")


@pytest.mark.parametrize(
    ("fourth", "has_button"), [("{name: d}", True), ("{name: d, type: hidden, default: x}", False)]
)
def test_only_a_form_with_more_than_three_fields_has_one(fourth, has_button):
    form = form_of(f"fields: [{{name: a}}, {{name: b}}, {{name: c}}, {fourth}]\noutput: Hi")
    assert bool(form.select("[data-webmcp-do=reset]")) == has_button


def test_it_clears_all_but_private_values_and_undo_brings_all_back(open_page):
    tab = open_page(block(FORM.replace("URL", "/send")))
    page, field = tab.page, tab.page.get_by_label
    tab.go("?again#webmcp:t&disk=ssd")
    expect(field("Disk")).to_have_value("ssd")
    reset_button(page).click()
    expect(tab.status()).to_have_text("The form is back at its defaults.")
    expect(field("Disk")).to_have_value("hdd")
    assert "#" not in page.url
    page.reload()
    expect(field("Disk")).to_have_value("hdd")
    field("Size").select_option("large")
    expect(field("Disk")).to_have_value("ssd")
    field("Token").fill("secret")
    field("Title").fill("Mine")
    reset_button(page).click()
    expect(field("Title")).to_have_value("Untitled")
    expect(field("Token")).to_have_value("secret")
    page.get_by_role("button", name="Undo").click()
    expect(field("Title")).to_have_value("Mine")
    expect(field("Size")).to_have_value("large")


def test_it_is_away_during_a_review_and_clears_an_answered_call(open_page):
    with recording_server() as server:
        tab = open_page(block(FORM.replace("URL", server.url)))
        call = tab.start({"title": "Theirs"})
        tab.expect_state("review")
        expect(reset_button(tab.page)).to_be_hidden()
        tab.press()
        tab.answer(call)
        reset_button(tab.page).click()
        expect(tab.page.get_by_label("Title")).to_have_value("Untitled")


def test_it_leaves_a_call_that_waits_behind_a_notice(open_page):
    tab = open_page(block(FORM.replace("URL", "/send")))
    tab.page.get_by_label("Title").fill("Mine")
    call = tab.start({"title": "Theirs"})
    expect(tab.notice()).to_be_visible()
    reset_button(tab.page).press("Enter")
    expect(tab.page.get_by_label("Title")).to_have_value("Untitled")
    assert tab.is_open(call)
