"""What the person typed is never lost, and an agent is told when its call uses it."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import ECHO, block, build_site
from tests.support.visitor import on_every_path

FIELDS = """fields:
  - {name: a, maxlength: 9}
  - {name: r, type: radio, options: [x, y], default: x}
  - {name: secret, type: password}
  - {name: n, type: range, default: 48}
"""
FORM = f"handler: h.js\n{FIELDS}"
SITE_URL = "https://example.com/"


def field(tab, name="a"):
    return tab.page.locator(f"form:is([toolname], [data-webmcp-name]) [name={name}]")


@pytest.fixture
def instant(visit, tmp_path):
    def instant(form):
        docs = {"index.md": f"# Start\n\n{form}\n## Part\n\nText", "other.md": "# Other", "h.js": ECHO}
        theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
        tab = visit(build_site(tmp_path, docs, theme=theme, site_url=SITE_URL)).as_deployed_at(SITE_URL)
        tab.go(wait_until="networkidle").page.evaluate("window.stayed = true")
        return tab

    return instant


@on_every_path
def test_an_answer_names_what_it_took_from_the_person_but_no_password(open_page):
    tab = open_page(block(f"autosubmit: true\n{FIELDS}output: is {{{{ a }}}}"))
    field(tab).fill("mine")
    field(tab, "secret").fill("hunter2")
    assert tab.call() == 'is mine\n\nThe person, not the call, set these values in the form: {"a":"mine"}'
    assert tab.call() == "is "
    field(tab).fill("mine")
    assert tab.call({"a": "own"}) == "is own"
    field(tab).fill("mine")
    field(tab).fill("")
    assert tab.call() == "is "


def test_text_that_an_answered_call_covered_can_be_brought_back(open_page):
    tab = open_page(block(f"autosubmit: true\n{FORM}"), {"h.js": ECHO})
    field(tab).fill("mine")
    tab.leave_field()
    assert tab.call_json({"a": "agent", "r": "y"}) == {"a": "agent", "r": "y", "n": 48}
    tab.page.get_by_role("button", name="Undo").click()
    assert tab.call_json() == {"a": "mine", "r": "x", "n": 48, "fromPerson": {"a": "mine"}}


@on_every_path
def test_decline_brings_back_the_draft_from_before_several_calls(open_page):
    tab = open_page(block(FORM), {"h.js": ECHO})
    field(tab).fill("mine")
    tab.page.check("[value=y]")
    tab.leave_field()
    tab.start({"a": "first", "n": 3})
    tab.start({"r": "x"})
    tab.page.click(".webmcp-decline")
    call = tab.start()
    tab.press()
    assert tab.answer(call) == '{"a":"mine","r":"y","n":48,"fromPerson":{"a":"mine","r":"y"}}'


def test_an_invalid_call_leaves_the_draft_in_place(open_page):
    tab = open_page(block(FORM), {"h.js": ECHO})
    field(tab).fill("mine")
    assert tab.call({"a": "far too long"}).startswith("Validation failed: a")
    expect(field(tab)).to_have_value("mine")


def test_a_cancel_keeps_an_edit_and_offers_the_earlier_text(open_page):
    tab = open_page(block(FORM), {"h.js": ECHO})
    field(tab).fill("mine")
    tab.leave_field()
    call = tab.start({"a": "agent"})
    field(tab).fill("edited")
    tab.abort(call)
    expect(field(tab)).to_have_value("edited")
    tab.page.click(".webmcp-undo")
    expect(field(tab)).to_have_value("mine")


@pytest.mark.parametrize(
    "form",
    [
        block(FORM),
        "<form toolname=t tooldescription=d><input name=a><input name=secret type=password></form>\n",
    ],
)
def test_a_draft_outlasts_instant_navigation_but_a_password_does_not(instant, form):
    tab = instant(form)
    field(tab).fill("mine")
    field(tab, "secret").fill("hunter2")
    tab.navigate("Other")
    tab.page.go_back()
    expect(field(tab)).to_have_value("mine")
    expect(field(tab, "secret")).to_have_value("")
    assert "hunter2" not in tab.page.evaluate("JSON.stringify(sessionStorage)")
    tab.page.locator(".md-sidebar--secondary a", has_text="Part").click()
    tab.page.wait_for_load_state("networkidle")
    expect(field(tab)).to_have_value("mine")


def test_after_back_a_slider_reads_what_it_stands_at(open_page):
    tab = open_page(block(FORM), {"h.js": ECHO, "other.md": "Other"})
    field(tab, "n").fill("72")
    tab.go("other/").page.go_back()
    expect(field(tab, "n")).to_have_value("72")
    expect(tab.page.locator(".webmcp-figure")).to_have_text("72")


@pytest.mark.parametrize(
    ("reply", "told", "kept"), [((403, '{"error":"Closed"}'), "Closed", "mine"), ((204,), "Sent.", "")]
)
def test_an_outcome_that_comes_after_leaving_is_told(instant, reply, told, kept):
    left = threading.Event()
    with recording_server(lambda request: left.wait(15) and request.reply(*reply)) as server:
        tab = instant(block(f"action: {server.url}\nfetch: true\n{FIELDS}"))
        field(tab).fill("mine")
        tab.press()
        tab.navigate("Other")
        left.set()
        expect(tab.page.locator(".webmcp-notice")).to_contain_text(told)
    tab.page.get_by_role("link", name="Show me").click()
    expect(field(tab)).to_have_value(kept)


def test_leaving_for_another_document_leaves_a_note(open_page):
    done = threading.Event()
    with recording_server(lambda request: done.wait(15)) as server:
        tab = open_page(block(f"action: {server.url}\nfetch: true\n{FIELDS}"), {"other.md": "Other"})
        with tab.page.expect_request(server.url + "/"):
            tab.press()
        tab.go("other/").go()
        done.set()
    expect(tab.status()).to_contain_text("The outcome is unknown")


def test_a_draft_of_another_shape_is_ignored(open_page):
    tab = open_page(block(FORM), {"h.js": ECHO, "other.md": "Other"})
    field(tab).fill("mine")
    tab.page.wait_for_function("sessionStorage.length > 0")
    key, draft = tab.page.evaluate("Object.entries(sessionStorage).find(([, text]) => text.includes('mine'))")
    changes = [{"values": {"a": 1}}, {"edited": None}, {"undo": [{"a": ["old"]}]}]
    for stored in ["text", {"typed": [["a", ["old"]]]}, *(json.loads(draft) | one for one in changes)]:
        tab.go("other/").page.evaluate("(pair) => sessionStorage.setItem(...pair)", [key, json.dumps(stored)])
        tab.go().start({"n": 3})
        tab.expect_state("review")
        expect(field(tab)).to_have_value("")
