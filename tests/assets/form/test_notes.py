"""Notes in the page: after a request, and with links from data."""

from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import block, problems_of

FETCH = """
autosubmit: true
effect: reversible
fetch: true
fields: [{name: a}]
notes:
  - text: "Ticket {{ reply.id }} ({{ status }}), [next](https://example.com/next)"
  - {if: a == 'odd', text: "{{ 1 / 0 }}"}
  - {if: failed and status == 429, text: "[Write](mailto:a@example.com): {{ reply.message }}"}
  - {if: failed, text: "{{ 1 / 0 }}"}
"""


def test_notes_follow_the_outcome(open_page):
    def respond(request):
        request.reply(*((429, '{"message":"Busy"}') if b"no" in request.body else (201, '{"id":7}')))

    with recording_server(respond) as server:
        tab = open_page(block(f"action: {server.url}{FETCH}"))
        assert tab.call_json({"a": "yes"})["notes"] == [
            "Note: Ticket 7 (201), next (https://example.com/next)"
        ]
        expect(tab.result().locator("a")).to_have_attribute("href", "https://example.com/next")
        assert "The request succeeded" in tab.call_json({"a": "odd"})["notes"][1]
        tab.expect_state("done")
        answer = tab.call({"a": "no"})
        assert answer.startswith("Error:")
        assert answer.endswith("Busy\n\nNote: Write (mailto:a@example.com): Busy")
        tab.expect_state("error")
        expect(tab.result()).to_have_text("Write: Busy")


def test_a_link_cannot_come_from_the_reply():
    (problem,) = problems_of("action: /x\nfetch: true\nnotes: [{text: '[a]({{ reply.url }})'}]")
    assert "cannot take 'reply'" in problem


def test_names_reach_a_request_and_a_field_keeps_its_name_in_a_note(open_page):
    body = """
autosubmit: true
fields: [{name: status}]
let: {loud: status | upper}
fetch: {headers: {Content-Type: "application/{{ loud }}"}, body: "{'a': loud}"}
notes: [{text: "{{ status }} {{ loud }}"}]
"""
    with recording_server(lambda request: request.reply(200, "{}")) as server:
        tab = open_page(block(f"action: {server.url}/{{{{ loud }}}}{body}"))
        assert tab.call_json({"status": "json"}) == {"notes": ["Note: json JSON"]}
    (request,) = server.requests
    assert (request.path, request.body) == ("/JSON", b'{"a":"JSON"}')
    assert request.headers["Content-Type"] == "application/JSON"


def test_data_links_to_the_sites_pages(open_page):
    body = "data: {d: d.yml}\noutput: x\nnotes: [{text: '[a]({{ d.url }}) {{ d.help | markdown }}'}]"
    data = f"url: guide.md#top\nhelp: '**Read** [b](guide.md) {'long ' * 900}'"
    tab = open_page(block(body), {"d.yml": data, "guide.md": "# Top"})
    expect(tab.result().locator("strong")).to_have_text("Read")
    links = tab.result().locator("a").evaluate_all("all => all.map(a => a.pathname + a.hash)")
    assert links == ["/guide/#top", "/guide/"]


def test_a_backslash_breaks_a_notes_line(open_page):
    tab = open_page(block('fields: [{name: q}]\noutput: x\nnotes: ["First\\\\\\nthen {{ q }}"]'))
    note = tab.result().get_by_role("note")
    assert note.inner_text().strip() == "First\nthen"
    tab.page.fill("[name=q]", "this")
    expect(note).to_contain_text("this")
    assert note.inner_text() == "First\nthen this"
