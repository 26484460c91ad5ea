"""Replies that are cut or downloaded, and errors that name a field."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.support.api import API, api_server
from tests.support.sites import block

BY_STATUS = "success_if: status < 300"
LINES = "application/x-ndjson"


@pytest.fixture
def server():
    with api_server() as server:
        server.is_over = threading.Event()
        yield server
        server.is_over.set()


@pytest.fixture
def api(open_page, server):
    def api(fetch, fields="[{name: token, private: true}]"):
        return open_page(
            block(API.format(url=server.url, path="/", method="post", fetch=fetch, fields=fields))
        )

    return api


def hanging(text, kind):
    def respond(request):
        request.reply(200, text, kind)
        request.server.is_over.wait()

    return respond


def test_a_stream_is_shown_while_it_comes(api, server):
    server.respond = hanging('{"response":"Hel"}\n', LINES)
    tab = api("{timeout: 600}")
    tab.press()
    expect(tab.result()).to_contain_text('"Hel"')
    tab.expect_state("busy")
    server.is_over.set()
    tab.expect_state("done")
    expect(tab.result().locator(".webmcp-reply")).to_have_count(1)


def test_an_endless_stream_ends_before_the_usual_timeout(api, server):
    server.respond = hanging("data: 1\n\n", "text/event-stream")
    answer = api("true").call()
    assert (answer[:7], "had not ended in time" in answer) == ("data: 1", True)


@pytest.mark.parametrize(
    ("fetch", "text", "kind", "outcome"),
    [
        (BY_STATUS, '{"a":[1,', "application/json", "ok"),
        ("", '{"a":1}\n{"a"', LINES, "ok"),
        ("", '{"a":1}\n{"error":"No model"}\n', LINES, "refused"),
        ("", '{"a":[1,', "application/json", "unknown"),
        ("success_if: not reply.error", '{"a":[1,', "application/json", "unknown"),
    ],
)
def test_a_cut_reply_is_judged_by_what_came(api, server, fetch, text, kind, outcome):
    server.respond = hanging(text, kind)
    tab = api(f"{{timeout: 1, {fetch}}}")
    answer = tab.call()
    assert (
        "unknown" if "unknown" in answer else "refused" if answer.startswith("Error") else "ok"
    ) == outcome
    expect(tab.result()).to_contain_text(text)


def test_a_long_reply_is_judged_whole_and_shown_in_part(api, server):
    tab = api("true")
    for errors, start in [([], '{"data": "x'), (["Bad"], "Error: The server did not accept it")]:
        text = json.dumps({"data": "x" * 2_000_000, "errors": errors})
        server.respond = lambda request, text=text: request.reply(200, text)
        answer = tab.call()
        assert (answer.startswith(start), "unknown" in answer, len(answer) < 1600) == (True, False, True)


def test_a_lost_connection_does_not_change_what_the_status_said(api, server):
    server.respond = lambda request: request.reply(200, "ab", "text/plain", headers={"Content-Length": "9"})
    tab = api(f"{{{BY_STATUS}}}")
    assert "The reply was cut, since the connection was lost." in tab.call()
    tab.expect_state("done")


def test_half_a_private_value_is_not_shown(api, server):
    tab = api("{timeout: 1}")
    tab.page.fill("[name=token]", "s3cr/et")
    for half in ("s3c", "s3cr%2", "s3cr\\u00", "s3cr&#47;e"):
        server.respond = hanging(f"s3cr/et, {half}", "text/plain")
        assert tab.call().startswith("[private], …")


USERS = "{name: users, type: list, fields: [{name: login, send: {as: user-name}}]}"
LOGIN = "users[1].login"


@pytest.mark.parametrize(
    ("fetch", "error", "field"),
    [
        ("encoding: json", {"loc": ["body", "users", 1, "user-name"]}, LOGIN),
        ("encoding: json", {"loc": ["query", "users"]}, "limit"),
        ("encoding: json", {"loc": ["body", "users", 5, "user-name"]}, "users"),
        ("encoding: json", {"pointer": "#/users/1/user-name"}, LOGIN),
        ("encoding: json", {"field": "users.1.user-name"}, LOGIN),
        ("encoding: json", {"field": "users[1].user-name"}, LOGIN),
        ("body: users", {"loc": ["body", 1, "user-name"]}, LOGIN),
        ("""body: "{'team': {'users': users} }" """, {"loc": ["body", "team", "users", 1]}, "users[1]"),
    ],
)
def test_a_servers_error_lands_on_its_row(api, server, fetch, error, field):
    server.respond = lambda request: request.reply(422, json.dumps({"detail": [{**error, "msg": "Taken"}]}))
    tab = api(f"{{{fetch}}}", f"[{USERS}, {{name: login}}, {{name: limit, send: {{in: query, as: users}}}}]")
    assert tab.call({"users": [{"login": "a"}, {"login": "b"}]}).startswith(f"Validation failed: {field} (")
    expect(tab.page.locator(f'[id="webmcp-t:{field}"]')).to_contain_text("Taken")
    expect(tab.result()).to_contain_text("HTTP 422")


@pytest.mark.parametrize(
    ("status", "kind"), [(201, "application/json"), (403, "text/plain"), (200, "image/png")]
)
def test_an_apis_reader_can_open_the_response_headers(api, server, status, kind):
    headers = {"X-Rate-Limit": "<b>50</b>", "X-Echo": "was hunter22"}
    server.respond = lambda request: request.reply(status, "{}", kind, headers=headers)
    tab = api("{curl: true, encoding: json}")
    tab.page.get_by_label("Token").fill("hunter22")
    tab.leave_field()
    assert "Rate" not in tab.call()
    shown = tab.result().get_by_text("x-rate-limit: <b>50</b>")
    expect(shown).to_be_hidden()
    tab.result().get_by_text("Response headers").press("Enter")
    expect(shown).to_be_visible()
    expect(shown).to_contain_text("x-echo: was [private]")


def downloaded(tab):
    with tab.page.expect_download() as saved:
        tab.result().get_by_role("button", name="Download").click()
    return saved.value.suggested_filename, saved.value.path().read_bytes()


JOSE = "José;5 €\r\n"
SHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XML = '<?xml version="1.0" encoding="ISO-8859-1"?><a>José</a>'
# The type, the body, the Content-Disposition, the name to save it under, and a part of what is shown.
DOWNLOADS = [
    ("text/csv; charset=windows-1252", JOSE.encode("cp1252"), "", "reply.csv", "José;5 €"),
    ("text/csv", JOSE.encode("utf-8-sig"), "attachment; filename=a.csv", "a.csv", "José"),
    ("text/tab-separated-values", JOSE.encode("utf-16"), "", "reply.tsv", "José"),
    ("application/xml", XML.encode("latin-1"), "", "reply.xml", "José"),
    ("application/problem+json", b'{"id":1.0,  "k":"hunter22"}', "", "reply.json", '"k": "[private]"'),
    ("application/octet-stream", b"\x01\x02abc", "", "reply.bin", "abc"),
    (SHEET, bytes(range(256)), "", "reply.xlsx", "256 bytes"),
    ("image/svg+xml", b"<svg/>", "", "reply.svg", "<svg/>"),
    (LINES, b"{}\n{}", "", "reply.jsonl", "{}"),
    ("text/plain", b"a", "attachment; filename=a.txt; filename*=UTF-8''Jos%C3%A9.txt", "José.txt", "a"),
    ("text/plain", b"b", 'inline; filename="../b; c.txt"', "b; c.txt", "b"),
    ("image/png", b"\x89PNG", f'inline; filename="{"é.png".encode().decode("latin-1")}"', "é.png", "4 bytes"),
    ("text/csv", b"start" + b"1,2\n".rjust(100, b"0") * 11_000, "", "reply.csv", "start"),
]


@pytest.mark.parametrize(
    "downloads", [DOWNLOADS[:7], DOWNLOADS[7:]]
)  # Chromium allows a tab ten in a second.
def test_a_download_is_the_servers_bytes_under_a_fitting_name(api, server, downloads):
    tab = api("{curl: true, encoding: json}")
    tab.page.get_by_label("Token").fill("hunter22")
    tab.leave_field()
    for kind, body, disposition, name, shown in downloads:
        reply = (200, body, kind, True, {"Content-Disposition": disposition})
        server.respond = lambda request, reply=reply: request.reply(*reply)
        assert "hunter22" not in tab.call()
        assert shown in tab.result().locator(".webmcp-reply pre").text_content()
        assert downloaded(tab) == (name, body)


def test_the_download_of_a_cut_reply_is_named_as_a_part(api, server):
    tab = api("{curl: true, encoding: json, timeout: 1}")
    server.respond = hanging(b"a\xc3", "text/csv")
    tab.call()
    assert downloaded(tab) == ("reply.partial.csv", b"a\xc3")
