"""Buttons that submit."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import block, build_site
from tests.support.visitor import on_every_path

RATING = """action: URL
submit: false
share: true
effect: reversible
fields: [{name: mark, type: buttons, submits: true, required: true, options: [good, fair, poor]}]
fetch: true
examples: [{label: Usual, args: {mark: fair}}]"""


@pytest.fixture
def server():
    with recording_server() as server:
        yield server


@pytest.fixture
def tab(open_page, server):
    tab = open_page(block(RATING.replace("URL", server.url)))
    expect(tab.page.locator(".webmcp-late")).to_have_count(0)
    return tab


def sent(server):
    return [request.body.decode() for request in server.requests if request.command == "POST"]


def test_a_double_click_sends_once(tab, server):
    tab.page.get_by_label("good").dblclick(delay=100)
    tab.expect_state("done")
    with tab.page.expect_response(f"{server.url}/"):
        tab.page.get_by_label("poor").click()
    assert sent(server) == ["mark=good", "mark=poor"]
    expect(tab.page.get_by_role("button", name="Submit")).to_be_hidden()


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_links_presets_and_arrow_keys_only_choose(tab, server, key):
    tab.go("?again#webmcp:t&mark=good")
    expect(tab.page.get_by_label("good")).to_be_checked()
    tab.page.get_by_role("button", name="Usual").click()
    tab.page.get_by_label("fair").press("ArrowRight")
    expect(tab.page.get_by_label("poor")).to_be_checked()
    tab.page.keyboard.down(key)
    tab.expect_state("done")
    tab.page.keyboard.down(key)
    tab.page.keyboard.up(key)
    with tab.page.expect_response(f"{server.url}/"):
        tab.page.get_by_label("good").press(key)
    assert sent(server) == ["mark=poor", "mark=good"]


@on_every_path
def test_only_the_submit_button_confirms_a_call(tab, server):
    call = tab.start({"mark": "good"})
    tab.expect_state("review")
    tab.settle()
    tab.page.get_by_label("fair").click()
    tab.page.get_by_label("poor").press("Enter")
    assert tab.is_open(call)
    tab.press()
    assert "poor" in tab.answer(call)
    assert sent(server) == ["mark=poor"]
    expect(tab.page.get_by_role("button", name="Submit")).to_be_hidden()
    expect(tab.status()).to_be_focused()


def test_a_call_can_be_declined(tab, server):
    call = tab.start({"mark": "good"})
    tab.page.get_by_role("button", name="Decline").click()
    assert tab.answer(call) == "Error: the person declined"
    expect(tab.page.get_by_role("button", name="Submit")).to_be_hidden()
    assert sent(server) == []


def test_without_scripts_a_submit_button_sends(visit, tmp_path, server):
    site = build_site(tmp_path, {"index.md": block(RATING.replace("URL", server.url))})
    tab = visit(site, java_script_enabled=False).go()
    tab.page.get_by_label("good").check()
    with tab.page.expect_response(f"{server.url}/"):
        tab.press()
    assert sent(server) == ["mark=good"]
