"""Overlapping calls to a tool that only reads, and autosubmits, each get their own answer."""

import json
import random
import threading
from collections import defaultdict
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import block
from tests.support.visitor import on_every_path

AT_ONCE = """async ([name, inputs]) => {
  const tool = await findTool(name);
  return inTime(Promise.all(inputs.map((input) => execute(tool, input))), "a call got no answer");
}"""
GET = "autosubmit: true\naction: {url}\nmethod: get\nfetch: true\nfields: [{{name: id}}, {{name: note}}]\n"


@pytest.fixture
def server():
    """Echoes a query, once the test has released its `id`."""
    released = defaultdict(threading.Event)

    def respond(request):
        query = dict(parse_qsl(urlsplit(request.path).query))
        released[query["id"]].wait(30)
        request.reply(200, json.dumps(query))

    with recording_server(respond) as server:
        server.release = lambda name: released[name].set()
        for name in "abcdef":
            released[name].clear()
        yield server
        for event in released.values():
            event.set()


@on_every_path
def test_replies_in_any_order_with_aborts_while_the_person_types(open_page, server, path):
    tab = open_page(block(GET.format(url=server.url) + "effect: read-only"))
    chance = random.Random(path)
    note = tab.page.locator("[name=note]")
    calls = {name: tab.start({"id": name, "note": name * 2}) for name in "abc"}
    note.fill("mine")
    calls |= {name: tab.start({"id": name, "note": name * 2}) for name in "def"}
    aborted = chance.choice("abcde")
    tab.page.evaluate("(n) => calls[n].aborter.abort()", calls.pop(aborted))
    for name in chance.sample(list(calls), len(calls)):
        tab.page.keyboard.type("!")
        server.release(name)
        assert json.loads(tab.answer(calls[name])) == {"id": name, "note": name * 2}
    expect(note).to_have_value("mine!!!!!")
    expect(note).to_be_focused()


def test_the_form_shows_the_latest_call_and_an_abort_ends_only_its_own(open_page, server):
    tab = open_page(block(GET.format(url=server.url)))
    tab.page.fill("[name=note]", "mine")
    tab.leave_field()
    first, second, third = (tab.start({"id": name}) for name in "abc")
    with tab.page.expect_event("requestfailed") as failed:
        tab.page.evaluate("(n) => calls[n].aborter.abort()", second)
    assert failed.value.url.endswith("id=b")
    server.release("c")
    assert json.loads(tab.answer(third)) == {"id": "c"}
    server.release("a")
    assert json.loads(tab.answer(first)) == {"id": "a", "note": "mine", "fromPerson": {"note": "mine"}}
    expect(tab.page.locator("[name=id]")).to_have_value("c")
    expect(tab.result()).to_contain_text('"c"')
    expect(tab.status()).to_have_text("Sent.")

    earlier, latest = (tab.start({"id": name}) for name in "de")
    tab.abort(latest)
    server.release("d")
    assert json.loads(tab.answer(earlier)) == {"id": "d"}


def test_a_get_with_a_stated_effect_is_replaced(open_page, server):
    tab = open_page(block(GET.format(url=server.url) + "effect: reversible"))
    first, _ = (tab.start({"id": name}) for name in "ab")
    assert tab.answer(first).startswith("Error: a newer call replaced this one")


@on_every_path
def test_calls_at_once_to_forms_that_answer_in_the_page(open_page):
    names = [f"item{number:03}" for number in range(400)]
    files = {
        "rows.csv": "name,text\n" + "".join(f"{name},{name * 20}\n" for name in names),
        "data.json": json.dumps({name: name * 20 for name in names}),
    }
    common = "autosubmit: true\nfields: [{name: name, pattern: 'item[0-9]+'}]\n"
    forms = {
        "rows": "lookup: {data: rows.csv}",
        "data": "data: {texts: data.json}\noutput: '{{ texts[name] }}'",
        "inline": "output: '{{ name }}'",
    }
    tab = open_page("".join(block(common + body, name) for name, body in forms.items()), files)
    expect(tab.page.locator("a[data-webmcp-rows], a[data-webmcp-data]")).to_have_count(2)
    asked = names[::40]
    for form in forms:
        inputs = [{"name": "wrong"}, *({"name": name} for name in asked)]
        refusal, *answers = tab.page.evaluate(AT_ONCE, [form, inputs])
        assert refusal.startswith("Validation failed: name"), form
        assert [[name for name in asked if name in answer] for answer in answers] == [[one] for one in asked]


def test_a_call_looks_the_same_on_both_paths(open_page):
    fields = "fields: [{name: a}]\n"
    tab = open_page(block(f"{fields}output: x", "plain") + block(f"{fields}action: /x\nfetch: true", "sent"))
    marks = """(form) => [form, form.querySelector("button[type=submit]")].map(getComputedStyle)
      .map((style) => [style.outline, style.outlineOffset, style.animationName])"""
    looks = []
    for name, is_declarative in [("plain", True), ("sent", False)]:
        before = tab.form(name).evaluate(marks)
        tab.start({"a": "1"}, name)
        tab.expect_state("review", name)
        assert tab.form(name).evaluate("(form) => form.matches(':tool-form-active')") == is_declarative
        looks.append((tab.form(name).evaluate(marks), tab.status(name).text_content()))
        assert looks[-1][0] != before
    assert looks[0] == looks[1]
