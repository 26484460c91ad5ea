"""Not set, null and "" as three values that a person sees and enters, and texts with line breaks."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.api import api_server
from tests.support.openapi import fence, with_body
from tests.support.sites import build_site

BODY = """{type: object, properties: {
  title: {type: [string, "null"]},
  due: {type: [string, "null"], format: date},
  size: {type: [integer, "null"]},
  glaze: {type: [string, "null"], enum: [matt, gloss, null]},
  tags: {type: [array, "null"], items: {type: string}},
  owner: {type: [object, "null"], properties: {nick: {type: string}}}}}""".replace("\n", "")


EXAMPLE = {"title": "", "due": None, "tags": [], "owner": {"nick": "", "age": None}, "further": [1, None]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with api_server() as server:
        file = with_body(
            BODY,
            more=f"example: {json.dumps(EXAMPLE)}",
            rest=f"servers: [{{url: '{server.url}'}}]",
            route="patch /kilns",
        )
        page = fence(f"action: {server.url}/kilns\nshare: true")
        yield build_site(tmp_path_factory.mktemp("blanks"), {"index.md": page, "api.yaml": file}), server


@pytest.fixture
def tab(built, visit):
    return visit(built[0]).go()


def sent(tab, built):
    tab.press()
    tab.expect_state("done")
    return json.loads(built[1].requests[-1].body)


def choose(tab, label, button):
    tab.page.get_by_text(label, exact=True).first.hover()
    tab.page.get_by_role("group", name=label, exact=True).get_by_role("button", name=button).last.click()


def test_a_person_enters_null_and_empty_values_which_a_reload_keeps(tab, built):
    for label in ("Due", "Size", "Glaze", "Owner"):
        choose(tab, label, "Set to null")
    for label in ("Title", "Tags"):
        choose(tab, label, "Set to empty")
    tab.page.reload()
    expect(tab.page.get_by_label("Due", exact=True).last).to_have_accessible_description("Sent as null.")
    assert sent(tab, built) == {
        "title": "",
        "due": None,
        "size": None,
        "glaze": None,
        "tags": [],
        "owner": None,
    }


def test_typing_or_a_second_press_takes_null_back_and_erasing_sets_nothing(tab, built):
    for label in ("Title", "Size", "Due", "Due"):
        choose(tab, label, "Set to null")
    tab.page.locator("[name=size]").fill("3")
    tab.page.locator("[name=title]").press_sequentially("a")
    tab.page.keyboard.press("Backspace")
    assert sent(tab, built) == {"size": 3}


def test_tab_passes_the_buttons_by_and_shift_tab_reaches_them(tab, built):
    tab.page.locator("[name=title]").focus()
    tab.page.keyboard.press("Tab")
    expect(tab.page.locator("[name=due]")).to_be_focused()
    tab.page.keyboard.press("Shift+Tab")
    tab.page.keyboard.press("Enter")
    assert sent(tab, built) == {"due": None}


def test_a_review_names_what_it_clears(tab, built):
    arguments = {"title": "", "due": None, "size": 0, "tags": [], "owner": {"nick": ""}}
    tab.start(arguments)
    expect(tab.status()).to_contain_text("empty value: Title, Due, Tags, Owner › Nick.")
    assert sent(tab, built) == arguments


def test_shift_and_enter_break_a_line_and_enter_alone_sends(tab, built):
    tab.page.locator("[name=title]").fill("a")
    tab.page.keyboard.press("Enter")
    tab.expect_state("done")
    assert json.loads(built[1].requests[-1].body) == {"title": "a"}
    for key in ("Shift+Enter", "b", "Enter", "c"):
        tab.page.keyboard.press(key)
    assert sent(tab, built) == {"title": "a\nb\nc"}


def test_a_link_cannot_show_one_value_and_send_another(tab, built):
    tab.go("#webmcp:t&title=shown&title=%22sent%22&due=&due=null&owner=%7B%7D")
    expect(tab.page.locator("[name=title]")).to_have_value("sent")
    assert sent(tab, built) == {"title": "sent", "due": None}


def test_a_preset_keeps_nulls_empty_values_and_further_properties(tab, built):
    tab.page.get_by_role("button", name="Example").click()
    assert sent(tab, built) == EXAMPLE


def test_a_review_names_nulls_within_json_and_the_agent_can_tell_erased_from_null(tab, built):
    call = tab.start({"title": "a", "size": 1, "further": None})
    expect(tab.status()).to_contain_text("empty value: More properties.")
    for name in ("title", "size"):
        tab.page.locator(f"[name={name}]").fill("")
    choose(tab, "Size", "Set to null")
    assert sent(tab, built) == {"size": None, "further": None}
    assert '{"title":"[not set]","size":null}' in tab.answer(call)


@pytest.mark.parametrize("media", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_an_empty_list_that_the_request_cannot_hold_is_not_offered_or_said_to_be_sent(tmp_path, visit, media):
    body = "{type: object, properties: {title: {type: string}, tags: {type: array, items: {type: string}}}}"
    with api_server() as server:
        file = with_body(body, media, rest=f"servers: [{{url: '{server.url}'}}]")
        page = fence(f"action: {server.url}/kilns")
        tab = visit(build_site(tmp_path, {"index.md": page, "api.yaml": file})).go()
        expect(tab.page.locator(".webmcp-blanks button")).to_have_count(1)
        tab.start({"title": "", "tags": []})
        expect(tab.status()).to_contain_text("empty value: Title.")
        expect(tab.page.locator(".webmcp-holds")).to_have_text(['Sent empty: ""'])
        tab.press()
        tab.expect_state("done")
        assert b"tags" not in server.requests[-1].body
