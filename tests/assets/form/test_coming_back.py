"""Back, reload and a shared link bring back what the person left, with the answer that belongs to it."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import block, build_site

SELECTOR = """fields:
  - {name: os, type: buttons, options: [linux, macos], default: linux}
  - name: chip
    type: buttons
    default: cuda
    options: [{value: cuda, if: "os == 'linux'"}, cpu]
  - {name: nodes, type: integer, default: 1}
output: "{{ os }} {{ chip }} {{ nodes }}"
"""
MESSAGE = "fetch: true\nfields: [{name: a, required: true}, {name: b}]\naction: "


@pytest.fixture(params=["browser", "caching_browser"])
def open_form(request, visit, tmp_path):
    def open_form(body, files=None):
        site = build_site(tmp_path, {"index.md": block(body), "other.md": "Other", **(files or {})})
        return visit(site, request.getfixturevalue(request.param)).go()

    return open_form


def back(tab):
    # A page from the cache fires no `load`, for which Playwright would wait.
    tab.page.go_back(wait_until="commit")


def leave_and_return(tab):
    back(tab.go("other/"))


def reload(tab):
    tab.page.reload()


def open_anew(tab):
    tab.go("other/").go()


each_way = pytest.mark.parametrize("come_back", [leave_and_return, reload, open_anew])


def field(tab, name):
    return tab.page.locator(f"[name={name}]")


@each_way
def test_a_choice_that_a_condition_moved_stays_moved(open_form, come_back):
    tab = open_form(SELECTOR)
    tab.page.check("[value=macos]", force=True)
    expect(tab.result().locator("pre")).to_have_text("macos cpu 1")
    tab.page.check("[value=linux]", force=True)
    expect(tab.result().locator("pre")).to_have_text("linux cpu 1")
    come_back(tab)
    expect(tab.result().locator("pre")).to_have_text("linux cpu 1")
    expect(tab.page.locator("[value=cpu]")).to_be_checked()


def test_an_earlier_visit_shows_the_latest_values_with_their_answer(open_form):
    tab = open_form(SELECTOR)
    field(tab, "nodes").fill("2")
    open_anew(tab)
    field(tab, "nodes").fill("7")
    back(tab)
    expect(tab.page.get_by_text("Other")).to_be_visible()
    back(tab)
    expect(tab.result().locator("pre")).to_have_text("linux cuda 7")
    expect(field(tab, "nodes")).to_have_value("7")


def test_a_sort_outlasts_a_reload_and_travels_in_a_link(open_form):
    tab = open_form("share: true\nlookup: t.csv", {"t.csv": "n\nb\nc\na\n"})
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cells = tab.result().locator("tbody td")
    for order in ("abc", "cba"):
        tab.result().locator("th button").click()
        expect(cells).to_have_text(list(order))
    reload(tab)
    expect(cells).to_have_text(list("cba"))
    tab.page.get_by_role("button", name="Copy link").click()
    expect(tab.status()).to_contain_text("copied")
    other = tab.page.context.new_page()
    other.goto(tab.page.evaluate("navigator.clipboard.readText()"))
    expect(other.locator("tbody td")).to_have_text(list("cba"))


@each_way
def test_an_edit_after_a_success_keeps_the_whole_draft(open_form, come_back):
    with recording_server() as server:
        tab = open_form(MESSAGE + server.url)
        field(tab, "a").fill("one")
        field(tab, "b").fill("two")
        tab.press()
        tab.expect_state("done")
    field(tab, "b").fill("three")
    come_back(tab)
    expect(field(tab, "b")).to_have_value("three")
    expect(field(tab, "a")).to_have_value("one")


@each_way
def test_a_problem_keeps_its_reason(open_form, come_back):
    errors = '{"errors": [{"field": "a", "message": "That name is taken."}]}'
    with recording_server(lambda request: request.reply(422, errors)) as server:
        tab = open_form(MESSAGE + server.url)
        field(tab, "a").fill("one")
        tab.press()
        tab.expect_state("error")
    come_back(tab)
    expect(tab.status()).to_have_text("Check these fields: A")
    expect(field(tab, "a")).to_have_accessible_description("That name is taken.")


def test_a_servers_problems_go_at_any_edit(open_page):
    errors = '{"errors": [{"field": "a", "message": "This does not go with B."}]}'
    with recording_server(lambda request: request.reply(422, errors)) as server:
        tab = open_page(block(MESSAGE + server.url))
        field(tab, "a").fill("one")
        tab.press()
        expect(field(tab, "a")).to_have_attribute("aria-invalid", "true")
    field(tab, "b").fill("two")
    expect(tab.page.locator(".webmcp-fault")).to_have_count(0)


def test_the_rows_that_show_more_added_come_back(open_page):
    rows = "".join(f"row {number}\n" for number in range(150))
    tab = open_page(block("lookup: t.csv"), {"t.csv": f"n\n{rows}", "other.md": "Other"})
    cells = tab.result().locator("tbody td")
    first = cells.count()
    tab.page.get_by_role("button", name="Show more").click()
    expect(cells).not_to_have_count(first)
    shown = cells.count()
    leave_and_return(tab)
    expect(cells).to_have_count(shown)
